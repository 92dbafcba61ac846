"""From typed cards to a legal move, and back, where the same cards can be read in several ways.

A reading other than the usual one is written as its body, `+`, and its kickers: `444555666+333`.
Where a wild stands for another rank, `=` and the play that the cards stand for follow: `34569=34567`.
"""

from paiju.games.climbing.core.cards import (
    JOKERS,
    at_least,
    count_of,
    lowest_cards,
    lowest_rank,
    minus,
    run,
    size,
    whole_ranks,
    wilds_in,
)
from paiju.games.climbing.core.moves import KICKER_WIDTH, NO_SHAPE, PASS_MOVE, kind_of
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.cards import (
    PASS_TEXT,
    as_letters,
    as_text,
    cards_said,
    count_letters,
    is_pass,
    say_cards,
    write_cards,
)
from paiju.games.climbing.text.readings import body_in, is_same_play, meaning_of, readings_of
from paiju.games.climbing.text.refusals import kind_name, what_beats, why_no_play
from paiju.games.errors import IllegalMoveError
from paiju.games.kernel import Move
from paiju.games.text.messages import _, sentences, term

Parts = list[int]
"""All the cards of a play; or its body, and then its kickers in one group or one by one."""

_A_PLAY, _THE_PLAY = _("a play"), _("the play")


def write_play(rules: ClimbingRules, move: Move, to_beat: int = NO_SHAPE, wild: int = 0) -> str:
    if move[1] == NO_SHAPE:
        return PASS_TEXT
    cards = write_cards(rules, move[0])
    if rules.has_one_reading:
        return cards
    meant = meaning_of(rules, move, wild)
    if meant[0] != move[0]:
        return f"{cards}={write_play(rules, meant)}"
    body, width = body_in(move), int(KICKER_WIDTH[kind_of(move[1])])
    spellings = [move[0]], [body, move[0] - body], [body, *_one_by_one(move[0] - body, width)]
    parts = next(parts for parts in spellings if _named_by(rules, parts, to_beat, wild)[0] == move)
    return "+".join(write_cards(rules, part) for part in parts)


def _one_by_one(kickers: int, width: int) -> Parts:
    first = lowest_cards(kickers, width)
    return [first, *_one_by_one(kickers - first, width)] if first else []


def _named_by(rules: ClimbingRules, parts: Parts, to_beat: int, wild: int) -> list[Move]:
    """The readings that fit, the likeliest first."""
    readings, (body, *kickers) = list(readings_of(rules, sum(parts), to_beat, wild)), parts
    if not kickers or not body:
        return [] if kickers else readings

    def has_such_kickers(move: Move) -> bool:
        return all(size(kicker) == KICKER_WIDTH[kind_of(move[1])] for kicker in kickers)

    # Wilds in a body that is one as it stands keep their rank.
    is_as_typed = body == run(lowest_rank(body), size(at_least(body, 1))) * count_of(body, lowest_rank(body))
    known = body if is_as_typed else body - wilds_in(body, wild)
    fitting = [
        move for move in readings if size(body_in(move)) == size(body) and not minus(known, body_in(move))
    ]
    return sorted(fitting, key=has_such_kickers, reverse=True)


def _standing_for(rules: ClimbingRules, cards: int, meant: Parts, to_beat: int, wild: int) -> list[Move]:
    stood_for = minus(sum(meant), cards - wilds_in(cards, wild))
    if (
        size(sum(meant)) != size(cards)
        or size(stood_for) != size(wilds_in(cards, wild))
        or stood_for & whole_ranks(JOKERS)
    ):
        return []
    moves = readings_of(rules, cards, to_beat, wild)
    meanings = _named_by(rules, meant, NO_SHAPE, 0)
    return [move for _cards, shape in meanings for move in moves if is_same_play(move[1], shape)]


def _read_parts(rules: ClimbingRules, letters: str, typed: object, are_real: bool) -> Parts:
    cards = count_letters(rules, _THE_PLAY, letters.replace("+", " "), typed, are_real)
    if "+" not in letters:
        return [cards]
    return [count_letters(rules, _THE_PLAY, part, typed, are_real) for part in letters.split("+")]


def read_play(
    rules: ClimbingRules, value: object, last: Move = PASS_MOVE, hand: int | None = None, wild: int = 0
) -> Move:
    """The move that the text names, if it may follow `last` and, where a hand is given, is in it."""
    text, to_beat = as_text(_A_PLAY, value), last[1]
    if is_pass(text):
        if to_beat == NO_SHAPE:
            raise IllegalMoveError("must_lead", _("the leader cannot pass, and must play some cards."))
        return PASS_MOVE
    held_text, has_meaning, meant_text = as_letters(rules, text, is_play=True).partition("=")
    parts = _read_parts(rules, held_text, value, True)
    meant = _read_parts(rules, meant_text, value, False) if has_meaning else []
    cards = sum(parts)
    if hand is not None:
        _check_held(rules, cards, hand, wild)

    def matching(shape: int) -> list[Move]:
        if has_meaning:
            return _standing_for(rules, cards, meant, shape, wild)
        return _named_by(rules, parts, shape, wild)

    if beating := matching(to_beat):
        return beating[0]
    if leads := matching(NO_SHAPE):
        raise IllegalMoveError(
            "does_not_beat",
            _(
                "{play} ({kind}) does not beat {last} ({last_kind}). {fix}",
                play=say_cards(write_play(rules, leads[0], wild=wild)),
                kind=term(kind_name(rules, leads[0][1])),
                last=say_cards(write_play(rules, last, wild=wild)),
                last_kind=term(kind_name(rules, to_beat)),
                fix=what_beats(rules, to_beat),
            ),
        )
    raise IllegalMoveError("not_a_play", _why_not(rules, cards, text, wild))


def _check_held(rules: ClimbingRules, cards: int, hand: int, wild: int) -> None:
    if lacking := minus(cards, hand):
        wilds_would_do = size(wilds_in(minus(hand, cards), wild)) >= size(lacking)
        cause = _(
            "{cards} needs {lacking}, which the hand lacks.",
            cards=cards_said(rules, cards),
            lacking=cards_said(rules, lacking),
        )
        fix = _("Type a wild card as the {wild} that it is.", wild=cards_said(rules, wild))
        raise IllegalMoveError("not_in_hand", sentences(cause, fix if wilds_would_do else ""))


def _why_not(rules: ClimbingRules, cards: int, text: str, wild: int) -> str:
    if "=" in text and not wild:
        return _(
            "{text} says what wild cards stand for, and this game has none. Leave out the = and the rest.",
            text=text,
        )
    if "=" in text:
        return _(
            "{text} is no reading of these cards. After the = write a play of the same cards, with "
            "any rank but a joker in place of each wild {wild}. Wilds on their own keep their rank.",
            text=text,
            wild=cards_said(rules, wild),
        )
    if "+" in text:
        return _(
            "{text} is not a body and its kickers. Leave out the + to take the usual reading.", text=text
        )
    return (
        why_no_play(rules, cards, wild)
        if cards
        else _("{cards} is no type of play. Check the cards.", cards=text)
    )
