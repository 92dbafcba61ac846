"""Seeded inputs that several test modules use."""

import csv
import json
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

import paiju
from paiju.games.catalog import game_specs, load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.rng import below, new_stream
from paiju.games.two_decks.names import read_names
from paiju.heuristics.learned.weights import shipped_path
from paiju.search.strategies import read_strategy

from references import shengji as shengji_reference
from references.doudizhu import DECK, ordered, without

HERE = Path(__file__).parent
NO_BIDDING = {"bidding": "none"}
OPENING = {"hand": "3456778TJJQKKA22B", "bottom": "49R", "history": ["55"]}
MOST_VALUES = 20
"""Of an option with more, such as a tile, only a few are tried."""
NEEDED = {
    "threes_in_runs": {"threes": "low"},
    "first_out_target": {"points_target": 200},
    "points_target": {"first_out_target": 1},
    "lucky_percent": {"lucky_swaps": True},
    **{f"balance_{seat}": {"bankroll_cap": True} for seat in range(4)},
}
"""What an option's other values take, so as not to contradict the rest."""
SHENGJI_PLAY_OPTIONS = [
    {},
    {"tractor_follow": "partial", "throw_penalty": "flat", "kitty_multiplier": "doubling"},
    {
        "trump_pair_beats_any_two": False,
        "throw_penalty": "per_card",
        "kitty_multiplier": "by_count_max2",
        "level_tractors": False,
    },
    {"throw_check": "lowest_card", "ruff_check": "pair_only", "kitty_multiplier": "by_count"},
]


nth_of = entry_point(lambda stream, count: below(stream, count))
"""The place in a list that a stream's next number picks."""


def variants():
    """Each game with its defaults, and with each other value of each option in turn.

    Only the first game that has a set of choices tries them one by one; the others try them all at once.
    """
    tried = []
    for spec in game_specs().values():
        yield spec.name, {}
        for option in spec.listed_options:
            values = [
                value for value in option.choices or option.limits or (True, False) if value != option.default
            ]
            if not isinstance(option.default, tuple) and len(values) > MOST_VALUES:
                values = values[:: len(values) // 2]
            if isinstance(option.default, tuple):
                values = [(*option.default, value) for value in values if option not in tried] + [
                    option.choices
                ]
            tried.append(option)
            yield from ((spec.name, {**NEEDED.get(option.name, {}), option.name: value}) for value in values)


def learned_games():
    return [name for name in game_specs() if shipped_path(load_game(name))]


def learned_card_games():
    return [name for name in learned_games() if not name.startswith("mahjong")]


def effort(game, usual):
    """Less for an option of a variant, as the game that it varies has it too; and for Guandan's many."""
    has_many = "-" in game.spec.name or game.spec.name == "guandan"
    return usual // 4 if has_many and game.options != game.spec.read_options({}) else usual


def random_hands(rng, sizes, deck=DECK):
    cards = rng.sample(deck, sum(sizes))
    return [ordered(cards.pop() for _ in range(size)) for size in sizes]


def is_legal(game, state, move):
    return game.notation.read_move(state, game.notation.write_move(state, move)) == move


def random_states(game, seed):
    """Every state of one game of random moves, the last one finished."""
    rng = random.Random(seed)
    states = [game.deal(seed, 0)]
    while game.to_act(states[-1]) != NOBODY:
        states.append(game.after(states[-1], rng.choice(game.moves(states[-1]))))
    return states


def played_record(name, strategy, deal, options=None):
    record = paiju.Record(name, options=options, deal=deal)
    while record.to_act is not None:
        record.play(paiju.choose_move(record, strategy=strategy, seed=len(record.turns)))
    return record


def ruled_trail(game, deal):
    """The turns of a deal that `rule` plays, and its end."""
    rule, stream, state, trail = read_strategy(game, "rule"), new_stream(deal), game.deal(0, deal), []
    while game.to_act(state) != NOBODY:
        trail.append((state, rule.choose(Position(game, state, True), stream)))
        state = game.after(*trail[-1])
    return trail, state


def endgame(hands, seat, **fields):
    """The position fields that `seat` could give, if the hands were these."""
    gone = without(DECK, "".join(hands))
    return {
        "hand": hands[seat],
        "seat": seat,
        "gone": gone,
        "counts": [len(hand) for hand in hands],
        **fields,
    }


def shengji_ending(hands, seat, kitty="KC KC TC TC 5C 5C KD KD", **fields):
    """The same for the banker in Shengji, at level 2 with hearts trump."""
    held = [card for hand in (*hands, kitty) for card in read_names("hand", hand).elements()]
    gone = shengji_reference.without(shengji_reference.DECK, held)
    return {"hand": hands[seat], "seat": seat, "gone": gone, "kitty": kitty, "trump": "H", **fields}


def cases(pattern):
    files = sorted((HERE / "cases").glob(pattern))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def rows_in(folder, name="games.csv"):
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def lines_in(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def stored_bytes(folder):
    """Every file of an event's folder that holds results."""
    names = ("games.csv", "moves.jsonl", "forfeits.jsonl", "standings.csv", "tournament.json")
    return {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}


def bot(name):
    return f"{HERE / 'sample_bots.py'}:{name}"


@contextmanager
def running(*args, **flags):
    """A paiju command as a process, killed at the end so that a failing test does not wait for it."""

    def hear_ctrl_c():
        # A shell starts a background job with SIGINT ignored, and all its descendants inherit that.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    prepare = None if sys.platform == "win32" else hear_ctrl_c
    with subprocess.Popen([sys.executable, "-m", "paiju", *args], preexec_fn=prepare, **flags) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(holds, seconds=120):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_gone(pids):
    wait_until(lambda: all(map(is_gone, pids)), 20)
