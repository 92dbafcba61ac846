"""A position in play, from the cards gone and the counts left."""

from collections.abc import Mapping, Sequence

from paiju.games.climbing.core.cards import minus, size
from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.core.state import COUNT, LAST_BY, LIVE, WILD
from paiju.games.climbing.text.cards import cards_said, check_deck, read_cards
from paiju.games.climbing.text.fields import last_play, read_last, resume
from paiju.games.errors import InputError
from paiju.games.kernel import Move, State
from paiju.games.text.messages import _, counted, listing, term
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int, read_list

FIELDS = ("gone", "counts", "last", "last_by")
_LARGEST = 1000


def split_summary(
    rules: ClimbingRules, fields: Fields, names: Sequence[str], dealt: int
) -> tuple[Fields, Fields]:
    """The fields that give the position, and those of a summary that only repeat what the others say.

    A summary adds nothing beside a history, or while the seats still hold the `dealt` cards.
    """
    counts = [
        read_int(_("each count"), count, 0, rules.most_cards)
        for count in read_list("counts", fields.get("counts", []))
    ]
    is_unplayed = sum(counts) >= dealt and "gone" not in fields and "last" not in fields
    repeats = {
        name: fields[name] for name in names if name in fields and ("history" in fields or is_unplayed)
    }
    return {name: value for name, value in fields.items() if name not in repeats}, repeats


def check_repeats(
    rules: ClimbingRules, view: State, repeats: Fields, numbers: Mapping[str, list[int]]
) -> None:
    """`numbers` has what the game's own fields of a summary must be."""
    due = {"counts": view[COUNT : COUNT + rules.seats].tolist(), "last_by": [int(view[LAST_BY])], **numbers}
    gone, last = rules.deck - int(view[LIVE]), last_play(view)
    for name, value in repeats.items():
        if name == "gone":
            agrees = read_cards(rules, _("the cards gone"), value) in (gone, gone - last[0])
        elif name == "last":
            agrees = read_last(rules, repeats, int(view[WILD]))[0] == last[0]
        else:
            agrees = [read_int(name, item, 0, _LARGEST) for item in read_list(name, value)] == due[name]
        if not agrees:
            raise disagreement(name, repeats)


def disagreement(name: str, repeats: Fields) -> InputError:
    return InputError(
        _(
            "{name} does not agree with the turns so far. Give either the whole history or "
            "{repeats}, not both.",
            name=term(name),
            repeats=listing(map(term, repeats)),
        )
    )


def apply_summary(
    rules: ClimbingRules, view: State, fields: Fields, hand: int, last: Move, fewest: int, note: str = ""
) -> None:
    """Move a view on from the first lead. No count is below `fewest`, and `note` explains a wrong one."""
    dealt = view[COUNT : COUNT + rules.seats].tolist()
    counts = read_counts(fields, dealt, fewest, note)
    gone = _read_gone(rules, fields, sum(counts), sum(dealt) - sum(counts), last[0])
    check_deck(rules, _("your hand and the cards gone"), hand, gone)
    view[LIVE] = rules.deck - gone
    resume(rules, view, fields, read_own_seat(fields, counts, size(hand)), counts, last)
    if last != PASS_MOVE:
        check_spent(view, dealt[view[LAST_BY]], size(last[0]), cards_said(rules, last[0]))


def check_spent(view: State, dealt: int, cards: int, last: str) -> None:
    """The maker of the play to beat must have played at least its cards."""
    if (spent := dealt - view[COUNT + view[LAST_BY]]) < cards:
        raise InputError(
            _(
                "seat {seat} has played {cards} by the counts, too few for {last}. Correct last_by or "
                "the counts.",
                seat=view[LAST_BY],
                cards=counted(spent, "card"),
                last=last,
            )
        )


def read_counts(fields: Fields, dealt: list[int], fewest: int, note: str) -> list[int]:
    typed = read_list("counts", fields.get("counts", []))
    if len(typed) != len(dealt):
        example = " ".join(("12", "9", "11", "7")[: len(dealt)])
        raise InputError(
            _(
                "without the history, give how many cards each seat holds, as in --counts {example}.",
                example=example,
            )
        )
    return [
        read_int(_("the count of seat {seat}{note}", seat=seat, note=note), count, fewest, dealt[seat])
        for seat, count in enumerate(typed)
    ]


def _read_gone(rules: ClimbingRules, fields: Fields, held: int, played: int, last: int) -> int:
    gone = read_cards(rules, _("the cards gone"), fields.get("gone", ""))
    # Players differ on whether the play to beat is among the cards gone. The counts tell.
    if size(gone) + size(last) == played:
        check_deck(rules, _("the cards gone and the play to beat"), gone, last)
        gone += last
    check_gone(size(gone), held, played)
    if minus(last, gone):
        raise InputError(
            _("the play to beat, {last}, is not among the cards gone. Add it.", last=cards_said(rules, last))
        )
    return gone


def check_gone(count: int, held: int, played: int) -> None:
    if count != played:
        raise InputError(
            _(
                "the counts leave {cards} in play, so {played} must be gone, but gone lists {count}. "
                "Correct the counts or the cards gone.",
                cards=counted(held, "card"),
                played=played,
                count=count,
            )
        )


def read_own_seat(fields: Fields, counts: list[int], held: int) -> int:
    fitting = [seat for seat, count in enumerate(counts) if count == held]
    if "seat" not in fields and len(fitting) != 1:
        raise InputError(
            _(
                "the counts do not show which seat holds your {cards}. Give your seat.",
                cards=counted(held, "card"),
            )
        )
    return seat_field(fields, "seat", fitting[0] if fitting else 0, len(counts))
