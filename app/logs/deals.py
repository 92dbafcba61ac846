"""Another program's file as the deals of a tournament."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.text.messages import _, term
from paiju.logs.logged_game import LoggedGame
from paiju.logs.reading import LOG_FORMATS, Found, games_in, is_log
from paiju.logs.source import opened
from paiju.tournaments.inputs.deal_file import MAX_DEALS, check_deal_count
from paiju.tournaments.inputs.deal_table import Deal


@dataclass(frozen=True)
class LoggedDeals:
    path: Path
    game: str
    preset: str | None
    """That of the format's rules."""

    def read(self, game: Game, most: int | None) -> list[Deal]:
        with opened(self.path) as stream:
            try:
                if game.spec.name != self.game:
                    raise InputError(
                        _(
                            "it has deals of {theirs}, not of {ours}.",
                            theirs=term(self.game),
                            ours=term(game.spec.name),
                        )
                    )
                found = itertools.islice(games_in(stream), min(most or MAX_DEALS + 1, MAX_DEALS + 1))
                deals = [_deal(game, each) for each in found]
                check_deal_count(len(deals))
            except InputError as error:
                raise error.at(str(self.path)) from None
        return deals


def logged_deals(path: Path) -> LoggedDeals | None:
    """None for a file that is no other program's."""
    with opened(path) as stream:
        if not is_log(stream, LOG_FORMATS):
            return None
        try:
            first = _whole(next(games_in(stream)))
        except InputError as error:
            raise error.at(str(path)) from None
    return LoggedDeals(path, first.game, first.options.get("preset"))


def _whole(found: Found) -> LoggedGame:
    if not isinstance(logged := found.logged(), LoggedGame):
        raise found.placed(InputError(_("this does not show every hand, so it is no deal.")))
    return logged


def _deal(game: Game, found: Found) -> Deal:
    cards = _whole(found).cards
    try:
        return game.reader.read_deal(cards)
    except InputError as error:
        raise found.placed(error) from None
