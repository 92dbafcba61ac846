"""A position in play, from the cards gone and the counts left."""

from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import COUNT, LAST_BY, LIVE
from paiju.games.climbing.text.cards import check_deck, read_cards, write_cards
from paiju.games.climbing.text.fields import resume
from paiju.games.errors import InputError
from paiju.games.kernel import Move, State
from paiju.games.text.plurals import counted
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int, read_list

FIELDS = ("gone", "counts", "last", "last_by")


def apply_summary(
    rules: ClimbingRules, view: State, fields: Fields, hand: int, last: Move, fewest: int, note: str = ""
) -> None:
    """Move a view on from the first lead. No count is below `fewest`, and `note` explains a wrong one."""
    dealt = view[COUNT : COUNT + rules.seats].tolist()
    counts = _read_counts(fields, dealt, fewest, note)
    gone = _read_gone(rules, fields, sum(counts), sum(dealt) - sum(counts), last[0])
    check_deck(rules, "your hand and the cards gone", hand, gone)
    view[LIVE] = rules.deck - gone
    resume(rules, view, fields, _read_own_seat(rules, fields, counts, hand), counts, last)
    spent = dealt[view[LAST_BY]] - counts[view[LAST_BY]]
    if last != PASS_MOVE and spent < size(last[0]):
        raise InputError(
            f"seat {view[LAST_BY]} has played {counted(spent, 'card')} by the counts, too few for "
            f"{write_cards(rules, last[0])}. Correct last_by or the counts."
        )


def _read_counts(fields: Fields, dealt: list[int], fewest: int, note: str) -> list[int]:
    typed = read_list("counts", fields.get("counts", []))
    if len(typed) != len(dealt):
        example = " ".join(("12", "9", "11", "7")[: len(dealt)])
        raise InputError(
            f"without the history, give how many cards each seat holds, as in --counts {example}."
        )
    return [
        read_int(f"the count of seat {seat}{note}", count, fewest, dealt[seat])
        for seat, count in enumerate(typed)
    ]


def _read_gone(rules: ClimbingRules, fields: Fields, held: int, played: int, last: int) -> int:
    gone = read_cards(rules, "the cards gone", fields.get("gone", ""))
    # Players differ on whether the play to beat is among the cards gone. The counts tell.
    if size(gone) + size(last) == played:
        check_deck(rules, "the cards gone and the play to beat", gone, last)
        gone += last
    if size(gone) != played:
        raise InputError(
            f"the counts leave {counted(held, 'card')} in play, so {played} must be gone, but gone lists "
            f"{size(gone)}. Correct the counts or the cards gone."
        )
    if minus(last, gone):
        raise InputError(
            f"the play to beat, {write_cards(rules, last)}, is not among the cards gone. Add it."
        )
    return gone


def _read_own_seat(rules: ClimbingRules, fields: Fields, counts: list[int], hand: int) -> int:
    fitting = [seat for seat, count in enumerate(counts) if count == size(hand)]
    if "seat" not in fields and len(fitting) != 1:
        raise InputError(
            f"the counts do not show which seat holds your {counted(size(hand), 'card')}. Give your seat."
        )
    return seat_field(fields, "seat", fitting[0] if fitting else 0, rules.seats)
