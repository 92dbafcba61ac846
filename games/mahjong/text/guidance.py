"""What a player at the table is told: the waits, what bars a win, and what has just happened."""

from collections.abc import Iterator, Sequence

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rules import SEA_TILES, Rules, uses
from paiju.games.mahjong.basics.tiles import kinds_in
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import DECLARE, WIN_MOVE
from paiju.games.mahjong.core.wall import wall_size
from paiju.games.mahjong.scoring.win import BELOW_MINIMUM, FAULTS, NOT_OPENED
from paiju.games.mahjong.text.outlook import efficiency
from paiju.games.mahjong.text.refusals import why_refused
from paiju.games.mahjong.text.reports import old_treasures
from paiju.games.mahjong.text.tiles import write_kinds, write_tile
from paiju.games.scene import Faces, Fact, Guide
from paiju.games.text.messages import _

_PROMPTS = {
    at.EXCHANGING: _("Choose all the tiles to exchange, or keep all."),
    at.SWAPPING: _("You may swap the tile that you drew for one of these."),
    at.TRADING: _("You may trade any three tiles for the pung on offer."),
}
_BARRED = {FAULTS[BELOW_MINIMUM]: _("Too small to win on"), FAULTS[NOT_OPENED]: _("Once opened, waiting for")}


def guide(
    rules: Rules, view: State, seat: int, hand: Faces, legal: Sequence[Move], recent: Sequence[State]
) -> Guide:
    """`legal` is empty unless the seat is to act."""
    words = {write_tile(kind): "ready" for action, kind in legal if action == DECLARE}
    words |= dict.fromkeys(write_kinds(int(view[at.PI])), "pi")
    told = Guide([*_news(rules, view, recent)], [words.get(tile, "") for tile in hand])
    if view[at.PHASE] < at.ACTING:
        told.notes += [Fact(_PROMPTS[int(view[at.PHASE])])] if legal else []
    elif held := kinds_in(at.hand_of(view, seat)) & int(view[at.PI]):
        told.notes.append(Fact(_("You cannot win with a pi. Lay it out as a kong."), cards=write_kinds(held)))
    else:
        _add_waits(told, rules, view, seat, legal)
    return told


def _news(rules: Rules, view: State, recent: Sequence[State]) -> Iterator[Fact]:
    if (
        recent
        and uses(rules, features.TREASURE)
        and old_treasures(rules, view) != old_treasures(rules, recent[0])
    ):
        yield Fact(_("The treasure was changed, since its other three copies are face up."))
    if uses(rules, features.SEA) and wall_size(view) <= SEA_TILES:
        yield Fact(_("The sea: each seat draws one last tile, and wins with it or passes."))
    if uses(rules, features.LAST_CHANCE) and view[at.SOURCE] == at.FROM_SEA:
        yield Fact(_("The wall is empty. The first seat that declared draws one last tile."))


def _add_waits(told: Guide, rules: Rules, view: State, seat: int, legal: Sequence[Move]) -> None:
    own = view.copy()
    own[at.TURN] = seat
    facts = efficiency.measure(rules, own)
    if facts["shanten"] < 0 and legal and WIN_MOVE not in legal:
        reason = why_refused(rules, view, legal, "win", [])[1]
        told.notes.append(Fact(_("Your hand is complete, but {reason}", reason=reason)))
    waits: dict[str | None, dict[str, Faces]] = {}
    for row in facts["wait_values"]:
        if row["on_discard"] is not None:
            label: str | None = _("Waiting for")
        else:
            label = _BARRED.get(row["illegal"]) if row["self_drawn"] is None else _("Only by self-draw")
        if label:
            waits.setdefault(row.get("discard"), {}).setdefault(label, []).append(row["wait"])
    for discard, groups in waits.items():
        notes = [Fact(label, cards=tiles) for label, tiles in groups.items()]
        if discard is None:
            told.notes += notes
        else:
            told.if_chosen[discard] = notes
