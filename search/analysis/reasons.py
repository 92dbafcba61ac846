"""The reasons for and against moves. Each is a proof, or one of the game's own checked facts."""

from collections.abc import Sequence
from itertools import islice

from paiju.games.game import Position
from paiju.games.kernel import Move
from paiju.games.reasons import Evidence, Reason, Trait, contrast
from paiju.games.text.messages import _
from paiju.games.text.values import Fields
from paiju.search.proofs.verdicts import Proofs

_MOST_REASONS = 3


def explain(
    position: Position, moves: Sequence[Move], evidence: Evidence, proofs: Proofs, outlook: Fields
) -> list[list[Reason]]:
    """For the first move, why it beats the second; and for each other, why it falls short of the first."""
    if len(moves) < 2:
        return [[] for _move in moves]
    game, view = position.game, position.hidden().state
    texts = [game.notation.write_move(position.state, move) for move in moves]
    traits = game.insights.traits(view, moves, evidence._replace(is_face_up=position.face_up), outlook)
    traits = [
        [_verdict(game.notation.say(text), move, proofs), *own]
        for move, text, own in zip(moves, texts, traits, strict=True)
    ]
    compared = [contrast(traits[0], traits[1], texts[1], is_better=True)]
    compared += [contrast(own, traits[0], texts[0], is_better=False) for own in traits[1:]]
    return [[*islice(reasons, _MOST_REASONS)] for reasons in compared]


def _verdict(name: str, move: Move, proofs: Proofs) -> Trait:
    """1 for a proved win, -1 for a proved loss, and otherwise 0."""
    if move not in proofs:
        return Trait("proof", 0, 0, _("nothing is proved of {move}", move=name))
    if proofs[move].wins:
        return Trait("proof", 1, 1, _("{move} wins by force", move=name))
    return Trait("proof", -1, -1, _("{move} loses against perfect play", move=name))
