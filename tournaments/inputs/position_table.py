"""Puzzles, positions or deals from a table, with the names and the verdicts that it gives them."""

from contextlib import suppress
from functools import partial

from paiju.games.errors import InputError
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.games.text.notices import collecting
from paiju.games.text.values import find_name
from paiju.tournaments.inputs.deal_table import Entries, Layout, column_names, hand_numbers, table_entries

NAME, ID, WINS = "name", "id", "wins"

_PUZZLE_HANDS = {"first": "hand_0", "second": "hand_1", "先手": "hand_0", "后手": "hand_1"}
_ALIASES = {
    **_PUZZLE_HANDS,
    "third": "hand_2",
    "fourth": "hand_3",
    **dict.fromkeys(("first_wins", "expected", "先手胜", "先手必胜"), WINS),
    **dict.fromkeys(("名称", "题目"), NAME),
    **dict.fromkeys(("编号", "序号"), ID),
}
_FEWEST_HANDS, _MOST_TITLE_LINES = 2, 1000


def header_of(text: str) -> list[str]:
    """The names in the first row that names hands, as they stand there; or nothing."""
    for line in text.splitlines()[:_MOST_TITLE_LINES]:
        names = column_names(line)
        if len(hand_numbers([_ALIASES.get(name, name) for name in names])) >= _FEWEST_HANDS:
            return names
    return []


def is_of_puzzles(header: list[str]) -> bool:
    return not _PUZZLE_HANDS.keys().isdisjoint(header)


def position_entries(game: Game, text: str) -> Entries:
    """A row has its hands, and any fields, rule options, NAME, ID and WINS. It needs a `header_of`."""
    spec = game.spec
    of_positions = [field.name for field in spec.open_fields[1:]]
    fields = (*of_positions, *spec.deal_fields[1:], *(option.name for option in spec.listed_options), WINS)
    header = header_of(text)
    aliases = {name: found for name in header if (found := find_name(name, fields))} | _ALIASES
    hands = hand_numbers(names := [aliases.get(name, name) for name in header])
    if 0 not in hands.values() and set(names) & set(of_positions) - set(spec.deal_fields):
        raise InputError(_("a position counts its seats from 0. Name the hands hand_0, hand_1 and so on."))
    layout = Layout(
        hands=len(hands),
        fields=tuple(dict.fromkeys(fields)),
        holds_cards=partial(_holds_hands, game, [names.index(name) for name in hands]),
        aliases=aliases,
        labels=(NAME, ID),
    )
    return table_entries(game, text, False, layout)


def _holds_hands(game: Game, columns: list[int], cells: list[str]) -> bool:
    """Whether a row that looks like a title or a comment has cards where the hands stand."""
    hands = [cells[column] if column < len(cells) else "" for column in columns]
    if all(any(map(str.isdigit, hand)) for hand in hands):
        return True
    with suppress(InputError), collecting():
        return bool(game.read_open_position({game.spec.open_fields[0].name: hands}))
    return False
