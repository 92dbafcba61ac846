"""PettingZoo's agent-environment cycle."""

from typing import Any

from gymnasium.spaces import Space
from pettingzoo import AECEnv

from paiju.environments.single import METADATA, Observation, SingleGame
from paiju.games.record import Record


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, name: str, game: SingleGame) -> None:
        super().__init__()
        self._game, self.render_mode = game, game.render_mode
        self.metadata = {**METADATA, "name": f"paiju_{name}_v{game.env.version}", "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.env.seats)]
        self.observation_spaces = {agent: game.new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: game.new_action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._game.start(seed)
        self.agents, self.agent_selection = list(self.possible_agents), self.possible_agents[self._game.seat]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0) for _each in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _each in range(2))
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        return self._game.observe(self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        if self._game.is_over and self.agents:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.possible_agents, self._game.step(action), strict=True))
        self._accumulate_rewards()
        if self._game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self._game.seat]

    def record(self) -> Record:
        """The game so far."""
        return self._game.record()

    def render(self) -> str | None:
        return self._game.render()

    def close(self) -> None:
        pass
