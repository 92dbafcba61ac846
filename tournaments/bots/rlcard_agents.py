"""RLCard's agents at our table, and RLCard's states as our positions."""

from collections.abc import Mapping
from typing import Any

from paiju.games.text.messages import _
from paiju.tournaments.bots import loading
from paiju.tournaments.bots.loading import Choose, Loaded, View
from paiju.tournaments.bots.plays import GAME, SEATS, in_order, played_by

_BOTTOM_SIZE = 3
_PACKAGE_OF = {"rlcard": "rlcard", "distutils": "setuptools"}
"""What to install for a missing module. RLCard imports distutils, which Python has lacked since 3.12."""


def raw_state(view: View, moves: list[str]) -> dict[str, Any]:
    # RLCard forgets every copy of a bottom card's rank once the landlord plays one.
    spent = played_by(view, 0)
    return {
        "seen_cards": "".join(card for card in view["bottom"] if card not in spent),
        "landlord": 0,
        "trace": [(turn["seat"], turn["move"]) for turn in view["history"]],
        "played_cards": [in_order(played_by(view, seat)) for seat in range(SEATS)],
        "self": view["seat"],
        "current_hand": view["hand"],
        "others_hand": view["unseen"],
        "num_cards_left": view["counts"],
        "actions": moves,
    }


def position_of(raw: Mapping[str, Any]) -> dict[str, Any]:
    """Cards that the landlord has played stand in for the bottom cards that RLCard no longer lists."""
    bottom = (raw["seen_cards"] + raw["played_cards"][raw["landlord"]])[:_BOTTOM_SIZE]
    return {
        "seat": raw["self"],
        "landlord": raw["landlord"],
        "hand": raw["current_hand"],
        "bottom": bottom if len(bottom) == _BOTTOM_SIZE else "",
        "history": [move for _seat, move in raw["trace"]],
    }


def load(target: str) -> Loaded:
    try:
        return _load(target)
    except ModuleNotFoundError as error:
        if package := _PACKAGE_OF.get(str(error.name).partition(".")[0]):
            raise ImportError(
                _("RLCard's agents need {package}. Run: pip install {package}", package=package)
            ) from None
        raise


def _load(target: str) -> Loaded:
    import rlcard

    # This environment only encodes states. It is never dealt, so it has no cards to give away.
    env = rlcard.make(GAME)
    if ":" in target or target.lower().endswith(".py"):
        maker, files = loading.find(target, "eval_step")
    else:
        from rlcard import models

        maker, files = models.load(target).agents[0], []
    loading.check_maker(maker, "eval_step", ["num_actions", "position"])

    def start(view: View, parameters: Mapping[str, float]) -> Choose:
        agent = loading.make(
            maker, "eval_step", parameters, num_actions=env.num_actions, position=view["seat"]
        )

        def choose(view: View, moves: list[str]) -> object:
            env.game.state = raw_state(view, moves)
            env.action_recorder = list(env.game.state["trace"])
            action, _details = agent.eval_step(env._extract_state(env.game.state))
            return action if agent.use_raw else env._decode_action(action)

        return choose

    return Loaded(maker, start, files)
