"""The order of a search's moves, once proofs and common sense have had their say. The first is the advice."""

import math

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Move
from paiju.games.runtime.limit import Limit
from paiju.heuristics.learned.evaluator import MERIT, SCORE, WIN
from paiju.heuristics.policies import effect_of, raises_stake, strength_spent
from paiju.search import settings
from paiju.search.mcts import Search
from paiju.search.proofs.verdicts import Estimate, Proof, Proofs, best_wins, prove_wins
from paiju.solver.hooks import payoff_of_value, value_range, with_two_sides

_MOST_MOVES = 2000
"""With more legal moves than this, only those of the search are offered for proof."""
_HOPEFUL = 0.5
"""No proof is looked for in play unless some move is thought to win this often."""
_PROOF_SHARE, _LATE_PROOF_SHARE = 0.4, 0.05
_OPENING_SHARE = 0.25
"""Of the nodes. Early moves differ by less than the playouts' noise, so work buys little there."""
_CLEARLY = 3
"""In standard errors."""
_STAKE_MARGIN, _LIKELY_LOSS = 0.02, 0.25
"""A move that raises the stake must gain this much chance where it would still win no more than that."""
_LAST_HOPE = 0.02
"""What a proved loss counts against a move, beside one that may yet win. A far worse score outweighs it."""


def moves_to_prove(search: Search) -> list[Move]:
    """All legal moves, the likeliest wins first."""
    likeliest = np.argsort(-search.stats.gaps().means[:, WIN], kind="stable")
    legal = search.position.game.moves(search.position.state)
    return list(
        dict.fromkeys(
            [*(search.moves[index] for index in likeliest), *(legal if len(legal) <= _MOST_MOVES else ())]
        )
    )


def worth_showing(search: Search, proofs: Proofs) -> Proofs:
    """Those of the search's moves, and of the other moves only the best wins."""
    return {move: proofs[move] for move in (*search.moves, *best_wins(proofs)) if move in proofs}


def decide(search: Search) -> Move:
    """Search within its limit, and return the move to play. A proved win makes the search needless."""
    limit, proofs = search.limit, {}
    if search.is_opening:
        limit = Limit(_OPENING_SHARE * limit.nodes, limit.seconds, limit.stop)
    if was_hopeful := _is_hopeful(search):
        proofs = prove_wins(search.position, moves_to_prove(search), proving := limit.share(_PROOF_SHARE))
        limit.spend(proving.spent)
    if not any(_settles(search, proof) for proof in proofs.values()):
        search.limit = limit.rest().share(1 if was_hopeful else 1 - _LATE_PROOF_SHARE)
        search.run()
        limit.spend(search.limit.spent)
    if not was_hopeful and _is_hopeful(search):
        proofs = prove_wins(search.position, moves_to_prove(search), limit.rest())
    return ranked(search, proofs)[0]


def _is_hopeful(search: Search) -> bool:
    return bool(search.stats.levels()[:, WIN].max() >= _HOPEFUL)


def _settles(search: Search, proof: Proof) -> bool:
    """Whether no move can do better than one with this proof: it wins, or for the score gains the most."""
    if not proof.wins or search.measure == WIN:
        return proof.wins
    position = with_two_sides(search.position)
    rules, state = position.game.rules, position.state
    payoffs = (payoff_of_value(rules, state, value, position.seat) for value in value_range(rules, state))
    return proof.least_score >= max(payoffs)


def ranked(search: Search, proofs: Proofs) -> list[Move]:
    """The moves of the search and those that are proved, best first.

    Proved wins that settle the matter go by their score and then by their length. All ties go by the
    search's merit.
    """
    merits = dict(zip(search.moves, _merits(search, proofs).tolist(), strict=True))

    def rank(move: Move) -> tuple[float, ...]:
        proof = proofs.get(move, Proof(False))
        if _settles(search, proof):
            return 1, proof.least_score, -proof.turns, merits.get(move, -np.inf)
        least = search.aim.weights[WIN] * proof.wins + search.aim.weights[SCORE] * proof.least_score
        return 0, merits.get(move, least), -proof.turns

    return sorted(dict.fromkeys([*search.moves, *proofs]), key=rank, reverse=True)


def _merits(search: Search, proofs: Proofs) -> NDArray[np.float64]:
    rules, view, means = search.position.game.rules, search.position.state, search.stats.levels()
    if search.measure == SCORE:
        estimates = zip(search.moves, means[:, SCORE].tolist(), strict=True)
        scores = [score_of(search, (score, 0), proofs.get(move))[0] for move, score in estimates]
        is_estimate = [not (search.position.face_up and move in proofs) for move in search.moves]
        chances = np.maximum(means[:, WIN], [move in proofs and proofs[move].wins for move in search.moves])
        merits = search.aim.weights[SCORE] * np.array(scores) + search.aim.weights[WIN] * chances
        return np.asarray(merits - _cost_of_waste(search) * is_estimate)
    merits, chances = means[:, MERIT] - _cost_of_waste(search), means[:, WIN]
    raising = np.array([raises_stake(rules, view, move) for move in search.moves])
    lost = np.array([move in proofs and not proofs[move].wins for move in search.moves])
    # Proved losses keep their order, which is that of how often an imperfect rival goes wrong.
    if lost.any():
        merits[lost] -= chances[lost].max() + _LAST_HOPE * (~lost & ~raising).any()
        chances[lost] = 0
    losing = ((_HOPEFUL - chances) / (_HOPEFUL - _LIKELY_LOSS)).clip(0, 1)
    return np.asarray(merits - _STAKE_MARGIN * raising * losing)


def _cost_of_waste(search: Search) -> NDArray[np.float64]:
    """High cards cost a little. Where lower ones would have the same effect, they must be clearly better."""
    rules, view = search.position.game.rules, search.position.state
    spent = np.array([strength_spent(rules, view, move) for move in search.moves])
    effects = np.array([effect_of(rules, view, move) for move in search.moves])
    errors, costs = search.stats.gaps().errors[:, MERIT], search.values[settings.THRIFT] * spent
    for index in np.flatnonzero(effects):
        natural = np.where(effects == effects[index], spent, np.inf).argmin()
        if spent[index] > spent[natural]:
            costs[index] += _CLEARLY * math.hypot(errors[index], errors[natural])
    return np.asarray(costs)


def score_of(search: Search, estimate: Estimate, proof: Proof | None) -> Estimate:
    """A move's score: its proof's, or else the search's `estimate`, raised to what is proved."""
    if proof is None:
        return estimate
    # With cards hidden, a proof is of the worst case, and must not be ranked against the search's means.
    if proof.score and (search.position.face_up or search.measure == WIN):
        return proof.score
    return (max(estimate[0], proof.least_score), estimate[1]) if proof.wins else estimate
