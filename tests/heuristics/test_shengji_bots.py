import csv
import random
from statistics import fmean

import pytest

import paiju

from references.shengji import DECK, SUITS, dense_deck, random_table, without
from support import SHENGJI_PLAY_OPTIONS, shengji_ending


def choose(strategy, options=None, **fields):
    return sorted(paiju.choose_move("shengji", strategy=strategy, options=options, **fields).split())


def typed(strategy, values):
    return f"{strategy}:" + ",".join(f"{name}={value}" for name, value in values.items())


def test_baselines_declare_by_the_strength_of_a_suit():
    rng, declared = random.Random(1), 0
    for _ in range(300):
        level, hand = rng.choice("2KA"), rng.sample(DECK, rng.randint(3, 25))
        values = {"w_length": rng.choice([1, 1.5]), "declare_threshold": rng.choice([6, 8, 10, 20])}

        def strength(suit, level=level, hand=hand, values=values):
            ranks = [card[0] for card in hand if card[1:] == suit]
            honours = 2 * ranks.count("A") + ranks.count("K") + 3 * ranks.count(level)
            return values["w_length"] * len(ranks) + honours + 4 * (hand.count("B") + hand.count("R"))

        suit = max((suit for suit in SUITS if level + suit in hand), key=strength, default=None)
        strong = suit and strength(suit) >= values["declare_threshold"]
        expected = [level + suit] * hand.count(level + suit) if strong else ["pass"]
        assert choose(typed("always_beat", values), hand=hand, level=level) == expected
        declared += bool(strong)
    assert 50 < declared < 250


def test_baselines_bury_by_keep_values():
    rng = random.Random(2)
    for _ in range(300):
        table = random_table(rng)
        hand = rng.sample(rng.choice([DECK, dense_deck(rng, table, kinds=10)]), 33)
        names = "keep_top", "keep_trump", "keep_singleton", "keep_ace", "keep_other"
        keep = dict(
            zip(names, rng.choice([(100, 80, 5, 60, 30), rng.choices([10, 20, 30], k=5)]), strict=True)
        )
        values = keep | {
            "max_buried_trumps": rng.randint(0, 3),
            "keep_trump_pair": rng.choice(["true", "false"]),
        }

        def order(card, table=table, hand=hand, keep=keep):
            if table.group(card) == "trump":
                name = "keep_top" if card[0] in ("B", "R", table.level) else "keep_trump"
            elif len(table.suited(hand, card[1])) == 1:
                name = "keep_singleton"
            else:
                name = "keep_ace" if card[0] == "A" else "keep_other"
            return keep[name], *table.order(card)

        paired = sorted(
            (card for card in table.suited(hand, "trump") if hand.count(card) == 2), key=table.order
        )
        ranked = sorted(without(hand, paired[-1:] * 2 * (values["keep_trump_pair"] == "true")), key=order)
        buried, spare = ranked[:8], [card for card in ranked[8:] if table.group(card) != "trump"]
        while len(table.suited(buried, "trump")) > values["max_buried_trumps"] and spare:
            buried.remove(max(table.suited(buried, "trump"), key=table.order))
            buried.append(spare.pop(0))
        chosen = choose(typed("teammate_aware", values), hand=hand, level=table.level, trump=table.trump)
        assert chosen == sorted(buried)


@pytest.mark.parametrize(("lead_rule", "lead"), [("highest", "2D"), ("long_suit", "9D"), ("lowest", "3C")])
def test_baselines_lead_one_card(lead_rule, lead):
    hands = ["2D 2C AH AS 9D 4D KC 3C", *(f"{suit} 55667788" for suit in "SDC")]
    assert choose(f"always_beat:lead_rule={lead_rule}", hands=hands, trump="H") == [lead]


@pytest.mark.parametrize("options", SHENGJI_PLAY_OPTIONS, ids=str)
def test_baselines_follow_with_the_cheapest_play_that_does_the_job(options):
    rng, large_wins = random.Random(3), 0
    for _ in range(150):
        table = random_table(rng, **options)
        deck = sorted(
            dense_deck(rng, table),
            key=lambda card: rng.random() + 2 * (table.group(card) != "trump") * rng.random(),
        )
        hands, plays = [deck[start : start + 8] for start in (-9, 16, 8, 0)], []
        leads = [lead for lead in table.leads(hands[0]) if table.throw(lead, hands[1:]) == lead]
        plays.append(rng.choices(leads, [len(lead) ** 3 for lead in leads])[0])
        for seat in range(1, 4):
            hands[seat - 1] = without(hands[seat - 1], plays[-1])
            legal = sorted(table.follows(plays[0], hands[seat]), key=table.cost)
            wins = [play for play in legal if table.winner([*plays, play]) == seat]
            fields = {"level": table.level, "trump": table.trump, "hands": hands, "plays": plays}
            assert choose("always_beat", options, **fields) == (wins or legal)[0]
            partner_wins = table.winner(plays) == seat - 2
            assert (
                choose("teammate_aware", options, **fields) == (legal if partner_wins else wins or legal)[0]
            )
            large_wins += bool(wins) and len(plays[0]) > 2
            plays.append(rng.choice(legal))
    assert large_wins > 5


HAND = "R B 2H 2S AH KH 9H 6H 5H 4H AS AS KS QS QS 7S 3S TD 4D 3D JC 8C 7C 5C 3C"


def test_rule_throws_its_sure_winners():
    assert choose("rule", hand=HAND, trump="H") == ["AS", "AS", "KS", "QS", "QS"]


def test_rule_gives_points_to_a_winning_partner_and_none_to_a_rival():
    fields = {"hand": HAND, "trump": "H", "banker": 1}
    assert choose("rule", history=["9D", "AD", "6D"], **fields) == ["TD"]
    assert choose("rule", history=["AD", "9D", "6D"], **fields) == ["3D"]


def test_rule_buries_to_make_a_void():
    buried = choose("rule", hand=HAND.replace("TD", "9D") + " 6D 9S 8S 6S 4S 9C 6C 4C", trump="H")
    assert {"9D", "6D", "4D", "3D"} <= set(buried)


def test_rule_keeps_its_top_trump_for_a_rich_kitty():
    ending = shengji_ending(["R 3C", "5C 6H", "4C 7H", "6C 8H"], 0, kitty="KS KS KD KD TS TS TD TD")
    assert choose("rule", **ending) == ["3C"]


def test_rule_declares_its_long_suit():
    assert choose("rule", hand="2S 2H AH 9H 7H 4H 3H 5C") == ["2H"]
    assert choose("rule", hand="2S AH 9H 7H 4H 3H 5C") == ["pass"]


@pytest.mark.parametrize(
    ("weaker", "stronger"), [("always_beat", "teammate_aware"), ("teammate_aware", "rule")]
)
def test_each_bot_beats_the_one_before(weaker, stronger):
    event = paiju.tournament("shengji", [weaker, stronger], deals=2000, seed=11)
    assert event.standings[0].strategy == stronger and event.standings[0].win_rate_ci[0] > 0.5


def test_a_tournament_reports_the_bankers_side_and_the_points_of_its_rows(tmp_path):
    event = paiju.tournament(
        "shengji", ["rule", "always_beat"], options={"banker": 1}, deals=50, out=tmp_path
    )
    with (tmp_path / "games.csv").open() as file:
        rows = list(csv.DictReader(file))
    points = [int(row["points"]) for row in rows]
    assert [row["won_1"] == "1" for row in rows] == [total < 80 for total in points]
    assert event.first_side_win_rate == fmean(total < 80 for total in points)
    assert event.mean_points == pytest.approx(fmean(points))
