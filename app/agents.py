"""Our strategies at other projects' tables: as an RLCard agent, and as a Botzone program."""

import io
import json
import random
from collections.abc import Mapping
from threading import Event
from typing import Any, TextIO

from paiju.engine import read_lines
from paiju.games.catalog import load_game
from paiju.games.text.files import PathLike, parse_object
from paiju.games.text.values import MAX_SEED, read_seed
from paiju.queries import choose_move
from paiju.search.strategies import read_strategy
from paiju.tournaments.bots import botzone, rlcard_agents
from paiju.tournaments.bots.plays import GAME

_RLCARD_RULES = {"preset": "rlcard"}


class RLCardAgent:
    """An agent for RLCard's `doudizhu` environment. It reads its own hand and the public turns, no more."""

    use_raw = True

    def __init__(self, strategy: PathLike = "best", *, seed: int = 0) -> None:
        read_strategy(load_game(GAME, _RLCARD_RULES), strategy)
        self._strategy, self._seeds = strategy, random.Random(read_seed(seed))

    def step(self, state: Mapping[str, Any]) -> str:
        position, seed = rlcard_agents.position_of(state["raw_obs"]), self._seeds.randint(0, MAX_SEED)
        return choose_move(GAME, options=_RLCARD_RULES, strategy=self._strategy, seed=seed, **position)

    def eval_step(self, state: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        return self.step(state), {}


def serve_botzone(
    strategy: PathLike, seed: object, lines: io.BufferedReader, answers: TextIO, stop: Event
) -> None:
    """It always asks to keep running, because starting takes longer than a move."""
    read_strategy(load_game(GAME), strategy)
    turns, first_seed = botzone.Turns(), read_seed(seed)
    for line in filter(bytes.strip, read_lines(lines)):
        position = turns.read(parse_object(line))
        move = choose_move(GAME, strategy=strategy, seed=first_seed ^ turns.count, stop=stop, **position)
        print(
            json.dumps({"response": turns.respond(move)}),
            botzone.KEEP_RUNNING,
            sep="\n",
            file=answers,
            flush=True,
        )
        if stop.is_set():
            return
