"""Why Dou Dizhu refuses a play, and which option would allow it."""

from paiju.games.climbing.core.cards import JOKERS
from paiju.games.climbing.core.moves import KINDS, TRIPLE_SINGLE, is_bomb, kind_of
from paiju.games.climbing.doudizhu.core.rules import ANY, HOUSE_TYPES, SHUTTLES, Rules, allows
from paiju.games.climbing.text.cards import cards_said
from paiju.games.climbing.text.readings import readings_of
from paiju.games.climbing.text.refusals import what_beats, why_no_play
from paiju.games.text.messages import _, term


@what_beats.register
def _what_beats(rules: Rules, shape: int) -> str:
    if not is_bomb(shape):
        return _("It takes a higher play of the same type and length, or a bomb.")
    if rules.has_wilds:
        return _(
            "It takes a higher bomb: soft ones are the lowest, then hard ones, four wilds and the rocket."
        )
    if rules.rocket != JOKERS:
        return _("It takes a higher bomb of as many cards, or a longer one.")
    return _("It takes a higher bomb.")


@why_no_play.register
def _why_no_play(rules: Rules, cards: int, wild: int) -> str:
    said, lacks = cards_said(rules, cards), rules.lacks

    def kind_under(**changes: int) -> str | None:
        readings = readings_of(rules._replace(**changes), cards, wild=wild)
        return term(KINDS[kind_of(readings[0][1])].name) if readings else None

    if kind := kind_under(banned=rules.banned & (SHUTTLES | HOUSE_TYPES | lacks)):
        return _("{cards} is a {kind}, which the option ban rules out.", cards=said, kind=kind)
    if kind_under(banned=rules.banned & ~(SHUTTLES & ~lacks)):
        return _("{cards} is a chain of fours, which takes the option shuttle=true.", cards=said)
    if kind := kind_under(banned=rules.banned & ~(HOUSE_TYPES & ~lacks)):
        return _("{cards} is a {kind}, which takes the option house_types=true.", cards=said, kind=kind)
    if kind := kind_under(banned=rules.banned & ~lacks):
        return _("{cards} is a {kind}, which this game does not have.", cards=said, kind=kind)
    if allows(rules, TRIPLE_SINGLE) and kind_under(kickers=ANY):
        return _("{cards} has kickers that these rules forbid; kickers=any allows them.", cards=said)
    return _("{cards} is no type of play. Check the cards.", cards=said)
