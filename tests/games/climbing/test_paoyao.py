import random
from collections import Counter

import numpy as np
import pytest

import paiju
from paiju import InputError, Match, Record
from paiju.games.catalog import load_game
from paiju.games.kernel import NOBODY
from paiju.games.record import current_position

from references import paoyao as reference
from references.paoyao import DECK, ORDERS, Table
from support import played_record

PLAY_RULES = [{}, {"threes": "low"}, {"threes": "low", "threes_in_runs": True, "longer_yao": False}]
DEAL_RULES = [
    {},
    {"lead_after_out": "next", "snow_limit": 60},
    {"snow": False},
    {"first_out_target": 40, "points_target": 70},
]


def moves(hand, last="", **options):
    return paiju.referee("paoyao", "moves", options=options, hand=hand, last=last)["moves"]


@pytest.mark.parametrize("options", PLAY_RULES, ids=str)
def test_plays_match_a_slow_classifier(options):
    rng, order = random.Random(1), ORDERS[options.get("threes", "high")]
    for number in range(12):
        ranks = ["4A3BR", "3456A", "JQKA23", "456789TJQKA23BR"][number % 4]
        hand = "".join(rng.sample([card for card in DECK if card in ranks], 14 if len(ranks) > 9 else 27))
        leads = moves(hand, **options)
        assert Counter(leads) == Counter(reference.plays(hand, **options))
        for last in rng.sample(leads, 6):
            rest = "".join(sorted((Counter(hand) - Counter(last)).elements(), key=order.index))
            assert Counter(moves(rest, last, **options)) == Counter(
                [*reference.plays(rest, last, **options), "pass"]
            )


@pytest.mark.parametrize("options", PLAY_RULES, ids=str)
def test_every_play_of_the_deck_beats_what_the_rules_say(options):
    game, plays = load_game("paoyao", options), moves(DECK, **options)
    # Singles, pairs, bombs of one rank, joker bombs, yaos; and runs and double runs.
    assert (
        len(plays)
        == 15 + 13 + 13 * 6 + 6 + 7 + 2 * (55 if options.get("threes_in_runs") else 45)
        <= game.max_moves
    )
    beats, rng = game.operations["beats"], random.Random(0)
    bombs = [play for play in plays if reference.reading(play, **options)[0] == "bomb"]
    for play, last in [
        rng.sample(among, 2) for among in (plays, bombs[-25:] + bombs[::13]) for _ in range(1200)
    ]:
        expected = reference.beats(reference.reading(play, **options), reference.reading(last, **options))
        assert beats({"play": play, "last": last})["beats"] == expected


@pytest.mark.parametrize("options", DEAL_RULES, ids=str)
def test_whole_deals_go_as_in_a_slow_referee(options):
    game, rng, stakes = load_game("paoyao", options), random.Random(2), set()
    for deal in range(40):
        state, timid = game.deal(0, deal), rng.choice([0, 0.5, 0.95])
        table = Table(tuple(game.notation.dealt_hands(state)), game.to_act(state))
        assert Counter("".join(table.hands)) == Counter(DECK)
        while game.to_act(state) != NOBODY:
            assert (table.turn, table.stake) == (game.to_act(state), None)
            legal = game.moves(state)
            move = legal[-1] if table.turn % 2 and table.trick and rng.random() < timid else rng.choice(legal)
            table, state = (
                reference.after(table, game.notation.write_move(state, move), **options),
                game.after(state, move),
            )
            facts = game.notation.write_state(state)
            assert (facts["hands"], facts["points"], facts["winning_team"]) == (
                [*table.hands],
                [*table.points],
                table.winner,
            )
        assert game.payoffs(state) == [
            table.stake if seat % 2 == table.winner else -table.stake for seat in range(4)
        ]
        stakes.add(table.stake)
    assert stakes == ({1, 2, 4} if options.get("snow", True) else {1})


def test_without_threes_each_seat_has_25_cards():
    hands = Record("paoyao", options={"threes": "removed"}).state["hands"]
    assert [len(hand) for hand in hands] == [25] * 4 and "3" not in "".join(hands)


@pytest.mark.parametrize(
    ("fields", "line", "payoff"),
    [
        ({"hands": ["4", "99", "5", "88"], "points": [90, 30]}, "4", 1),
        ({"hands": ["K", "99", "55", "88"], "points": [80, 30]}, "K pass pass pass", 1),
        ({"hands": ["K4", "99", "55", "88"], "points": [130, 40]}, "K pass pass pass", 1),
        ({"hands": ["4", "99", "5", "88"], "points": [0, 135]}, "4 pass 5", 1),
        ({"hands": ["4", "99", "5", "88"], "points": [90, 25]}, "4 pass 5", 2),
        ({"hands": ["4", "9T", "5", "88"], "points": [90, 20]}, "4 T pass pass", 1),
        ({"hands": ["4", "99", "5", "88"]}, "4 pass 5", 4),
    ],
)
def test_each_way_to_win_and_each_stake(fields, line, payoff):
    game = load_game("paoyao")
    state = game.read_open_position(fields).state
    for move in line.split():
        state = game.after(state, game.notation.read_move(state, move))
    assert (game.to_act(state), game.payoffs(state)[0]) == (NOBODY, payoff)


def test_a_typed_position_is_the_view_that_the_seat_had():
    game, record = load_game("paoyao"), played_record("paoyao", "rule", 2)
    history, leader, dealt = (
        [turn.move for turn in record.turns],
        record.turns[0].seat,
        record.to_dict()["start"]["hands"],
    )
    while history:
        record.undo(), history.pop()
        view, seat = current_position(record).hidden().state, record.to_act
        facts = game.notation.write_view(view)
        if len(history) % 5 == 0:
            assert np.array_equal(
                game.read_position({"hand": facts["hand"], "seat": seat, "history": history}).state, view
            )
            trail, own = game.reader.read_own_game(
                {
                    "hand": dealt[seat],
                    "seat": seat,
                    "leader": leader,
                    "history": [*history, record.legal_moves()[-1]],
                }
            )
            assert np.array_equal(trail[own[-1]][0], view)
        told = {key: facts[key] for key in ("hand", "counts", "last", "last_by", "points", "first_out")}
        told |= {"seat": seat, "leader": leader, "gone": [turn for turn in history if turn != "pass"]}
        assert np.array_equal(game.read_position(told).state, view)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hand": DECK[:26], "seat": 2, "history": "55"}, "26 cards, but seat 2"),
        ({"hands": ["4", "5", "6"]}, "give 4 hands"),
        ({"hands": ["-", "5", "6", "7"]}, "seat 0 is out"),
        ({"hands": ["4", "-", "6", "-"]}, "the game is over"),
        ({"hands": ["4", "-", "-", "7"]}, "which went first"),
        ({"hands": ["4", "5", "6", "7"], "first_out": 1}, "still holds cards"),
        ({"hands": ["4", "5", "6", "7"], "points": [100, 100]}, "hold 195 points"),
        ({"hands": ["4", "5", "6", "7"], "points": [12, 0]}, "come in fives"),
        ({"hands": ["4", "5", "6", "7"], "last": "K", "trick": 5}, "cannot hold 5 points"),
        ({"hands": ["4", "5", "6", "7"], "last": "44AA"}, "no combination"),
    ],
)
def test_a_position_that_cannot_be_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        load_game("paoyao").read_position(fields)


def test_a_match_has_its_number_of_deals_and_the_first_out_leads_the_next():
    endings = set()
    for seed in range(8):
        match = Match("paoyao", options={"match_deals": 2, "snow": False}, seed=seed)
        while not match.is_over:
            record = match.record if match.record.to_act is not None else match.next_deal()
            record.play(paiju.choose_move(record, strategy="rule"))
        first, second = match.records
        out, total = first.state["first_out"], first.payoffs[0] + second.payoffs[0]
        assert second.turns[0].seat == (first.turns[0].seat if out is None else out)
        assert (
            match.standing
            == Match.from_dict(match.to_dict()).standing
            == {"deals": 2, "totals": [total, -total]}
        )
        assert match.winner == (None if total == 0 else int(total < 0))
        with pytest.raises(paiju.IllegalMoveError, match="start a new one"):
            match.next_deal()
        endings.add(match.winner)
    assert None in endings and len(endings) > 1
