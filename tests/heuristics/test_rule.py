import random

import pytest

import paiju
from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import RULE, designs, read_strategy

from references.doudizhu import CHAIN, DECK, RANKS, straight_sets, without
from support import effort, is_legal, random_hands, variants


def rule(hands, strategy="rule", **fields):
    return paiju.choose_move("doudizhu", strategy=strategy, hands=hands, **fields)


MANY, LONG = "3456789TJQKA2B", "34678TJQKA2"


@pytest.mark.parametrize(
    ("hand", "lead"),
    [
        ("33344456", "33344456"),
        ("3456677889TJ", "345678"),
        ("34567999K", "34567"),
        ("35777888JJJK", "35777888"),
        ("3557799TTJJQQQ", "3QQQ"),
        ("3557799TTJJ", "99TTJJ"),
        ("44679", "44"),
        ("3333579", "5"),
    ],
)
def test_leads_follow_the_order_of_the_rules(hand, lead):
    assert rule([hand, without("456789TJQKKAAA222R", hand), "A2B"]) == lead


def test_the_lead_is_from_the_straights_that_leave_the_fewest_and_highest_cards():
    rng, with_straights = random.Random(7), 0
    for _ in range(300):
        hand, *others = random_hands(rng, [rng.randint(10, 20), 17, 17])
        sets = list(straight_sets(hand))
        if len(sets) == 1 or any(hand.count(rank) == 4 for rank in CHAIN):
            continue

        def merit(straights, hand=hand):
            left = without(hand, "".join(straights))
            return -len(left), sum(map(RANKS.index, left))

        best = max(map(merit, sets))
        assert rule([hand, *others]) in {
            straight for each in sets if merit(each) == best for straight in each
        }
        with_straights += 1
    assert with_straights > 100


def test_the_rocket_goes_out_with_its_kickers():
    assert rule(["35BR", "44", "66"], options={"house_types": True}) == "35BR"


def test_a_triple_is_split_only_in_danger():
    assert rule(["3457AAA", MANY, "6"], last="88", last_by=2) == "AA"
    assert rule(["3457AAA", MANY, "345679TJQK22"], last="88", last_by=2) == "pass"
    assert rule(["3457AAA", MANY, "345679TJQK22"], "rule:danger_cards=12", last="88", last_by=2) == "AA"


def test_a_follow_does_not_break_a_straight_or_a_pair():
    assert rule(["45678TTQ33", MANY, MANY[:-1]], last="5") == "Q"


def test_a_teammate_who_is_winning_the_trick_is_left_alone():
    assert rule([MANY, "357KKA2", "4689"], turn=1, last="5", last_by=2) == "pass"
    assert rule([MANY, "4689", "357KKA2"], turn=2, last="Q", last_by=1) == "pass"


def test_a_teammate_about_to_go_out_is_fed():
    assert rule([MANY, "3355678999", "K"], turn=1) == "3"


def test_the_peasant_before_the_landlord_blocks_high():
    assert rule([MANY, "3579JK", "468TQ"], turn=1, last="4") == "5"
    assert rule([MANY, "468TQ", "3579JK"], turn=2, last="4", last_by=0) == "J"
    assert rule(["Q", "468TQ", "3579JK"], turn=2, last="4", last_by=1) == "K"


def test_a_bomb_is_played_when_the_hand_can_then_go_out():
    others = ["6789TJQKAB", "6789TJQKA2"]
    assert rule(["33334", *others], last="22") == "3333"
    assert rule(["33334579JK", *others], last="22") == "pass"


def test_a_strong_hand_calls_robs_and_doubles():
    def say(hand, **fields):
        return paiju.choose_move("doudizhu-happy", strategy="rule", hand=hand, **fields)

    turns = [{}, {"bids": "call rob"}, {"bids": "call pass pass", "seat": 1}]
    assert [say("34567TTTKKAA222BR", **turn) for turn in turns] == ["call", "rob", "double"]
    assert [say("334556799TTJJQQK8", **turn) for turn in turns] == ["pass"] * 3
    assert say("34567TTTJJJKKAA222BR", doubles="double pass") == "redouble"
    assert say("3345567899TTJJQQKA22", doubles="double pass") == "pass"


@pytest.mark.parametrize(
    ("hands", "last", "move"),
    [
        (["3467KK9", LONG, LONG], "", "34679=34567"),
        (["3467KK9", LONG, LONG], "QQ", "KK"),
        (["357K9", LONG, LONG], "QQ", "pass"),
        (["357K9", LONG, "4"], "QQ", "9K=KK"),
        (["355599", LONG, LONG], "22", "5559=5555"),
    ],
)
def test_a_wild_is_spent_on_a_long_chain_in_danger_or_to_go_out(hands, last, move):
    assert paiju.choose_move("doudizhu-laizi", strategy="rule", hands=hands, last=last, wild=9) == move


def test_with_two_decks_a_bomb_is_played_whole():
    others = ["6789TJQKA"] * 3
    assert paiju.choose_move("doudizhu-4p", strategy="rule", hands=["333334", *others], last="22") == "33333"


@pytest.mark.parametrize(
    ("hands", "fields", "move"),
    [
        (["46689JQ2", LONG, LONG, LONG], {"last": "7"}, "8"),
        (["46668JQ", LONG, LONG, LONG], {"last": "3"}, "pass"),
        (["46668JQ", LONG, LONG, LONG], {"last": "3", "trick": 10}, "666"),
        (["46668JQ", LONG, LONG, LONG], {"last": "3", "trick": 10, "last_by": 2}, "pass"),
        (["46668JQ", LONG, LONG, "9"], {"last": "3"}, "666"),
        (["4567992", LONG, LONG, LONG], {}, "4567"),
        (["4567992", LONG, "JJ", LONG], {}, "99"),
        (["4992", "J", LONG, LONG], {}, "99"),
    ],
)
def test_paoyao_bombs_for_points_and_helps_its_partner(hands, fields, move):
    assert paiju.choose_move("paoyao", strategy="rule", hands=hands, **fields) == move


def test_bids_rise_with_hand_strength():
    def bid(hand, **fields):
        return paiju.choose_move("doudizhu", strategy=fields.pop("strategy", "rule"), hand=hand, **fields)

    assert bid("334556799TTJJQQK8") == "pass"
    assert bid("34567TTTKKAA222BR") == "3"
    assert bid("34567TTTKKAA222BR", strategy="rule:bid_3=20") == "2"
    assert bid("34567TTTKKAA222BR", strategy="rule:bid_3=20", bids=[2]) == "pass"


@pytest.mark.parametrize(("name", "options"), list(variants()), ids=str)
def test_every_move_is_legal_whatever_the_parameters(name, options):
    game, rng = load_game(name, options), random.Random(8)
    compiled = [design.name for design in designs(game).values() if design.policy >= RULE]
    for deal in range(effort(game, 40) // len(compiled)):
        default = read_strategy(game, compiled[deal % len(compiled)])
        extremes = {p.name: rng.choice([p.low, p.default, p.high]) for p in default.design.parameters}
        player = default.with_parameters(extremes) if deal % 2 else default
        state = game.deal(8, deal)
        while game.to_act(state) != NOBODY:
            move = player.choose(Position(game, state, face_up=True), new_stream(0))
            assert is_legal(game, state, move)
            state = game.after(state, move)


@pytest.mark.parametrize("options", [options for name, options in variants() if name == "doudizhu"], ids=str)
def test_leads_from_hands_full_of_triples_and_bombs_are_legal(options):
    game, rng = load_game("doudizhu", options), random.Random(9)
    player = read_strategy(game, "rule")
    for _ in range(150):
        low = rng.randrange(0, 32, 4)
        (hand,) = random_hands(rng, [rng.randint(1, 20)], DECK[low : low + 24] if low < 28 else DECK[-26:])
        others = random_hands(rng, [rng.randint(1, 4), rng.randint(1, 4)], without(DECK, hand))
        position = game.read_position({"hands": [hand, *others], "landlord": rng.randrange(3)})
        assert player.choose(position, new_stream(0)) in game.moves(position.state)
