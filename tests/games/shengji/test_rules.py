"""The referee against the slow reference, on seeded cases."""

import random
from collections import Counter

import pytest

import paiju
from paiju import Record
from paiju.games.catalog import load_game

from references.shengji import DECK, Table, choices, dense_deck, points, random_table, without
from support import SHENGJI_PLAY_OPTIONS


def ask(table, op, **fields):
    return paiju.referee("shengji", op, options=table.options, level=table.level, trump=table.trump, **fields)


def random_lead(rng, table, deck, most=8):
    """Mostly pairs."""
    suited = table.suited(deck, table.group(deck[0]))
    kinds = rng.sample(sorted(set(suited)), rng.randint(1, min(most // 2, len(set(suited)))))
    return [card for card in kinds for _ in range(min(rng.choice([1, 2, 2, 2]), suited.count(card)))]


@pytest.mark.parametrize("level_tractors", [True, False])
def test_leads_split_as_the_reference_splits_them(level_tractors):
    rng, shapes = random.Random(1), set()
    for _ in range(600):
        table = random_table(rng, level_tractors=level_tractors)
        lead = random_lead(rng, table, dense_deck(rng, table), most=16)
        assert ask(table, "shape", cards=lead)["units"] == table.shape(lead), (vars(table), lead)
        shapes.add(tuple(table.shape(lead)))
    assert {(4, 4), (6, 4), (4, 2, 1)} <= shapes


@pytest.mark.parametrize("options", [{}, {"tractor_follow": "partial"}, {"level_tractors": False}], ids=str)
def test_follows_are_judged_and_listed_as_by_the_reference(options):
    rng, reasons = random.Random(2), Counter()
    game = load_game("shengji", options)
    for _ in range(250):
        table = random_table(rng, **options)
        deck = dense_deck(rng, table, kinds=rng.choice([9, 12]))
        lead = random_lead(rng, table, deck, most=10)
        rest = without(deck, lead)
        suited = table.suited(rest, table.group(lead[0]))
        suited = suited[rng.randint(0, 6) :][: rng.choice([3, 10, 10])]
        hand = suited + rng.sample(
            without(rest, table.suited(rest, table.group(lead[0]))), max(2, len(lead) - len(suited))
        )
        for play in [*rng.choices(choices(hand, len(lead)), k=6), hand[:1], lead]:
            reason = ask(table, "follow", lead=lead, hand=hand, play=list(play)).get("reason")
            assert reason == table.follow_fault(lead, hand, play), (vars(table), lead, hand, play)
            reasons[reason] += 1

        fillers = without(DECK, hand + lead)
        gone = [fillers.pop() for _ in range(4 * (25 - len(hand)))]
        fields = {"level": table.level, "trump": table.trump, "gone": gone, "seat": 1}
        try:
            view = game.read_position({**fields, "hand": hand, "lead": lead}).state
        except paiju.InputError:
            continue  # A throw that the unseen cards would have spoiled.
        listed = sorted(sorted(game.notation.write_move(view, move).split()) for move in game.moves(view))
        assert listed == table.follows(lead, hand)
        reasons["listed"] += 1
    assert len(reasons) == 7 and min(reasons.values()) >= 10, reasons


@pytest.mark.parametrize("throw_check", ["by_unit", "lowest_card"])
def test_throws_stand_and_fail_as_in_the_reference(throw_check):
    rng, stood = random.Random(3), 0
    for _ in range(600):
        table = random_table(rng, throw_check=throw_check, throw_penalty="per_card")
        deck = dense_deck(rng, table)
        cards = random_lead(rng, table, deck, most=12)
        rest = rng.sample(without(deck, cards), rng.choice([3, 9, 24]))
        others = [rest[: len(rest) - 2], rest[-2:-1], rest[-1:]][:: rng.choice([1, -1])]
        answer, led = ask(table, "throw", cards=cards, others=others), table.throw(cards, others)
        assert (sorted(answer["led"]), answer["penalty"]) == (led, table.penalty(cards, led))
        stood += answer["stands"] and len(table.shape(cards)) > 1
    assert 30 < stood < 400


@pytest.mark.parametrize(
    "options",
    [{}, {"trump_pair_beats_any_two": False}, {"ruff_check": "pair_only"}, {"level_tractors": False}],
    ids=str,
)
def test_tricks_go_to_the_seat_that_the_reference_names(options):
    rng, winners = random.Random(4), Counter()
    for _ in range(800):
        table = random_table(rng, **options)
        deck = dense_deck(rng, table, kinds=12)
        plays = [random_lead(rng, table, deck)]
        for _ in range(3):
            rest = without(deck, [card for play in plays for card in play])
            pool = table.suited(rest, rng.choice(["trump", table.group(plays[0][0])]))
            pool = sorted(pool, key=table.order)[rng.randint(0, 6) :][: len(plays[0]) + rng.randint(0, 2)]
            plays.append(rng.sample(pool if len(pool) >= len(plays[0]) else rest, len(plays[0])))
        answer = ask(table, "winner", plays=plays)
        assert (answer["winner"], answer["points"]) == (table.winner(plays), sum(map(points, plays)))
        winners[answer["winner"], table.shape(plays[0])[0] > 2] += 1
    assert len(winners) == 8


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_whole_deals_score_as_in_the_reference(options):
    rng = random.Random(5)
    for deal in range(4):
        record = Record(
            "shengji", options={**options, "level": rng.choice("25TKA"), "banker": deal}, deal=deal
        )
        while record.view["decision"] != "play":
            record.play(rng.choice(record.legal_moves()))
        start = record.state
        table = Table(start["level"], start["trump"], **options)
        hands, kitty = [hand.split() for hand in start["hands"]], start["kitty"].split()
        assert sorted(kitty + [card for hand in hands for card in hand]) == sorted(DECK)
        leader, total = deal, 0
        while hands[0]:
            trick = []
            for seat in [(leader + steps) % 4 for steps in range(4)]:
                assert record.to_act == seat
                by_rule = rng.random() < 0.7
                move = (
                    paiju.choose_move(record, strategy="rule")
                    if by_rule
                    else rng.choice(record.legal_moves())
                )
                record.play(move)
                play = tried = move.split()
                if trick:
                    assert table.follow_fault(trick[0], hands[seat], play) is None
                else:
                    play = table.throw(tried, hands[:seat] + hands[seat + 1 :])
                    total += table.penalty(tried, play) * (-1 if (seat - deal) % 2 else 1)
                trick.append(play)
                hands[seat] = without(hands[seat], play)
            leader = (leader + table.winner(trick)) % 4
            bonus = 0 if hands[0] else points(kitty) * table.multiplier(trick[0])
            total += (sum(map(points, trick)) + bonus) * ((leader - deal) % 2)
        value = 1 + (total - 80) // 40 if total >= 80 else -3 if total <= 0 else -2 if total < 40 else -1
        assert record.state["points"] == total
        assert record.payoffs == [value if (seat - deal) % 2 else -value for seat in range(4)]


def test_every_lead_is_listed_whatever_the_other_hands_hold():
    rng, game = random.Random(6), load_game("shengji")
    for _ in range(40):
        table = random_table(rng)
        deck = dense_deck(rng, table)
        hands = [deck[seat::4][:10] for seat in range(4)]
        state = game.read_position({"level": table.level, "trump": table.trump, "hands": hands}).state
        listed = [sorted(game.notation.write_move(state, move).split()) for move in game.moves(state)]
        assert sorted(listed) == sorted(table.leads(hands[0]))
