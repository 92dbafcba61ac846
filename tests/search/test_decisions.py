"""Decided positions: proofs against plain minimax over sets of worlds, and the moves that follow."""

import itertools
import math
import random
from collections import Counter

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.past import as_past
from paiju.games.record import trail_of
from paiju.games.runtime.limit import Limit
from paiju.games.runtime.rng import new_stream
from paiju.games.two_decks.names import PALETTE
from paiju.search.proofs.verdicts import best_wins, prove, prove_wins
from paiju.search.strategies import read_strategy

from references.doudizhu import DECK
from support import NO_BIDDING, cases, endgame, learned_games, played_record, random_hands


@pytest.mark.parametrize("case", cases("tactics.jsonl"), ids=lambda case: case["id"])
def test_tactics_hold_on_several_seeds(case):
    request = dict(case["request"])
    is_analysis = request.pop("op") == "analyse"
    for seed in range(1 if is_analysis else 3):
        if is_analysis:
            assert paiju.analyse(**request, seed=seed).moves[0].move in case["accept"]
        else:
            assert paiju.choose_move(**request, seed=seed) in case["accept"]


def worst_case(game, seat, worlds, turns):
    """The payoff that the seat can be sure of in that many of its turns, with every other seat against it."""
    mover = game.to_act(worlds[0])
    if mover == NOBODY:
        return min(game.payoffs(world)[seat] for world in worlds)
    if mover == seat:
        moves = game.moves(worlds[0]) if turns else []
        return max((worst_after(game, seat, worlds, move, turns - 1) for move in moves), default=-math.inf)
    replies = {move for world in worlds for move in game.moves(world)}
    return min(
        worst_after(game, seat, [world for world in worlds if move in game.moves(world)], move, turns)
        for move in replies
    )


def worst_after(game, seat, worlds, move, turns):
    return worst_case(game, seat, [game.after(world, move) for world in worlds], turns)


def test_a_proof_has_the_score_and_the_length_of_plain_minimax_and_a_line_that_pays_it():
    rng, game, doubled = random.Random(3), load_game("doudizhu"), 0
    endings = [["9999R", "34", "56"], ["3BR", "A", "44"], ["55552", "3", "K6"], ["4AAAA", "K2", "33"]]
    endings += [random_hands(rng, [4, 2, 2], DECK[32:]) for _ in range(25)]
    for hands in endings:
        position = game.read_position(endgame(hands, 0))
        worlds, moves = game.worlds(position.state, 200), game.moves(position.state)
        proofs = prove(position, moves, Limit())
        sure = {move: worst_after(game, 0, worlds, move, 99) for move in moves}
        assert {move: proof.least_score for move, proof in proofs.items() if proof.wins} == {
            move: score for move, score in sure.items() if score > 0
        }
        if (top := max(sure.values())) < 0:
            continue
        for turns in itertools.count(1):
            if quickest := {move for move in moves if worst_after(game, 0, worlds, move, turns - 1) == top}:
                break
        assert set(best_wins(proofs)) == quickest
        for move in quickest:
            assert top in payoffs_of_line(game, worlds, proofs[move].line)
        doubled += top > 2
    assert doubled >= 3


def payoffs_of_line(game, worlds, line):
    """Seat 0's, in each world in which the line can be played."""
    for turn in line:
        written = [
            {game.notation.write_move(each, move): move for move in game.moves(each)} for each in worlds
        ]
        worlds = [
            game.after(world, moves[turn.move])
            for world, moves in zip(worlds, written, strict=True)
            if turn.move in moves
        ]
    return [game.payoffs(world)[0] for world in worlds if game.to_act(world) == NOBODY]


@pytest.mark.parametrize("name", learned_games())
def test_best_passes_over_no_proved_win_in_the_endings_of_self_play(name):
    mined = 0
    for deal in range(60 if name == "shengji" else 12):
        game, trail = trail_of(played_record(name, "net", deal))
        best = read_strategy(game, "best")
        for turn in range(max(len(trail) - 9, 0), len(trail)):
            view = Position(game, trail[turn][0], True, as_past(trail[:turn])).hidden()
            moves = game.moves(view.state)
            proofs = prove_wins(view, moves, Limit(200_000))
            if proofs and len(best_wins(proofs)) < len(moves):
                mined += 1
                chosen = best.choose(view, new_stream(deal))
                if chosen not in best_wins(proofs):
                    # The limit may have ended before the chosen move had its full turn.
                    proofs |= prove_wins(view, [chosen], Limit(200_000))
                assert chosen in best_wins(proofs), (deal, turn)
    assert mined


def test_the_score_beside_a_proved_win_is_what_its_line_pays():
    result = paiju.analyse("doudizhu", nodes=300_000, **endgame(["99992R", "34567", "8TJQK"], 0))
    rows = {move.move: move for move in result.moves}
    assert (result.moves[0].expected_score, result.moves[0].expected_score_ci) == (4, (4, 4))
    assert "9999" in result.line and (rows["99992R"].exact, rows["99992R"].expected_score) == (True, 2)


def test_a_proved_win_is_found_among_moves_that_the_search_does_not_rate():
    fields = endgame(["777734", "55", "6"], 0, wild="7")
    rows = paiju.analyse("doudizhu-laizi", nodes=300_000, **fields).moves
    assert rows[0].exact and rows[0].expected_score == max(row.expected_score for row in rows if row.exact)


def test_an_interval_is_wide_where_a_move_had_few_worlds():
    history = (
        "3TTT pass 3222 pass pass 55667788 pass pass JJ QQ AA pass pass 3 A B R pass pass 3 K A 2 pass pass"
    )
    for row in paiju.analyse(
        "doudizhu", seat=1, hand="44448899TQQ", history=history, nodes=500_000, jobs=1
    ).moves:
        low, high = row.win_probability_ci
        assert row.exact or high - low >= min(2.5 / row.worlds, 1)


def test_a_review_knows_that_a_proved_win_costs_nothing_and_names_the_one_passed_over():
    record = played_record("doudizhu", "rule", deal=0, options=NO_BIDDING)
    last = paiju.review(record, seat=record.turns[-1].seat, nodes=20_000).decisions[-1]
    assert (last.win_probability, last.best_win_probability, last.cost, last.verdict) == (1, 1, 0, None)


@pytest.mark.parametrize("name", ["shengji", "paoyao", "doudizhu-2p", "doudizhu-4p"])
@pytest.mark.parametrize("face_up", [True, False])
def test_the_line_of_a_proved_win_is_legal_from_every_ending(name, face_up):
    lines = 0
    for deal in range(10):
        game, trail = trail_of(played_record(name, "rule", deal))
        for state, _ in trail[-10:]:
            position = Position(game, state, True) if face_up else Position(game, state, True).hidden()
            proofs = prove(position, game.moves(position.state), Limit(100_000))
            for move in best_wins(proofs):
                line, lines = proofs[move].line, lines + 1
                assert line[0].move == game.notation.write_move(state, move)
                end = state
                for turn in line if face_up else ():
                    assert turn.seat == game.to_act(end)
                    end = game.after(end, game.notation.read_move(end, turn.move))
    assert lines > 10


def test_a_move_that_may_yet_win_comes_before_a_proved_loss():
    history = (
        "44555 pass pass 8 T 2 pass pass 3456789 pass pass QQKKAA pass pass 8 J pass 2 B pass pass"
        " K 2 pass R pass pass T A pass 2 pass pass T Q pass A pass pass"
    )
    rows = paiju.analyse("doudizhu", options=NO_BIDDING, hand="377799", history=history, jobs=1).moves
    is_lost = [row.exact and row.win_probability == 0 for row in rows]
    assert is_lost == sorted(is_lost) and any(is_lost) and not all(is_lost)


def test_a_review_shows_a_proved_loss_as_such_and_does_not_approve_of_doubling_it():
    history = (
        "445566 pass pass 99 JJ pass QQ AA pass pass 33 66 JJ QQ pass AA 22 pass pass"
        " 88 pass pass 7779 pass BR"
    )
    notes = {"seat": 0, "hand": "4455667899JJQQKAA2BR", "history": history}
    last = paiju.review("doudizhu", options=NO_BIDDING, nodes=500_000, jobs=1, **notes).decisions[-1]
    assert (last.move, last.best_move, last.win_probability, last.cost) == ("BR", "pass", 0, 0)
    assert last.best_expected_score > last.expected_score


def test_in_guandan_the_last_ordinary_play_is_led_before_the_bombs():
    hand = "2H 3D 4C 5C 5D 6S 8C 9C QC QC QH QH 7C 7H"
    unseen = "2C 2D 2S 3C 3C 3H 3H 5D 5H 6C 6H 8C 8D 8D 8S 9S TC TD TS TS JD JS QD QS KC 7D 7H"
    gone = " ".join((Counter(PALETTE * 2) - Counter(f"{hand} {unseen}".split())).elements())
    position = {"hand": hand, "gone": gone, "counts": [0, 20, 14, 7], "seat": 2, "level": "7"}
    assert {paiju.choose_move("guandan", seed=seed, **position) for seed in range(3)} == {"2H 3D 4C 5D 6S"}
