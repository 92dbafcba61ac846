"""The traits of a move in Guandan."""

from collections.abc import Iterator

from paiju.games.climbing.core.cards import card, count_of
from paiju.games.climbing.core.cards import minus as without
from paiju.games.climbing.core.moves import NO_SHAPE
from paiju.games.climbing.core.state import COUNT, LAST_SHAPE, PHASE, PLAYING
from paiju.games.climbing.traits import (
    CAN_BEAT,
    GOES_OUT,
    LONG_PLAY,
    Marks,
    TrickTraits,
    bombs_left,
    plays_left,
    ranks_left,
)
from paiju.games.guandan.core.cards import (
    LEVEL_STRENGTH,
    PLACES,
    RANK_LETTERS,
    RANKS,
    SMALL_JOKER,
    SUITS,
    as_hand,
    by_rank,
    rank_of_strength,
)
from paiju.games.guandan.core.playable import (
    SMALLEST_BOMB,
    first_shape,
    flush_at,
    flush_starts,
    has_four_jokers,
    next_shape,
)
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import cards_of, is_bomb, kind_of, shape_of, size_of
from paiju.games.guandan.core.state import cards_held, level_of, own_cards
from paiju.games.guandan.core.ways import count_ways
from paiju.games.guandan.text.arranging import arranged
from paiju.games.kernel import Move, MoveList, Worlds
from paiju.games.reasons import Trait
from paiju.games.runtime.bits import count_bits
from paiju.games.runtime.jit import entry_point
from paiju.games.text.card_words import say_ranks
from paiju.games.text.messages import _, counted
from paiju.games.two_decks.cards import Cards, kinds, minus, singles, size


@entry_point
def _mark_answers(rules: GuandanRules, worlds: Worlds, seat: int, to_beat: int, answers: Marks) -> None:
    for number in range(len(worlds)):
        hand = as_hand(cards_held(worlds[number], seat), level_of(worlds[number]))
        walk = first_shape(rules, hand, to_beat)
        while walk.shape != NO_SHAPE:
            if count_ways(rules, hand, walk.shape):
                answers[CAN_BEAT, number] = True
                answers[GOES_OUT, number] |= size_of(kind_of(walk.shape)) == worlds[number, COUNT + seat]
            walk = next_shape(rules, hand, walk)


def _most_bombs(naturals: Cards, wilds: int) -> int:
    """As many as can be played one after another."""
    counts, most, spare = by_rank(naturals), int(has_four_jokers(naturals)), wilds
    # The wilds go first to the ranks that lack the fewest cards.
    for count in sorted(
        (count_of(counts, rank) for rank in range(SMALL_JOKER)), key=lambda count: -count % SMALLEST_BOMB
    ):
        lacking = -count % SMALLEST_BOMB
        used = lacking if lacking <= spare else 0
        most, spare = most + (count + used) // SMALLEST_BOMB, spare - used
    for suit in range(SUITS):
        starts = flush_starts(naturals, suit, wilds)
        for flush in (flush_at(place, suit) for place in range(PLACES) if count_of(starts, place)):
            rest = minus(naturals, singles(flush)), wilds - count_bits(flush & ~kinds(naturals))
            most = max(most, 1 + _most_bombs(*rest))
    return most


class PlayTraits(TrickTraits):
    def of(self, move: Move) -> Iterator[Trait]:
        if self._view[PHASE] == PLAYING:
            yield from super().of(move)
            return
        name = self._notation.say(self._notation.write_move(self._view, move))
        yield from self._plays_left(move, name)
        yield from self._cards_left(move, name)

    def _left(self, move: Move) -> Cards:
        return minus(own_cards(self._view), cards_of(move))

    def _arranged(self, cards: Cards) -> tuple[Move, ...]:
        return arranged(self._rules, cards, level_of(self._view))

    def _goes_out(self, move: Move) -> bool:
        return not kinds(self._left(move))

    def _mark_answers(self, seat: int, move: Move, scratch: MoveList, marks: Marks) -> None:
        to_beat = shape_of(move) or int(self._view[LAST_SHAPE])
        _mark_answers(self._rules, self._evidence.worlds, seat, to_beat, marks)

    def _plays_left(self, move: Move, name: str) -> Iterator[Trait]:
        """Bombs are not counted: they win the lead that they take."""
        left, whole = self._left(move), self._arranged(own_cards(self._view))
        before, after = (
            sum(not is_bomb(shape_of(play)) for play in plays) for plays in (whole, self._arranged(left))
        )
        long_plays = (
            play for play in whole if size(cards_of(play)) >= LONG_PLAY and shape_of(play) != shape_of(move)
        )
        broken = [play for play in long_plays if without(by_rank(cards_of(play)), by_rank(left))]
        longest = max(broken, key=shape_of) if broken and after >= before else None
        yield plays_left(
            after, self._notation.say(self._notation.write_move(self._view, longest)) if longest else "", name
        )

    def _cards_left(self, move: Move, name: str) -> Iterator[Trait]:
        left = as_hand(self._left(move), level_of(self._view))
        yield bombs_left(_most_bombs(left.naturals, left.wilds), name)
        text = _("{move} keeps {wilds}", move=name, wilds=counted(left.wilds, "wild card"))
        yield Trait("wilds_left", left.wilds, left.wilds, text)
        ranks = [say_ranks(RANK_LETTERS[rank_of_strength(strength, left.level)]) for strength in range(RANKS)]
        yield from ranks_left(left.by_strength + left.wilds * card(LEVEL_STRENGTH), ranks, name)
