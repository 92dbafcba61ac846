import itertools
import random
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.past import as_past
from paiju.games.record import trail_of
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.evaluator import WIN
from paiju.search.analysis.ranking import method_for
from paiju.search.mcts import Search
from paiju.search.proofs.verdicts import prove

from references import doudizhu as reference
from references.doudizhu import DECK, ordered, without
from support import OPENING, endgame, played_record, random_hands


def rated(**fields):
    return {move.move: move for move in paiju.analyse("doudizhu", **{"nodes": 200_000} | fields).moves}


def test_every_legal_move_is_ranked_with_its_uncertainty():
    result = paiju.analyse("doudizhu", nodes=100_000, **OPENING)
    assert sorted(move.move for move in result.moves) == ["22", "77", "JJ", "KK", "pass"]
    chances = [move.win_probability for move in result.moves]
    assert chances == pytest.approx(sorted(chances, reverse=True), abs=0.01)
    for move in result.moves:
        assert not move.exact
        assert move.win_probability_ci[0] < move.win_probability < move.win_probability_ci[1]
        assert move.expected_score_ci[0] < move.expected_score < move.expected_score_ci[1]
    assert (result.line[0], result.line_seats[:3]) == (result.moves[0].move, [1, 2, 0])
    assert result.position["unseen"] == without(DECK, OPENING["hand"] + "55")


def test_a_node_budget_repeats_exactly_however_it_is_sliced(monkeypatch):
    first = paiju.analyse("doudizhu", nodes=50_000, seed=3, **OPENING)
    monkeypatch.setattr(Limit, "next_slice", lambda limit: int(min(37, limit.nodes - limit.spent)))
    second = paiju.analyse("doudizhu", nodes=50_000, seed=3, **OPENING)
    assert replace(first, seconds=0) == replace(second, seconds=0)


def test_the_two_sides_are_not_both_told_that_they_are_winning():
    def chance(game, trail, turn):
        view = Position(game, trail[turn][0], True, as_past(trail[:turn])).hidden()
        search = Search(view, method_for(view), turn, Limit(150_000))
        search.warm_up()
        search.run(1)
        return search.stats.estimates().means[0, WIN]

    by_side = [], []
    for deal in range(100):
        game, trail = trail_of(played_record("doudizhu", "net", deal=deal))
        for turn in range(15, min(len(trail), 18)):
            state = trail[turn][0]
            by_side[game.side(state, game.to_act(state))].append(chance(game, trail, turn))
    # The two sides' chances are for the same games, so on average they should add up to 1.
    assert sum(map(np.mean, by_side)) == pytest.approx(1, abs=0.1)


def test_a_chance_that_can_be_counted_is_found():
    # The ace wins unless the landlord's last card is the 2, which is one of three unseen cards.
    result = paiju.analyse("doudizhu", nodes=200_000, **endgame(["2", "34", "5A"], 2, last="K", last_by=1))
    moves, has_it = {move.move: move for move in result.moves}, result.holdings[0].chances["2"]
    assert 0.2 < has_it < 0.7 and moves["A"].win_probability == pytest.approx(1 - has_it, abs=0.02)
    assert not moves["A"].exact


def test_a_run_of_winners_is_proved_among_any_number_of_worlds():
    hands = ["3BR", "445566778899TT", "JJQQKKAA2245678"]
    result = paiju.analyse("doudizhu", nodes=50_000, **endgame(hands, 0))
    best = result.moves[0]
    assert (best.move, best.exact, best.win_probability, best.expected_score) == ("BR", True, 1, 4)
    assert result.line == ["BR", "pass", "pass", "3"]


def blind_win(hand, worlds, turn, last, last_by):
    """Whether the landlord, seat 0, wins in all the worlds (pairs of peasant hands) with one strategy."""

    def options(cards):
        plays = [play for play in reference.leads(cards) if not last or reference.beats(play[1], last)]
        return plays + ([("", None)] if last else [])

    def then(hand, worlds, reading):
        following = (turn + 1) % 3
        standing = (reading, turn) if reading else (None, None) if following == last_by else (last, last_by)
        return blind_win(hand, worlds, following, *standing)

    if turn == 0:
        return any(
            cards == hand or then(without(hand, cards), worlds, reading) for cards, reading in options(hand)
        )
    seen = {}
    for world in worlds:
        for cards, reading in options(world[turn - 1]):
            if cards == world[turn - 1]:
                return False
            after = tuple(
                without(held, cards) if seat == turn else held for seat, held in enumerate(world, 1)
            )
            seen.setdefault((cards, reading), []).append(after)
    return all(then(hand, group, reading) for (_, reading), group in seen.items())


def test_exact_means_one_strategy_for_all_worlds():
    rng, wins, losses, guesses = random.Random(12), 0, 0, 0
    sizes = ([rng.randint(3, 5), rng.randint(1, 3), rng.randint(2, 3)] for _ in range(60))
    # In these, leading a 3 wins in every world, but only for a landlord who then guesses right.
    needing_a_guess = [["34479", "458", "48"], ["35579", "488", "33"], ["34459", "36", "346"]]
    for hands in [*needing_a_guess, *(random_hands(rng, each, DECK[:24]) for each in sizes)]:
        unseen = hands[1] + hands[2]
        firsts = {ordered(part) for part in itertools.combinations(unseen, len(hands[1]))}
        worlds = [(first, without(unseen, first)) for first in firsts]
        moves = proofs_of(hands)
        for cards, reading in reference.leads(hands[0]):
            open_wins = [dict(reference.outcomes([hands[0], *world], 0))[cards] > 0 for world in worlds]
            sure = cards == hands[0] or blind_win(without(hands[0], cards), worlds, 1, reading, 0)
            assert moves.get(cards) == (True if sure else None if any(open_wins) else False), (hands, cards)
            wins, losses, guesses = (
                wins + sure,
                losses + (not any(open_wins)),
                guesses + (all(open_wins) and not sure),
            )
    assert wins and losses and guesses


def proofs_of(hands):
    position = load_game("doudizhu").read_position(endgame(hands, 0))
    proofs = prove(position, position.game.moves(position.state), Limit())
    return {
        position.game.notation.write_move(position.state, move): proof.wins for move, proof in proofs.items()
    }


def test_open_hands_are_solved():
    moves = rated(hands=["3455KK", "345522"])
    assert all(move.exact for move in moves.values())
    assert {name for name, move in moves.items() if move.win_probability == 1} == {"4", "5"}


def test_a_record_is_analysed_without_its_hidden_cards():
    record = paiju.Record("doudizhu", options={"bidding": "none"}, seed=3)
    result = paiju.analyse(record, nodes=20_000)
    assert result.position["unseen"] == ordered("".join(record.state["hands"][1:]))


def test_bids_are_ranked_by_score():
    result = paiju.analyse("doudizhu", nodes=100_000, hand="34567TTTKKAA222BR", bids=["不叫", "1分"])
    assert (result.seat, result.ranked_by) == (2, "expected_score")
    assert [move.move for move in result.moves] == ["3", "2", "pass"]


@pytest.mark.parametrize("nodes", [1, 7, 1001, 1024])
def test_a_budget_that_does_not_divide_evenly_still_ends(nodes):
    assert len(rated(hands=["99JQKK2B", "88JAR", "89TKA"], nodes=nodes)) == 8


def test_a_proved_loss_keeps_the_estimate_that_ranks_it():
    moves = paiju.analyse("doudizhu", hands=["45577TTKK2", "8AA"], nodes=50_000).moves
    assert {(move.exact, move.win_probability) for move in moves} == {(True, 0)}
    estimates = [move.search_estimate for move in moves]
    assert estimates == sorted(estimates, reverse=True)


def test_a_stopped_search_says_so():
    stop = Event()
    stop.set()
    assert paiju.analyse("doudizhu", stop=stop, **OPENING).interrupted
    solution = paiju.solve("doudizhu", stop=stop, hands=["3455KK", "345522"])
    assert (solution.interrupted, solution.wins) == (True, None)
