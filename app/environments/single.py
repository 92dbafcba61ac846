"""One game at a time, in the fixed shapes that PettingZoo and Gymnasium ask for."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from paiju.games.errors import InputError, quote
from paiju.games.record import Record
from paiju.games.text.files import PathLike
from paiju.games.text.messages import _
from paiju.games.text.values import read_name
from paiju.tournaments.environment.vector import VectorEnv, observation_for, skip_deals

PAGE = 512
"""Without action numbers, an action is the index of one of this many moves; and PAGE asks for the next."""
METADATA = {"render_modes": ["ansi"], "render_fps": 1}

Observation = dict[str, Any]


def _not_legal(action: object) -> InputError:
    return InputError(
        _("action {action} is not legal now. Take one that action_mask allows.", action=quote(action))
    )


class SingleGame:
    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None,
        seed: int,
        strategies: Mapping[int, PathLike] | None,
        render_mode: str | None,
    ) -> None:
        self.render_mode = render_mode and read_name("render_mode", render_mode, ["ansi"])
        self.env = VectorEnv(game, 1, seed, options, strategies=strategies)
        self.batch, self._first_row, self._is_fresh = self.env.reset(), 0, True
        self._is_given_up = False
        self._is_paged = self.env.action_count is None
        self._actions = self.env.action_count or PAGE + 1

    @property
    def seat(self) -> int:
        return int(self.batch.seats[0])

    @property
    def is_over(self) -> bool:
        return self._is_given_up or bool(self.batch.done[0])

    def new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._actions)

    def new_observation_space(self) -> spaces.Space[Observation]:
        def small_integers(*shape: int) -> spaces.Box:
            return spaces.Box(np.iinfo(np.int8).min, np.iinfo(np.int8).max, shape, np.int8)

        parts: dict[str, spaces.Space[Any]] = {
            "observation": small_integers(self.batch.observations.shape[1]),
            "action_mask": spaces.Box(0, 1, (self._actions,), np.int8),
        }
        return spaces.Dict(
            parts | ({"moves": small_integers(PAGE, self.batch.moves.shape[1])} if self._is_paged else {})
        )

    def start(self, seed: int | None) -> None:
        """The seed's first deal, or without one the next deal."""
        if seed is not None:
            self.batch = self.env.reset(seed)
        elif not (self._is_fresh or self.batch.done[0]):
            self.batch = skip_deals(self.env)
        self._first_row, self._is_fresh, self._is_given_up = 0, False, False
        self.batch.done[0] = False

    def _mask(self) -> Any:
        mask = np.zeros(self._actions, np.int8)
        if self._is_paged:
            mask[: min(len(self.batch.moves) - self._first_row, PAGE)] = 1
            mask[PAGE] = len(self.batch.moves) > PAGE
        else:
            mask[self.batch.actions] = 1
        return mask

    def observe(self, seat: int) -> Observation:
        """Once a game is over it is all zeros, since the cards are then the next deal's."""
        is_to_act = seat == self.seat and not self.is_over
        seen = {
            "observation": observation_for(self.env, seat) * np.int8(not self.is_over),
            "action_mask": self._mask() * np.int8(is_to_act),
        }
        if self._is_paged:
            page = self.batch.moves[self._first_row :][: PAGE * is_to_act]
            seen["moves"] = np.pad(page, ((0, PAGE - len(page)), (0, 0)))
        return seen

    def allows(self, action: Any) -> bool:
        """Refuses what is no action at all."""
        if self._is_fresh or self.is_over:
            raise InputError(_("no game is in play. Call reset first."))
        number = np.asarray(action)
        if number.shape or number.dtype.kind not in "iu" or not 0 <= number < self._actions:
            raise _not_legal(action)
        return bool(self._mask()[number])

    def give_up(self) -> None:
        self._is_given_up = True

    def step(self, action: Any) -> list[int]:
        """Returns what each seat gains by it."""
        if not self.allows(action):
            raise _not_legal(action)
        number = int(action)
        if self._is_paged and number == PAGE:
            self._first_row += PAGE if self._first_row + PAGE < len(self.batch.moves) else -self._first_row
            return [0] * self.env.seats
        chosen = [self._first_row + number]
        self.batch, self._first_row = (
            self.env.step(chosen) if self._is_paged else self.env.step(actions=chosen),
            0,
        )
        payoffs: list[int] = self.batch.payoffs[0].tolist()
        return payoffs

    def record(self) -> Record:
        return self.env.record(0, finished=bool(self.batch.done[0]))

    def render(self) -> str | None:
        return json.dumps(self.record().state, ensure_ascii=False) if self.render_mode else None
