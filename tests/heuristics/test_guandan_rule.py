"""What Guandan's `rule` does in positions that have a plain answer."""

import pytest

import paiju

RIVALS = "3C 4D 5H 6C 8D 9H TC JD QH KC AC 3H", "4H 5C 6H 8H 9C TH JC QC KH AH 3C 4C"
PARTNER = "4D 5D 6D 8C 9D TD JH QD KD AD 3D 2C"


@pytest.mark.parametrize(
    ("hands", "fields", "move"),
    [
        (["2S 5S 5H KS KS", RIVALS[0], PARTNER, RIVALS[1]], {}, "2S"),
        (["2S 5S 5H KS KS", "AC", PARTNER, RIVALS[1]], {}, "5H 5S"),
        (["4S 9S 9S KS 2S 2D", RIVALS[0], "AD", RIVALS[1]], {}, "4S"),
        (["8S 9S 9S KS", RIVALS[0], PARTNER, RIVALS[1]], {"last": "6S"}, "8S"),
        (["2S 4S 9S AS", RIVALS[0], PARTNER, RIVALS[1]], {"last": "KS", "last_by": 2}, "pass"),
        (["2S 2S 2D 2D 4S 6S 9S JS", RIVALS[0], PARTNER, RIVALS[1]], {"last": "R"}, "pass"),
        (["2S 2S 2D 2D 4S 6S 9S JS", RIVALS[0], PARTNER, "4H 5C"], {"last": "R"}, "2D 2D 2S 2S"),
        (["4S 5S 6S 7S 8S 8D KS KS", RIVALS[0], PARTNER, RIVALS[1]], {"last": "6H"}, "8D"),
        (["4S 4S 4C 7H 9S QS", RIVALS[0], PARTNER, RIVALS[1]], {"last": "AS AS"}, "4C 4S 4S 7H"),
    ],
)
def test_rule_minds_its_partner_its_bombs_and_its_wilds(hands, fields, move):
    assert paiju.choose_move("guandan", strategy="rule", level="7", hands=hands, **fields) == move


def test_rule_returns_a_loose_card_and_keeps_its_bombs():
    hand = "2S 2S 2D 2D 3S 4S 5S 6S 7S 9C JS JD JH QS QD QH KS KD KH AS AD AH B B R TD TD TH"
    assert (
        paiju.choose_move("guandan", strategy="rule", level="8", hand=hand, tribute="0123", paid="R") == "9C"
    )
