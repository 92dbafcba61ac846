"""The turns that a search expects after a move."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from paiju.games.game import Position
from paiju.games.kernel import NOBODY, Move, State
from paiju.games.notation import Turn
from paiju.games.past import Past
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.policies import profile_of
from paiju.search import settings
from paiju.search.buffers import Sample
from paiju.search.mcts import Search, candidates
from paiju.search.tree import tree_move
from paiju.solver.hooks import cards_to_solve

_WORLDS, _FEWEST_WORLDS, _TURNS = 100, 2, 9


def expected_line(search: Search, sample: Sample, move: Move) -> list[Turn]:
    """The commonest reply at each turn, among the sampled worlds that agree with the line so far."""
    position, game = search.position, search.position.game
    line = game.notation.write_line(position.state, [move])
    if not cards_to_solve(game.rules, position.state):
        # Cards are still to come to light before play begins, so no one line is to be expected.
        return line
    drawn = np.random.default_rng(0).choice(sample.worlds, _WORLDS, p=sample.weights / sample.weights.sum())
    worlds, past = [position.state] if position.face_up else list(drawn), position.past
    while len(line) < _TURNS:
        past, alike = _longer(past, worlds[0], move), defaultdict(list)
        for world in (game.after(world, move) for world in worlds):
            if game.to_act(world) != NOBODY:
                reply = _likely_move(search, replace(position, state=world, face_up=True, past=past))
                alike[game.to_act(world), reply].append(world)
        if not alike:
            break
        needed = max(_FEWEST_WORLDS, profile_of(game).line_share * len(worlds))
        (_, move), worlds = max(alike.items(), key=lambda item: len(item[1]))
        if len(worlds) < needed and not position.face_up:
            break
        line += game.notation.write_line(worlds[0], [move])
    return line


def _longer(past: Past, state: State, move: Move) -> Past:
    return Past(np.vstack([past.states.reshape(-1, len(state)), state]), np.vstack([past.moves, move]))


def _likely_move(search: Search, world: Position) -> Move:
    view, evaluator = world.hidden(), search.method.evaluator
    found, move = tree_move(search.workers[0].tree, (world if search.position.face_up else view).state)
    if found:
        return move
    if evaluator is None:
        return candidates(view)[0]
    return advise(view, evaluator, int(search.values[settings.OBJECTIVE])).moves[0]
