"""Agents with DouZero's interface: `act(infoset)` returns a list of card values."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace

from paiju.games.text.messages import _, sentences
from paiju.tournaments.bots import loading
from paiju.tournaments.bots.loading import Choose, Loaded, View
from paiju.tournaments.bots.plays import PASS, RANKS, cards_of, played_by, without

POSITIONS = ("landlord", "landlord_down", "landlord_up")
_VALUES = dict(zip(RANKS, (*range(3, 15), 17, 20, 30), strict=True))
_LETTERS = {value: letter for letter, value in _VALUES.items()}
_DEEP_AGENT = "douzero.evaluation.deep_agent:DeepAgent"
_NAMED_OBJECT = re.compile(r".+:[\w.]+")
_HOW_TO_NAME = _(
    "For DouZero's own agent write douzero:FOLDER, with landlord.ckpt, landlord_down.ckpt and "
    "landlord_up.ckpt in the folder. For another, name a function that takes the position and "
    "makes it."
)


def _values(cards: str) -> list[int]:
    return [_VALUES[card] for card in cards]


def infoset(view: View, moves: list[str]) -> SimpleNamespace:
    """As DouZero's own, less its two leaks: the others' cards come as one sorted list, and no hands."""
    turns = [(turn["seat"], cards_of(turn["move"])) for turn in view["history"]]
    latest, own = dict(turns), POSITIONS[view["seat"]]
    last_two = ["", "", *(cards for _seat, cards in turns)][:-3:-1]
    return SimpleNamespace(
        player_position=own,
        player_hand_cards=_values(view["hand"]),
        other_hand_cards=_values(view["unseen"]),
        all_handcards={name: _values(view["hand"]) if name == own else [] for name in POSITIONS},
        num_cards_left_dict=dict(zip(POSITIONS, view["counts"], strict=True)),
        three_landlord_cards=_values(without(view["bottom"], played_by(view, 0))),
        card_play_action_seq=[_values(cards) for _seat, cards in turns],
        legal_actions=[_values(cards) for cards in dict.fromkeys(map(cards_of, moves))],
        last_move=_values(cards_of(view["last"])),
        last_two_moves=[_values(cards) for cards in last_two],
        last_move_dict={name: _values(latest.get(seat, "")) for seat, name in enumerate(POSITIONS)},
        played_cards={name: _values(played_by(view, seat)) for seat, name in enumerate(POSITIONS)},
        last_pid=POSITIONS[next((seat for seat, cards in reversed(turns) if cards), 0)],
        bomb_num=view["bombs"],
    )


def _deep_agents(folder: Path) -> tuple[Callable[[str], object], list[str]]:
    """DouZero's own agent for each position, and the files that decide how they play."""
    paths = {position: folder.expanduser().absolute() / f"{position}.ckpt" for position in POSITIONS}
    for path in paths.values():
        if not path.is_file():
            raise FileNotFoundError(sentences(_("there is no {path}.", path=path), _HOW_TO_NAME))
    try:
        agent_class, files = loading.find(_DEEP_AGENT, "act")
        agents = {position: agent_class(position, str(path)) for position, path in paths.items()}
    except ModuleNotFoundError as error:
        # DouZero's models import GitPython, which its package does not ask for.
        raise ImportError(
            _("DouZero's agent needs {package}. Run: pip install douzero GitPython", package=error.name)
        ) from None
    return lambda position: agents[position], [*files, *map(str, paths.values())]


def load(target: str) -> Loaded:
    is_named = target.lower().endswith(".py") or _NAMED_OBJECT.fullmatch(target)
    maker, files = loading.find(target, "act") if is_named else _deep_agents(Path(target.strip("\"'")))
    loading.check_maker(maker, "act", ["position"], _HOW_TO_NAME)

    def start(view: View, parameters: Mapping[str, float]) -> Choose:
        agent = loading.make(maker, "act", parameters, position=POSITIONS[view["seat"]])

        def choose(view: View, moves: list[str]) -> str:
            action = agent.act(infoset(view, moves))
            return "".join(_LETTERS.get(value, f"[{value}]") for value in action) or PASS

        return choose

    return Loaded(maker, start, files)
