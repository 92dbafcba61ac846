"""Calling, robbing, doubling, and what the variants of Dou Dizhu deal, hide and pay."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import paiju
from paiju import InputError, Record
from paiju.games.catalog import load_game
from paiju.games.climbing.doudizhu.variants import VARIANTS
from paiju.games.record import current_position
from paiju.games.runtime.rng import new_stream

from references import doudizhu_variants as variant_reference
from references.doudizhu import DECK, ordered, without
from support import NO_BIDDING, OPENING, played_record

DEALS = {
    "doudizhu-happy": ([17] * 3, 3),
    "doudizhu-laizi": ([17] * 3, 3),
    "doudizhu-2p": ([20] * 2, 3),
    "doudizhu-4p": ([25] * 4, 8),
    "doudizhu-short": ([12] * 4, 4),
    "doudizhu-erdayi": ([18] * 3, 0),
}


def after(name, words, **options):
    """The record, and the seats of its turns counted from the first speaker."""
    record = Record(name, options=options, seed=3)
    first = record.to_act
    for word in words.split():
        record.play(word)
    return record, lambda seat: (seat - first) % len(record.state["hands"])


@pytest.mark.parametrize(
    ("name", "words", "speakers", "landlord", "stake"),
    [
        ("doudizhu", "call pass pass", [0, 1, 2], 0, 1),
        ("doudizhu", "pass pass 叫地主", [0, 1, 2], 2, 1),
        ("doudizhu", "call rob pass pass", [0, 1, 2, 0], 1, 2),
        ("doudizhu", "call 抢 rob rob", [0, 1, 2, 0], 0, 8),
        ("doudizhu", "不叫 call rob rob", [0, 1, 2, 1], 1, 4),
        ("doudizhu-4p", "pass call pass rob 不抢", [0, 1, 2, 3, 1], 3, 2),
        ("doudizhu-2p", "call rob rob", [0, 1, 0], 0, 4),
    ],
)
def test_each_rob_doubles_and_the_caller_has_the_last_word(name, words, speakers, landlord, stake):
    record, place = after(name, words, bidding="rob")
    assert [place(turn.seat) for turn in record.turns] == speakers
    assert (place(record.state["landlord"]), place(record.to_act), record.state["stake"]) == (
        landlord,
        landlord,
        stake,
    )


def test_the_first_call_ends_the_bidding():
    record, place = after("doudizhu", "pass call", bidding="call")
    assert (place(record.state["landlord"]), record.state["stake"], record.view["decision"]) == (1, 1, "play")


def test_the_landlord_may_redouble_only_after_a_double():
    assert after("doudizhu-happy", "pass pass", **NO_BIDDING)[0].view["decision"] == "play"
    record, _ = after("doudizhu-happy", "pass 加倍", **NO_BIDDING)
    assert (record.to_act, record.legal_moves()) == (0, ["pass", "redouble"])
    with pytest.raises(paiju.IllegalMoveError, match="may say redouble or pass"):
        record.play("rob")


@pytest.mark.parametrize("name", DEALS)
def test_cards_are_conserved_and_payment_follows_the_rules(name):
    variant, rng, (sizes, bottom) = name.partition("-")[2], random.Random(4), DEALS[name]
    deck, bombs = variant_reference.DECKS.get(variant, DECK), 0
    for deal in range(30):
        record = Record(name, options={"bidding": "rob", "all_pass": "first", "doubling": True}, deal=deal)
        start = record.state
        assert ([*map(len, start["hands"])], len(start.get("bottom", ""))) == (sizes, bottom)
        dealt = ordered("".join(start["hands"]) + start.get("bottom", ""))
        assert not without(dealt, deck)
        while record.to_act is not None:
            # Bombs come late in the list, and are rare in games of random moves.
            record.play(rng.choice(record.legal_moves()[-2 if deal % 2 else 0 :]))
        end, said = record.state, {(turn.seat, turn.move) for turn in record.turns}
        plays = [
            (turn.seat, *turn.move.partition("=")[::2]) for turn in record.turns if not turn.move.islower()
        ]
        assert ordered("".join([*end["hands"], *(cards.replace("+", "") for _, cards, _ in plays)])) == dealt
        landlord, factor = end["landlord"], 2 ** sum(turn.move == "rob" for turn in record.turns)
        for _, cards, meant in plays:
            if cards == ("BBRR" if variant == "4p" else "BR") or (
                len(cards) > 3 and len(set(meant or cards)) == 1
            ):
                factor, bombs = factor * (4 if variant == "laizi" and not meant else 2), bombs + 1
        won, by_landlord = plays[-1][0] == landlord, sum(seat == landlord for seat, _, _ in plays)
        factor *= (2 if by_landlord == len(plays) or (by_landlord == 1 and not won) else 1) * (
            1 if won else -1
        )
        doubled = 4 if (landlord, "redouble") in said else 2
        paid = [
            factor * (doubled if (seat, "double") in said else 1) * (seat != landlord)
            for seat in range(len(sizes))
        ]
        assert record.payoffs == [
            sum(paid) if seat == landlord else -paid[seat] for seat in range(len(sizes))
        ]
    assert bombs


def test_two_decks_are_dealt_uniformly():
    game = load_game("doudizhu-4p")
    tables = [game.notation.write_state(game.deal(7, number)) for number in range(3000)]
    for seat in (0, 3):
        for rank, copies in (("3", 8), ("2", 8), ("R", 2)):
            held = Counter(min(table["hands"][seat].count(rank), copies // 2) for table in tables)
            chances = stats.hypergeom(108, copies, 25).pmf(range(copies // 2))
            expected = 3000 * np.array([*chances, 1 - chances.sum()])
            assert stats.chisquare([held[count] for count in range(len(expected))], expected).pvalue > 0.001


def test_the_wild_rank_is_drawn_evenly_and_only_after_the_bidding():
    game = load_game("doudizhu-laizi", NO_BIDDING)
    wilds = Counter(game.notation.write_state(game.deal(1, number))["wild"] for number in range(1300))
    assert ordered(wilds) == "3456789TJQKA2" and stats.chisquare(list(wilds.values())).pvalue > 0.001
    game = load_game("doudizhu-laizi")
    hands = game.notation.dealt_hands(game.deal(0, 0))
    one, other = (game.deal(0, 0, game.reader.read_deal({"hands": hands, "wild": wild})) for wild in "3K")
    assert np.array_equal(game.observe(one, 0), game.observe(other, 0))
    assert game.notation.write_state(game.after(other, game.notation.read_move(other, "3")))["wild"] == "K"


def test_a_drawn_card_is_known_only_to_the_landlord_and_its_peasant():
    game, stream = load_game("doudizhu-erdayi"), new_stream(0)
    for deal in range(20):
        start = game.deal(0, deal)
        state, landlord = game.after(start, game.notation.read_move(start, "call")), game.to_act(start)
        drawn = [*map(without, game.notation.dealt_hands(start), game.notation.dealt_hands(state))]
        assert [len(cards) for cards in drawn] == [int(seat != landlord) for seat in range(3)]
        for seat in range(3):
            view = game.observe(state, seat)
            assert game.notation.write_view(view)["drawn"] == (drawn[seat] or ordered("".join(drawn)))
            assert not without(drawn[seat], game.notation.dealt_hands(game.sample(view, stream))[landlord])


def test_cards_set_aside_may_be_in_the_other_hand():
    game, stream = load_game("doudizhu-2p", NO_BIDDING), new_stream(0)
    state = game.deal(0, 0)
    others = {
        card
        for _ in range(100)
        for card in game.notation.dealt_hands(game.sample(game.observe(state, 0), stream))[1]
    }
    assert others == set(without(DECK, game.notation.dealt_hands(state)[0]))


def test_the_chance_of_a_bomb_counts_soft_ones():
    game = load_game("doudizhu-laizi")
    hands = {"5599": True, "5559": True, "9999": True, "559": False, "999B": False, "5555": True}
    worlds = np.array([game.read_position({"hands": ["3", hand], "wild": 9}).state for hand in hands])
    assert game.insights.holdings(worlds[0], 1, worlds)["bomb"].tolist() == list(hands.values())


@pytest.mark.parametrize("name", VARIANTS)
def test_a_forfeit_costs_more_than_most_lost_games(name):
    payoffs = [max(map(abs, played_record(name, "rule", deal).payoffs)) for deal in range(15)]
    assert load_game(name).scoring.forfeit > np.median(payoffs)


def notes_of(name, record, turns):
    """What the seat to act after that many turns could type, with the first speaker as seat 0."""
    start, moves = (
        Record(name, options=record.to_dict()["options"], deal=record.to_dict()["deal"]),
        record.turns,
    )
    first, dealt, seats = start.to_act, start.state, len(start.state["hands"])
    fields = {"bids": [], "doubles": [], "history": []}
    for turn in moves[:turns]:
        fields[{"bid": "bids", "double": "doubles", "play": "history"}[decision(start)]].append(turn.move)
        start.play(turn.move)
        if "landlord" in start.state and not {"bottom", "drawn"} & set(fields):
            seat = moves[turns].seat
            before, now = dealt["hands"][seat], start.state["hands"][seat]
            drawn = {"drawn": without(before, now) + without(now, before)}
            fields |= {"bottom": dealt["bottom"]} if "bottom" in dealt else drawn
            fields |= {"wild": start.state["wild"]} if "wild" in start.state else {}
    seat = (start.to_act - first) % seats
    return start, dealt["hands"][start.to_act], fields | {"seat": seat}, first


def decision(record):
    view = current_position(record).hidden()
    return view.game.notation.write_view(view.state)["decision"]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_typed_position_is_the_view_that_the_seat_had(name):
    options = {"bidding": "rob", "all_pass": "first", "doubling": True}
    game, record = load_game(name, options), played_record(name, "random", 1, options)
    for turns in (*range(12), *range(12, len(record.turns), 7)):
        played, dealt, fields, first = notes_of(name, record, turns)
        view = current_position(played).hidden().state
        expected = game.notation.write_view(view)
        expected["counts"] = expected["counts"][first:] + expected["counts"][:first]
        expected |= {
            key: (expected[key] - first) % game.seats
            for key in ("landlord", "last_by", "first_bidder")
            if expected[key] is not None
        }
        typed = game.read_position(fields | {"hand": expected["hand"]})
        assert game.notation.write_view(typed.state) == expected
        if fields["history"]:
            trail, own = game.reader.read_own_game(
                fields | {"hand": dealt, "history": [*fields["history"], record.turns[turns].move]}
            )
            assert np.array_equal(trail[own[-1]][0], typed.state)
            gone = without(
                "".join(variant_reference.DECKS.get(name[9:], DECK)), expected["hand"] + expected["unseen"]
            )
            told = {key: expected[key] for key in ("hand", "counts", "last", "last_by", "bombs")} | {
                "gone": gone
            }
            summed = game.notation.write_view(game.read_position(fields | told | {"history": []}).state)
            assert {
                key: summed[key] for key in expected if key not in ("bottom", "drawn")
            }.items() <= expected.items()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("doudizhu", {"bidding": "none", "all_pass": "first"}, "bidding=none has none"),
        ("doudizhu", {"hard_bomb_factor": 4}, "has no wild cards"),
        ("doudizhu-4p", {"kickers": "loose"}, "no single kickers"),
        ("doudizhu-4p", {"House-Types": "yes"}, "no kickers on a four"),
        ("doudizhu-4p", {"shuttle": True}, "only as a bomb"),
        ("paoyao", {"threes_in_runs": True}, "Set threes=low"),
        ("paoyao", {"snow": "off", "snow_limit": 40}, "snow is off"),
        ("paoyao", {"points_target": 80}, "could never count"),
        ("paoyao", {"points_target": 205}, "from 1 to 200"),
    ],
)
def test_options_that_contradict_are_refused_with_the_reason(name, options, message):
    with pytest.raises(InputError, match=message):
        load_game(name, options)


def test_an_option_may_repeat_what_the_game_fixes():
    assert (
        load_game("doudizhu-4p", {"kickers": "strict", "shuttle": "no"}).options
        == load_game("doudizhu-4p").options
    )


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("doudizhu-laizi", OPENING, "as in --wild 7"),
        ("doudizhu-laizi", OPENING | {"wild": "R"}, "one rank from 3 to 2"),
        ("doudizhu-laizi", {"hand": OPENING["hand"], "bids": [1], "wild": "7"}, "bidding is not over"),
        ("doudizhu", OPENING | {"doubles": "double pass"}, "set doubling=true"),
        ("doudizhu", {"hand": OPENING["hand"], "bids": "call"}, "set the option bidding"),
        ("doudizhu-happy", OPENING | {"doubles": "double"}, "stop before seat 2"),
        ("doudizhu-happy", OPENING | {"bids": "call pass pass double"}, "give the doubling as doubles"),
        ("doudizhu-happy", {"hands": ["3", "4"], "stake": 3}, "each rob doubles"),
        ("doudizhu-2p", {"hands": ["3", "4"], "stake": 2}, "a call is at stake 1"),
        (
            "doudizhu-erdayi",
            {"hand": OPENING["hand"], "history": "55", "drawn": "99"},
            "only the card that it lost",
        ),
        ("doudizhu-short", {"hands": ["3R", "4"]}, "without that rank"),
        ("doudizhu-4p", {"hands": ["333333333", "4"]}, "two decks have only 8"),
        ("doudizhu-2p", {"hands": ["3", "4", "5"]}, "give two hands"),
    ],
)
def test_a_position_that_does_not_fit_the_variant_is_refused(name, fields, message):
    with pytest.raises(InputError, match=message):
        load_game(name).read_position(fields)
