"""Gymnasium's view: one seat against built-in strategies."""

from typing import Any

import gymnasium

from paiju.environments.single import METADATA, Observation, SingleGame
from paiju.games.record import Record


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, game: SingleGame, seat: int, forfeit: int) -> None:
        self._forfeit = forfeit
        self._game, self._seat, self.render_mode = game, seat, game.render_mode
        self.observation_space, self.action_space = game.new_observation_space(), game.new_action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._game.start(seed)
        super().reset(seed=seed)
        return self._game.observe(self._seat), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Learners that know no masks try illegal actions, so one is a forfeit and not an error."""
        if not self._game.allows(action):
            self._game.give_up()
            return self._game.observe(self._seat), -float(self._forfeit), True, False, {"forfeit": True}
        reward = float(self._game.step(action)[self._seat])
        return self._game.observe(self._seat), reward, self._game.is_over, False, {}

    def action_masks(self) -> Any:
        """Libraries that mask actions look for a method of this name."""
        return self._game.observe(self._seat)["action_mask"].astype(bool)

    def record(self) -> Record:
        """The game so far."""
        return self._game.record()

    def render(self) -> Any:
        return self._game.render()
