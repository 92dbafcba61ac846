"""The course of a deal and of a match of Guandan: the lead, the levels and the tribute."""

import pytest

import paiju
from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.climbing.core.state import COUNT
from paiju.games.guandan.core.state import PAYER, put_held
from paiju.games.guandan.core.tribute import can_resist, resist
from paiju.games.guandan.text.cards import read_cards
from paiju.games.guandan.text.positions import new_table
from paiju.games.guandan.text.tribute import tribute_of
from paiju.games.match_rules import MatchState

GAME = load_game("guandan")
ENDINGS = {
    3: ("3D / KS 4S / 5S / 7S 8S", "3D pass 5S"),
    2: ("3D / 4S / 5S / 7S 8S", "3D 4S 5S"),
    1: ("3D / 4S / 5S 6S / 7S", "3D 4S pass 7S"),
    -3: ("3D 4D / 4S / 5S 6S / 7S", "3D 4S pass 7S"),
}
"""By what seats 0 and 2 gain."""


def after(state, turns, game=GAME):
    for turn in turns.split():
        state = game.after(state, game.notation.read_move(state, turn))
    return state


def played(hands, turns):
    return after(GAME.read_open_position({"hands": hands}).state, turns)


@pytest.mark.parametrize(
    ("hands", "turns", "leader"),
    [
        ("AS / 3S 4S / 5S 6S / 7S 8S", "AS pass pass pass", 2),
        ("5D / KS 4S / 5S 6S / 7S 8S", "5D KS pass pass", 1),
        ("3D 9D / KS 4S / 5S 6S / 7S 8S", "3D pass 5S pass pass KS pass pass pass", 1),
        ("3D / KS / 5S 6S / 7S 8S", "3D KS pass pass", 3),
    ],
)
def test_the_partner_leads_for_a_seat_that_went_out_unbeaten(hands, turns, leader):
    table = GAME.notation.write_state(played(hands, turns))
    assert (table["turn"], table["last"]) == (leader, "")


@pytest.mark.parametrize("gain", ENDINGS)
def test_the_gain_goes_by_the_place_of_the_partner(gain):
    assert GAME.payoffs(played(*ENDINGS[gain])) == [gain, -gain, gain, -gain]


@pytest.mark.parametrize(
    ("levels", "climbing", "gain", "winner", "then", "tribute"),
    [
        ("22", None, 3, None, "52", "0213"),
        ("Q9", 1, 3, None, "A9", "0213"),
        ("59", 0, 2, None, "79", "0123"),
        ("A9", 0, 2, 0, "A9", None),
        ("A9", 0, 1, None, "A9", "0132"),
        ("AA", 1, 3, None, "AA", "0213"),
        ("A9", 0, -3, None, "AQ", "1320"),
    ],
)
def test_a_match_is_won_only_at_a_teams_own_ace(levels, climbing, gain, winner, then, tribute):
    standing = MatchState({"levels": list(levels), "climbing": climbing, "failures": [0, 0]}, {})
    result = GAME.match_rules.settle(standing, played(*ENDINGS[gain]))
    assert (result.winner, "".join(result.facts["levels"])) == (winner, then)
    assert result.options == ({"level": then[gain < 0], "tribute": tribute} if tribute else {})


@pytest.mark.parametrize(
    ("options", "failures", "gain", "level"),
    [
        ({}, 9, 1, "A"),
        ({"ace_failures": 3}, 1, 1, "A"),
        ({"ace_failures": 3}, 2, 1, "2"),
        ({"ace_failures": 3}, 2, -3, "2"),
        ({"preset": "openguandan"}, 2, 1, "A"),
        ({"preset": "openguandan"}, 3, 1, "2"),
        ({"preset": "openguandan"}, 3, -3, "A"),
    ],
)
def test_failures_at_the_ace_send_a_team_back(options, failures, gain, level):
    standing = MatchState({"levels": ["A", "5"], "climbing": 0, "failures": [failures, 0]}, {})
    assert (
        load_game("guandan", options).match_rules.settle(standing, played(*ENDINGS[gain])).facts["levels"][0]
        == level
    )


def test_a_match_starts_with_the_tribute_of_its_options():
    assert paiju.Match("guandan", options={"tribute": "random"}, seed=1).record.view["decision"] == "play"
    first = paiju.Match("guandan", options={"tribute": "0123"}).record
    assert (first.to_act, first.view["decision"]) == (3, "pay")


def test_a_whole_match_is_played_and_stored():
    match = paiju.Match("guandan", seed=1)
    while not match.is_over:
        record = match.next_deal() if match.record.to_act is None else match.record
        while record.to_act is not None:
            record.play(paiju.choose_move(record, strategy="rule" if record.to_act % 2 else "random"))
    assert match.winner == 1 and match.record.state["level"] == "A"
    assert any(record.state["paid"] for record in match.records)
    assert paiju.Match.from_dict(match.to_dict()).standing == match.standing


def before_tribute(order, hands):
    """Short hands stand for whole ones."""
    state = new_table(5, tribute_of(order), 0)
    for seat, hand in enumerate(hands.split("/")):
        put_held(state, seat, read_cards("hand", hand))
        state[COUNT + seat] = len(hand.split())
    if can_resist(state):
        resist(state)
    return state


def choices(game, state):
    return game.to_act(state), {game.notation.write_move(state, move) for move in game.moves(state)}


@pytest.mark.parametrize(
    ("options", "order", "hands", "turns", "seat", "cards"),
    [
        ({}, "0123", "3S TS JS 7S 7H / 4S / 4D / 7H 7C AS 5D", "", 3, "7C"),
        ({}, "0123", "3S TS JS 7S 7H / 4S / 4D / 7H 7C AS 5D", "7C", 0, "3S TS"),
        ({"return_max": 9}, "0123", "3S TS JS 7S 7H / 4S / 4D / 7H 7C AS 5D", "7C", 0, "3S"),
        ({"return_max": "any"}, "0123", "3S JS 7H / 4S / 4D / 7H 7C AS 5D", "7C", 0, "3S JS 7H 7C"),
        ({}, "0123", "3S / 4S / 4D / 7H AS AD 5D", "", 3, "AS AD"),
        ({}, "0132", "3S / 4S / R 4D / 5D", "", 2, "R"),
        ({}, "0123", "3S / R 4S / 4D / R 5D", "", 3, "R"),
        ({}, "0123", "JS QS / 4S / 4D / AD 5D", "AD", 0, "JS"),
    ],
)
def test_the_cards_that_may_be_paid_and_returned(options, order, hands, turns, seat, cards):
    game = load_game("guandan", options)
    assert choices(game, after(before_tribute(order, hands), turns, game)) == (seat, set(cards.split()))


@pytest.mark.parametrize(
    ("options", "order", "hands", "turns", "then", "leader"),
    [
        ({}, "0123", "3S TS / 4S / 4D / 7C 5D", "7C 3S", "TS 7C / 4S / 4D / 3S 5D", 3),
        ({"preset": "botzone"}, "0123", "3S TS / 4S / 4D / 7C 5D", "7C 3S", "TS 7C / 4S / 4D / 3S 5D", 1),
        ({}, "0132", "3S / 4S / R 4D / 5D", "R 3S", "R / 4S / 3S 4D / 5D", 2),
        ({}, "0123", "3S / 4S / 4D / R R 5D", "", "3S / 4S / 4D / 5D R R", 0),
        ({}, "0213", "3S / R 4S / 4D / R 5D", "", "3S / 4S R / 4D / 5D R", 0),
        ({}, "0213", "3S / B 4S / 4D / AS 5D", "AS B 3S 4D", "B / 3S 4S / AS / 4D 5D", 1),
        ({}, "0213", "3S / AS 4S / 4D / B 5D", "B AS 3S 4D", "B / 4D 4S / AS / 3S 5D", 3),
        ({}, "0213", "3S / AS 4S / 4D / AD 5D", "AD AS 3S 4D", "AS / 3S 4S / AD / 4D 5D", 1),
    ],
)
def test_who_gets_which_tribute_and_who_leads(options, order, hands, turns, then, leader):
    game = load_game("guandan", options)
    state = after(before_tribute(order, hands), turns, game)
    table = game.notation.write_state(state)
    assert (" / ".join(table["hands"]), table["turn"]) == (then, leader)
    assert game.notation.write_view(state)["decision"] == "play"


def test_the_first_of_two_returns_is_hidden_until_the_second():
    start = after(before_tribute("0213", "3S 6S / B 4S / 4D / AS 5D"), "AS B")
    for seat in (1, 2, 3):
        assert (GAME.observe(after(start, "3S"), seat) == GAME.observe(after(start, "6S"), seat)).all()
        view = GAME.observe(start, seat)
        assert len({kernel.as_shown(GAME.rules, view, move) for move in GAME.moves(start)}) == 1
    assert GAME.notation.write_state(GAME.observe(after(start, "6S 4D"), 3))["returned"] == ["0:6S", "2:4D"]


def test_equal_tributes_may_go_by_lot():
    def payers(rule):
        game = load_game("guandan", {"tribute": "0213", "equal_tribute": rule})
        return {int(game.deal(0, deal)[PAYER]) for deal in range(20)}

    assert (payers("seat"), payers("random")) == ({1}, {1, 3})


def test_the_cards_of_a_deal_do_not_depend_on_its_options():
    tables = [load_game("guandan", options) for options in ({}, {"level": "random", "tribute": "random"})]
    assert len({tuple(game.notation.dealt_hands(game.deal(1, 2))) for game in tables}) == 1
    assert (
        GAME.notation.dealt_hands(GAME.deal(1, 2))[0]
        == "2C 2D 2S 3D 3H 3S 4H 6H 6S 7C 8D 8H 8S 9S TC TC TH TS TS JD JH QC KC KH AC AC R"
    )
