"""A position in play, from the cards gone and the counts left; or from open hands."""

from collections import Counter

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.partners import team_out
from paiju.games.climbing.core.state import COUNT, LAST_BY
from paiju.games.climbing.text import summary
from paiju.games.climbing.text.fields import check_holds_cards, read_first_out, resume
from paiju.games.errors import InputError
from paiju.games.guandan.core.constants import HAND_SIZE, SEATS
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of
from paiju.games.guandan.core.state import (
    FIRST_OUT,
    cards_shown,
    last_play,
    level_of,
    live_cards,
    put_last,
    put_live,
    put_shown,
)
from paiju.games.guandan.text.cards import cards_said, check_together, names_in
from paiju.games.guandan.text.moves import Source, read_play, split_play
from paiju.games.guandan.text.suits import certain_cards, with_suits
from paiju.games.guandan.text.typed import TypedCards, read_typed
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.text.messages import _
from paiju.games.text.values import Fields, read_int, read_list
from paiju.games.two_decks.cards import DECK, NO_CARDS, Cards, kinds, minus, plus, size
from paiju.games.two_decks.constants import LEVELS

FIELDS = (*summary.FIELDS, "first_out")
_GONE = _("the cards gone")


def read_last(rules: GuandanRules, fields: Fields, level: int, pool: Cards = DECK) -> Move:
    """The play to beat, or PASS_MOVE on a lead. Cards without suits come from the pool."""
    if split_play(fields.get("last", ""))[0] is None:
        return PASS_MOVE
    return read_play(rules, fields["last"], level, PASS_MOVE, Source(pool))


def move_on(
    rules: GuandanRules, state: State, fields: Fields, turn: int, counts: list[int], last: Move
) -> None:
    """From the first lead to a point in play whose history is not known."""
    resume(rules, state, fields, turn, counts, last)
    put_last(state, last)
    if team_out(state) != NOBODY:
        raise InputError(_("both seats of a team are out, so the deal is over. Give an earlier position."))
    check_holds_cards(state, turn)
    state[FIRST_OUT] = read_first_out(state, fields)


def apply_summary(rules: GuandanRules, view: State, fields: Fields, hand: Cards) -> None:
    level, counts = level_of(view), summary.read_counts(fields, [HAND_SIZE] * SEATS, 0, "")
    typed, played = read_typed(_GONE, fields.get("gone", "")), SEATS * HAND_SIZE - sum(counts)
    certain, typed_last = certain_cards(_GONE, typed, level), split_play(fields.get("last", ""))[0]
    # Players differ on whether the play to beat is among the cards gone. The counts tell.
    is_apart = typed_last is not None and typed.size + typed_last.size == played
    summary.check_gone(played if is_apart else typed.size, sum(counts), played)
    last = read_last(rules, fields, level, minus(DECK, plus(hand, certain) if is_apart else hand))
    apart = cards_of(last) if is_apart else NO_CARDS
    check_together(_("your hand and the cards gone"), hand, certain, apart)
    gone = plus(
        apart,
        next(with_suits(typed, certain, minus(DECK, plus(hand, apart)), level, [kinds(cards_of(last))])),
    )
    if typed_last and typed_last.bare and not is_apart:
        last = read_last(rules, fields, level, gone)
    if kinds(minus(cards_of(last), gone)):
        raise InputError(
            _(
                "the play to beat, {last}, is not among the cards gone. Add it.",
                last=cards_said(cards_of(last)),
            )
        )
    put_live(view, minus(DECK, gone))
    for seat in range(SEATS):
        # Whoever played a card like one that was shown may have been the seat that showed it.
        put_shown(view, seat, minus(cards_shown(view, seat), gone))
    move_on(rules, view, fields, summary.read_own_seat(fields, counts, size(hand)), counts, last)
    if last != PASS_MOVE:
        summary.check_spent(view, HAND_SIZE, size(cards_of(last)), cards_said(cards_of(last)))


def _are_these(typed: TypedCards, cards: Cards, level: int) -> bool:
    """By their ranks, since the suits of a history may be made up."""
    return typed.ranks + Counter(LEVELS[level] * typed.wilds) == Counter(name[0] for name in names_in(cards))


def check_repeats(view: State, fields: Fields) -> None:
    """Beside a history, the fields of a summary may only repeat what it says."""
    numbers = {
        "counts": list(view[COUNT : COUNT + SEATS]),
        "last_by": [view[LAST_BY]],
        "first_out": [view[FIRST_OUT]],
    }
    repeats, gone = {name: fields[name] for name in FIELDS if name in fields}, minus(DECK, live_cards(view))
    for name, value in repeats.items():
        if name == "gone":
            typed, both = read_typed(_GONE, value), (gone, minus(gone, cards_of(last_play(view))))
            agrees = any(_are_these(typed, cards, level_of(view)) for cards in both)
        elif name == "last":
            said, cards = split_play(value)[0], cards_of(last_play(view))
            agrees = _are_these(said, cards, level_of(view)) if said else not kinds(cards)
        else:
            agrees = [read_int(name, item, 0, HAND_SIZE + 1) for item in read_list(name, value)] == list(
                numbers[name]
            )
        if not agrees:
            raise summary.disagreement(name, repeats)
