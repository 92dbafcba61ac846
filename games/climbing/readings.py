"""From typed cards to a legal move, and back, where the same cards can be read in several ways.

A reading other than the usual one is written as its body, `+`, and its kickers: `444555666+333`.
"""

import functools
from collections.abc import Sequence

from paiju.games import kernel
from paiju.games.climbing.cards import minus, size
from paiju.games.climbing.movegen import list_plays
from paiju.games.climbing.notation import PASS_TEXT, as_text, check_one_deck, is_pass, read_cards, write_cards
from paiju.games.climbing.plays import KINDS, NO_SHAPE, PASS_MOVE, body_of, kind_of, rank_of
from paiju.games.climbing.rules import ANY, SHUTTLES, STRICT, Rules
from paiju.games.errors import IllegalMoveError
from paiju.games.jit import entry_point
from paiju.games.kernel import Move, MoveList

_USUAL_CAPACITY = 1024
_LONGEST_PLAY = 20


@entry_point
def _list_plays(rules: Rules, hand: int, to_beat: int, moves: MoveList) -> int:
    return list_plays(rules, hand, to_beat, moves)


def plays_of(rules: Rules, hand: int, to_beat: int = NO_SHAPE) -> list[Move]:
    """All moves of a hand of any size."""
    moves = kernel.new_move_list(_USUAL_CAPACITY)
    while (count := _list_plays(rules, hand, to_beat, moves)) > len(moves):
        moves = kernel.new_move_list(count)
    return kernel.as_moves(moves[:count])


@functools.lru_cache(maxsize=4096)
def _readings(rules: Rules, cards: int, to_beat: int) -> Sequence[Move]:
    """The ways to play exactly these cards, the usual one first: longest body, then highest."""
    found = [move for move in plays_of(rules, cards, to_beat) if move[0] == cards]
    return sorted(found, key=lambda move: (size(int(body_of(move[1]))), rank_of(move[1])), reverse=True)


def kind_name(move: Move) -> str:
    return KINDS[kind_of(move[1])].name


def write_play(rules: Rules, move: Move, to_beat: int = NO_SHAPE) -> str:
    cards, shape = move
    if shape == NO_SHAPE:
        return PASS_TEXT
    if rules.kickers == STRICT or move == _readings(rules, cards, to_beat)[0]:
        return write_cards(cards)
    body = int(body_of(shape))
    return f"{write_cards(body)}+{write_cards(cards - body)}"


def read_play(rules: Rules, value: object, last: Move = PASS_MOVE, hand: int | None = None) -> Move:
    """The move that the text names, if it may follow `last` and, where a hand is given, is in it."""
    text = as_text("a play", value)
    last_cards, to_beat = last
    if is_pass(text):
        if to_beat == NO_SHAPE:
            raise IllegalMoveError("must_lead", "the leader cannot pass, and must play some cards.")
        return PASS_MOVE
    body_text, named, kicker_text = text.partition("+")
    body, kickers = read_cards("the play", body_text), read_cards("the play", kicker_text)
    check_one_deck("the play", body, kickers)
    cards = body + kickers
    if hand is not None and (lacking := minus(cards, hand)):
        raise IllegalMoveError(
            "not_in_hand", f"{write_cards(cards)} needs {write_cards(lacking)}, which the hand lacks."
        )

    def matching(shape: int) -> list[Move]:
        readings = _readings(rules, cards, shape) if 0 < size(cards) <= _LONGEST_PLAY else []
        return [move for move in readings if not named or body_of(move[1]) == body]

    if beating := matching(to_beat):
        return beating[0]
    if leads := matching(NO_SHAPE):
        raise IllegalMoveError(
            "does_not_beat",
            f"{write_cards(cards)} ({kind_name(leads[0])}) does not beat {write_cards(last_cards)} "
            f"({kind_name(last)}). It takes a higher play of the same type and length, or a bomb.",
        )
    raise IllegalMoveError("not_a_play", _why_no_play(rules, cards, text))


def _why_no_play(rules: Rules, cards: int, text: str) -> str:
    if "+" in text:
        return f"{text} is not a body and its kickers. Leave out the + to take the usual reading."
    if 0 < size(cards) <= _LONGEST_PLAY:
        if banned := _readings(rules._replace(banned=rules.banned & SHUTTLES), cards, NO_SHAPE):
            return f"{write_cards(cards)} is a {kind_name(banned[0])}, which the option ban rules out."
        if _readings(rules._replace(banned=0), cards, NO_SHAPE):
            return f"{write_cards(cards)} is a chain of fours, which takes the option shuttle=true."
        if _readings(rules._replace(kickers=ANY), cards, NO_SHAPE):
            return f"{write_cards(cards)} has kickers that these rules forbid; kickers=any allows them."
    return f"{write_cards(cards) or text} is no type of play. Check the cards."
