"""Bots that play well enough, and bots that fail in every way. Tests load them as a user's file."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path


def _log(entry):
    with Path(os.environ["BOT_LOG"]).open("a") as file:
        file.write(json.dumps(entry) + "\n")


class Dice:
    def choose(self, view, moves):
        print("thinking")
        return random.choice(moves)


class Spy(Dice):
    def choose(self, view, moves):
        _log({"view": view, "moves": moves})
        return super().choose(view, moves)


class Memory:
    """Gives up if it finds a trace of another seat or game."""

    instances = 0

    def __init__(self):
        Memory.instances += 1

    def choose(self, view, moves):
        assert Memory.instances == 1
        return moves[0]


class Planted:
    """Plays sensibly near aim=7 and level=3, and ever more often passes further away."""

    parameters = {"aim": (2.0, 0.0, 10.0), "level": (5, 0, 8)}  # noqa: RUF012

    def choose(self, view, moves):
        miss = abs(self.aim - 7) / 10 + abs(self.level - 3) / 12
        return (
            "pass"
            if "pass" in moves and random.random() < miss
            else max(moves, key=lambda m: len(m) * (m != "pass"))
        )


class Flaky(Dice):
    def choose(self, view, moves):
        return "nonsense" if random.random() < 0.02 else super().choose(view, moves)


class Brittle:
    parameters = {"size": (1, 0, 1)}  # noqa: RUF012

    def choose(self, view, moves):
        return moves[0 // self.size]


class Raises:
    def choose(self, view, moves):
        return 1 / 0


class Dies:
    def choose(self, view, moves):
        os._exit(3)


class Cheats:
    def choose(self, view, moves):
        return "BBBB"


class Forgets:
    def choose(self, view, moves):
        pass


class Shouts:
    def choose(self, view, moves):
        while True:
            print("spam" * 1000)


class Hangs:
    """With a child that has left its process group."""

    def choose(self, view, moves):
        child = subprocess.Popen(
            [sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True
        )
        _log([os.getpid(), child.pid])
        time.sleep(600)


class BadBounds:
    parameters = {"aim": (11, 0, 10)}  # noqa: RUF012
    choose = None


class DouZeroSpy:
    def __init__(self, position):
        self.position = position

    def act(self, infoset):
        assert infoset.player_position == self.position
        action = random.choice(infoset.legal_actions)
        _log({**vars(infoset), "action": action})
        return action


class RLCardSpy:
    use_raw = False

    def eval_step(self, state):
        action = random.choice(sorted(state["legal_actions"]))
        _log({"raw": state["raw_obs"], "obs": state["obs"].tolist(), "legal": sorted(state["legal_actions"])})
        return action, {}
