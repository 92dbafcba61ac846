import random
from collections import Counter

import pytest
from scipy import stats

from paiju import IllegalMoveError, InputError, Record
from paiju.games.catalog import load_game
from paiju.games.climbing.text.cards import read_cards
from paiju.games.climbing.text.readings import plays_of
from paiju.games.runtime.rng import new_stream

from references import doudizhu as reference
from references.doudizhu import DECK, ordered, without
from support import NO_BIDDING, OPENING, endgame


def after(*moves, **options):
    record = Record("doudizhu", options=options, seed=3)
    for move in moves:
        record.play(move)
    return record


def test_the_highest_bidder_takes_the_bottom_and_leads():
    start = after().state
    landlord = (start["turn"] + 1) % 3
    table = after("1", "2", "pass").state
    assert (table["landlord"], table["turn"], table["stake"]) == (landlord, landlord, 2)
    assert table["hands"][landlord] == ordered(start["hands"][landlord] + start["bottom"])


def test_a_bid_must_be_higher_and_three_ends_the_bidding():
    assert after("2").legal_moves() == ["pass", "3"]
    assert after("3").state["landlord"] == after().to_act
    with pytest.raises(IllegalMoveError) as refusal:
        after("2", "1")
    assert refusal.value.code == "bid_too_low"


def test_the_third_all_pass_voids_the_game():
    deals = [after(*["pass"] * count).state["hands"] for count in (0, 3, 6)]
    assert deals[0] != deals[1] != deals[2]
    assert after(*["pass"] * 8).payoffs is None
    assert after(*["pass"] * 9).payoffs == [0, 0, 0]


def test_all_pass_first_makes_the_first_bidder_landlord():
    table = after("pass", "pass", "pass", all_pass="first").state
    assert (table["landlord"], table["stake"]) == (after().to_act, 1)


@pytest.mark.parametrize("spring", [True, False])
def test_cards_are_conserved_and_payment_follows_the_rules(spring):
    rng, springs = random.Random(4), Counter()
    for deal in range(150):
        record = Record("doudizhu", options={"spring": spring}, deal=deal)
        record.play(rng.choice("12"))
        record.play("pass")
        record.play("pass")
        landlord, stake = record.state["landlord"], record.state["stake"]
        timid = rng.choice(["landlord", "peasants", None])
        while record.to_act is not None:
            moves = record.legal_moves()
            yields = timid == ("landlord" if record.to_act == landlord else "peasants") and "pass" in moves
            record.play("pass" if yields else rng.choice(moves))
        plays = [turn for turn in record.turns[3:] if turn.move != "pass"]
        assert ordered("".join([*record.state["hands"], *(turn.move for turn in plays)])) == DECK
        won = plays[-1].seat == landlord
        by_landlord = sum(turn.seat == landlord for turn in plays)
        shut_out = by_landlord == len(plays) or (by_landlord == 1 and not won)
        springs[won] += shut_out
        bombs = sum(reference.readings(turn.move)[0][0] in ("bomb", "rocket") for turn in plays)
        each = stake * 2 ** (bombs + (spring and shut_out)) * (1 if won else -1)
        assert record.payoffs == [2 * each if seat == landlord else -each for seat in range(3)]
    assert springs[True] and springs[False]


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["pass"], "must_lead"),
        (["5"], "not_in_hand"),
        (["34"], "not_a_play"),
        (["QQ", "55"], "does_not_beat"),
        (["4", "77"], "does_not_beat"),
    ],
)
def test_a_refused_move_has_a_code_and_changes_nothing(moves, code):
    record = after(*moves[:-1], **NO_BIDDING)
    before = record.to_dict(), record.state
    with pytest.raises(IllegalMoveError) as refusal:
        record.play(moves[-1])
    assert refusal.value.code == code
    assert (record.to_dict(), record.state) == before


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(InputError, match="nothing to undo"):
        after().undo()


def test_deals_are_uniform():
    game = load_game("doudizhu")
    tables = [game.notation.write_state(game.deal(7, number)) for number in range(4000)]
    for rank in "38R":
        held = [
            sum(hand.count(rank) for hand in hands)
            for hands in zip(*(t["hands"] for t in tables), strict=True)
        ]
        held.append(sum(table["bottom"].count(rank) for table in tables))
        assert stats.chisquare(held, [sum(held) * size / 54 for size in (17, 17, 17, 3)]).pvalue > 0.001
    assert stats.chisquare(list(Counter(table["turn"] for table in tables).values())).pvalue > 0.001


def test_a_sampled_landlord_holds_the_bottom_cards_that_it_has_not_played():
    game, stream = load_game("doudizhu"), new_stream(0)
    view = game.read_position(OPENING).state
    for _ in range(200):
        hands = game.notation.write_state(game.sample(view, stream))["hands"]
        assert without("49R", hands[0]) == ""
        assert [len(hand) for hand in hands] == [18, 17, 17]
        assert ordered("".join(hands) + "55") == DECK


def test_worlds_are_listed_once_each_and_sampled_by_physical_card():
    game, stream = load_game("doudizhu"), new_stream(0)
    view = game.read_position(endgame(["K", "33", "45"], 0)).state
    listed = [game.notation.write_state(world)["hands"][1] for world in game.worlds(view, 4)]
    assert sorted(listed) == ["33", "34", "35", "45"]
    assert game.worlds(view, 3) is None
    drawn = Counter(game.notation.write_state(game.sample(view, stream))["hands"][1] for _ in range(3000))
    assert stats.chisquare([drawn[hand] for hand in sorted(listed)], [500, 1000, 1000, 500]).pvalue > 0.001


def test_the_move_buffer_holds_the_worst_hand():
    game = load_game("doudizhu", {"kickers": "any", "shuttle": True})
    assert (
        len(plays_of(game.rules, read_cards(game.rules, "hand", "3333444455556789TJQK")))
        == 877
        <= game.max_moves
    )
