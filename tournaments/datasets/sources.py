"""Where a dataset's games come from: strategies that play them, or records."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.kernel import MOVE_WORDS, Move, State
from paiju.games.record import Record, first_state, trail_of
from paiju.games.text.files import change_file, read_object, read_path
from paiju.games.text.messages import _, term
from paiju.search.strategies import Strategy
from paiju.tournaments.bots.bot import check_here
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.environment.positions import Numbers
from paiju.tournaments.environment.stepping import Logs
from paiju.tournaments.play import lockstep
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import play_games
from paiju.tournaments.storage.record_folders import records_in


@dataclass(frozen=True)
class GameGroup:
    """Games under the same rule options."""

    game: Game
    starts: Numbers
    logs: Logs
    sources: Sequence[str]
    source_of: Numbers
    """For each game and seat, which of the `sources` made its moves."""


def _as_logs(deals: Sequence[int], games: Sequence[Sequence[Move]]) -> Logs:
    moves = np.zeros((len(games), max(map(len, games)), MOVE_WORDS), np.int64)
    for row, made in zip(moves, games, strict=True):
        row[: len(made)] = np.array(made, np.int64).reshape(-1, MOVE_WORDS)
    return Logs(np.array(deals, np.int64), moves, np.array([*map(len, games)], np.int64))


@dataclass(frozen=True)
class Played:
    """The players take the seats in turn, and move on by one seat with each deal."""

    conditions: Conditions
    most_deals = 1 << 62

    @property
    def game(self) -> Game:
        return self.conditions.game

    @property
    def players(self) -> Sequence[Strategy]:
        return self.conditions.roster.players

    @property
    def is_quick(self) -> bool:
        return self.conditions.is_lockstep

    def describe(self) -> dict[str, Any]:
        players = [{"label": player.label, **player.describe()} for player in self.players]
        return {**self.conditions.describe(), "players": players}

    def for_deals(self, deals: range) -> "Played":
        return self

    def groups(self, deals: range, stop: Event) -> Iterator[GameGroup]:
        numbers = np.arange(deals.start, deals.stop)
        lineups = (numbers[:, np.newaxis] + np.arange(self.game.seats)) % len(self.players)
        fixtures, starts = Fixtures(deals, numbers, lineups), np.array([*map(self.conditions.start, deals)])
        if self.is_quick:
            tables, errors = lockstep.play_out(self.conditions, fixtures, stop)
            logs, faults = tables.games.logs, {deals[table]: error.message for table, error in errors.items()}
        else:
            logs, faults = self._play_one_by_one(fixtures, starts, stop)
        for deal, error in list(faults.items())[:1]:
            raise InputError(
                _("deal {deal} is forfeited, since {error}. Correct the bot.", deal=deal, error=error)
            )
        yield GameGroup(self.game, starts, logs, [player.label for player in self.players], lineups)

    def _play_one_by_one(
        self, fixtures: Fixtures, starts: Numbers, stop: Event
    ) -> tuple[Logs, dict[int, str]]:
        for bot in self.conditions.bots:
            check_here(bot, self.game)
        with BotPool(stop) as pool:
            results = play_games(self.conditions, fixtures, pool, stop, every_move=True)
        games = [
            [*self._read(start, results.moves[deal][0])]
            for start, deal in zip(starts, fixtures.games, strict=True)
        ]
        return _as_logs(fixtures.games, games), {deal: fault.error for deal, fault in results.faults.items()}

    def _read(self, state: State, texts: Sequence[str]) -> Iterator[Move]:
        for text in texts:
            yield (move := self.game.notation.read_move(state, text))
            state = self.game.after(state, move)


@dataclass(frozen=True)
class Recorded:
    """A record's place in the list serves as the number of its deal."""

    game: Game
    paths: Sequence[Path]
    contents: dict[int, dict[str, Any]] | None = None
    """Those of one shard, which may be worked on another machine."""
    players = ()
    is_quick = True

    @property
    def most_deals(self) -> int:
        return len(self.paths)

    def describe(self) -> dict[str, Any]:
        digest = hashlib.sha256()
        for path in self.paths:
            digest.update(path.name.encode(errors="replace") + change_file(path, path.read_bytes))
        return {"game": self.game.spec.name, "records": digest.hexdigest()[:16]}

    def for_deals(self, deals: range) -> "Recorded":
        paths = self.paths[deals.start : deals.stop]
        return replace(self, paths=paths, contents=dict(zip(deals, map(read_object, paths), strict=True)))

    def groups(self, deals: range, stop: Event) -> Iterator[GameGroup]:
        assert self.contents is not None
        for path, (deal, content) in zip(self.paths, self.contents.items(), strict=True):
            record = _read_record(self.game, path, content)
            (game, start), moves = first_state(record), [move for _state, move in trail_of(record)[1]]
            seats = np.zeros((1, game.seats), np.int64)
            yield GameGroup(game, start[np.newaxis], _as_logs([deal], [moves]), [path.name], seats)


def _read_record(game: Game, path: Path, content: dict[str, Any]) -> Record:
    try:
        record = Record.from_dict(content)
        if (name := first_state(record)[0].spec.name) != game.spec.name:
            raise InputError(
                _("it is for the game {other}, not for {game}.", other=term(name), game=term(game.spec.name))
            )
    except InputError as error:
        raise error.at(str(path)) from None
    return record


Source = Played | Recorded


def read_recorded(game: Game, given: object) -> Recorded:
    """The likely mistakes are refused here, before a folder is begun with them."""
    named = [read_path("records", each) for each in (given if isinstance(given, list | tuple) else [given])]
    paths = [path for each in named for path in (records_in(each) if os.path.isdir(each) else [each])]  # noqa: PTH112
    has_moves = False
    for path in paths:
        content = read_object(path)
        if not has_moves or content.get("game") != game.spec.name:
            has_moves |= bool(_read_record(game, path, content).turns)
    if not has_moves:
        raise InputError(_("there is no move in these records. Give games that have been played."))
    return Recorded(game, paths)
