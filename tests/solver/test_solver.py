import functools
import random

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.climbing.doudizhu.core.constants import KICKER_RULES
from paiju.games.climbing.doudizhu.options import BANNABLE
from paiju.games.kernel import NOBODY
from paiju.games.runtime.limit import Limit
from paiju.solver.solver import solve

from references import doudizhu as reference
from references.doudizhu import DECK, ordered
from support import random_hands

HARD = ["33455677999TJQQK2", "3348888TTJQKAAA22"]


def puzzles(seed, count):
    """Small endings, half of them from few ranks so that bombs and kickers are common."""
    rng = random.Random(seed)
    for number in range(count):
        sizes = (
            [rng.randint(1, 8) for _ in range(2)]
            if rng.random() < 0.5
            else [rng.randint(1, 5) for _ in range(3)]
        )
        *hands, spare = random_hands(rng, [*sizes, 3], DECK[:16] + DECK[-6:] if number % 2 else DECK[:28])
        kickers, ban = rng.choice(KICKER_RULES), tuple(rng.sample(BANNABLE, rng.choice([0, 0, 4])))
        turn = rng.randrange(len(hands))
        fields, last, last_by = {"hands": hands, "turn": turn}, None, None
        if rng.random() < 0.5:
            cards, last = rng.choice(
                [play for play in reference.leads(spare, kickers, ban) if play[0] != "BR"]
            )
            last_by = (turn + rng.randrange(1, len(hands))) % len(hands)
            fields |= {"last": cards, "last_by": last_by}
        results = reference.outcomes(hands, turn, last, last_by, kickers, ban)
        share = len(hands) - 1 if turn == 0 else -1
        yield {"kickers": kickers, "ban": ban}, fields, [(cards, share * value) for cards, value in results]


@functools.cache
def solved_puzzles():
    return list(puzzles(10, 250))


@pytest.mark.parametrize("table_mb", [1, 0], ids=["roomy table", "two-entry table"])
def test_verdict_moves_score_and_line_match_plain_minimax(table_mb):
    scores = set()
    for options, fields, results in solved_puzzles():
        position = load_game("doudizhu", options).read_open_position(fields)
        found = solve(position, Limit(), verdict_only=False, table_mb=table_mb)
        best = max(value for _, value in results)
        assert (found.wins, found.exact, found.score) == (best > 0, True, best), fields
        moves = [move if move == "pass" else ordered(move.replace("+", "")) for move in found.winning_moves]
        assert sorted(moves) == sorted(cards for cards, value in results if value > 0)
        game, state = position.game, position.state
        for move in found.line:
            state = game.after(state, game.notation.read_move(state, move))
        assert game.to_act(state) == NOBODY
        assert game.payoffs(state)[position.seat] == best
        scores.add(best)
    assert {-4, -2, -1, 1, 2, 4} <= scores


def test_a_spent_budget_gives_unknown():
    found = paiju.solve("doudizhu", hands=HARD, nodes=1000)
    assert (found.wins, found.exact, found.score, found.line) == (None, False, None, [])
    assert found.nodes == 1000 and found.undecided_moves


def test_no_budget_gives_a_wrong_answer():
    hands = ["448999TJJQQAR", "336688TAA22B"]
    verdicts = set()
    for power in range(19):
        found = paiju.solve("doudizhu", hands=hands, nodes=2**power)
        verdicts.add(found.wins)
        assert found.nodes <= 2**power
        assert found.winning_moves == ["8"] or (not found.winning_moves and "8" in found.undecided_moves)
        assert found.exact == (not found.undecided_moves)
    assert verdicts == {None, True}


def test_a_spring_counts_where_the_cards_show_that_it_is_open():
    hands = ["3333456789TJQKA222BR", "4445556667778882A", "999TTTJJJQQQKKKAA"]
    plain = paiju.solve("doudizhu", hands=hands, options={"spring": False})
    assert plain.wins
    assert paiju.solve("doudizhu", hands=hands).score == 2 * plain.score


def test_hands_may_be_larger_than_any_dealt():
    assert paiju.solve("doudizhu", hands=[DECK[1:], "3"], verdict_only=True).wins
