"""Why Paoyao refuses a play."""

from paiju.games.climbing.core.moves import BOMB, KINDS, PAIR_CHAIN, STRAIGHT, kind_of, length_of
from paiju.games.climbing.paoyao.core.bombs import TIER_EXAMPLES
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.text import refusals
from paiju.games.climbing.text.cards import cards_said
from paiju.games.text.messages import _, term

_ANSWERS = {
    STRAIGHT: _(
        "It takes a higher run of that length, a double run of as many ranks that starts higher, or a bomb."
    ),
    PAIR_CHAIN: _("It takes a higher double run of that length, or a bomb from four of a rank up."),
}


@refusals.kind_name.register
def _kind_name(rules: PaoyaoRules, shape: int) -> str:
    return {STRAIGHT: term("run", "paoyao"), PAIR_CHAIN: _("double run")}.get(
        kind_of(shape), KINDS[kind_of(shape)].name
    )


@refusals.what_beats.register
def _what_beats(rules: PaoyaoRules, shape: int) -> str:
    if kind_of(shape) == BOMB:
        return _(
            "It takes a higher bomb than this one of tier {tier} of {count}.",
            tier=length_of(shape) + 1,
            count=len(TIER_EXAMPLES),
        )
    return _ANSWERS.get(kind_of(shape), _("It takes a higher play of the same kind, or a bomb."))


@refusals.why_no_play.register
def _why_no_play(rules: PaoyaoRules, cards: int, wild: int) -> str:
    return _(
        "{cards} is no combination. There are singles, pairs, runs and double runs of three ranks "
        "or more up to the ace, and bombs: three or more alike, two or more jokers, and two or "
        "more 4s with one ace.",
        cards=cards_said(rules, cards),
    )
