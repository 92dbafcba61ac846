"""Each trait against a slow way to the same number: the referee in each world, or the hand's text."""

import functools
import random
from collections import Counter

import numpy as np
import pytest
from mahjong.shanten import Shanten

import paiju
from paiju.games.catalog import load_game
from paiju.games.climbing.core import state as climbing
from paiju.games.climbing.core.cards import card, minus
from paiju.games.climbing.core.moves import is_bomb
from paiju.games.climbing.text.readings import plays_of
from paiju.games.guandan.core import shapes
from paiju.games.guandan.text.arranging import arranged
from paiju.games.guandan.text.cards import read_cards
from paiju.games.kernel import NOBODY, are_rivals
from paiju.games.mahjong.basics.tiles import count_of
from paiju.games.mahjong.core import state as mahjong
from paiju.games.mahjong.text.tiles import read_tile
from paiju.games.reasons import Evidence, Trait, contrast
from paiju.games.runtime.rng import new_stream
from paiju.games.shengji.core import state as shengji
from paiju.games.text.messages import CHINESE, localised

from references import guandan as guandan_reference
from support import NO_BIDDING, OPENING, endgame, played_record, ruled_trail

WORLDS, PASS = 5, (0, 0)


def check_traits(name, states, expected, options=None):
    """Returns the codes that were checked."""
    game, rng, checked = load_game(name, options), random.Random(0), set()
    for state in states(game):
        view = game.observe(state, game.to_act(state))
        worlds = np.array([state, *(game.sample(view, new_stream(seed)) for seed in range(WORLDS - 1))])
        legal = game.moves(view)
        moves = [legal[index] for index in rng.sample(range(len(legal)), min(len(legal), 3))]
        traits = game.insights.traits(view, moves, Evidence(worlds, np.ones(WORLDS)), {})
        for move, own in zip(moves, traits, strict=True):
            values = expected(game, worlds, move)
            assert {trait.code: trait.value for trait in own} == pytest.approx(
                {trait.code: float(values[trait.code]) for trait in own}
            )
            checked |= {trait.code for trait in own}
    return checked


def climbing_answers(game, world, move):
    seat, found = game.to_act(world), Counter()
    state = game.after(world, move)
    while game.to_act(state) != NOBODY and state[climbing.LAST_SHAPE]:
        other, is_rival = game.to_act(state), are_rivals(game.rules, world, seat, game.to_act(state))
        plays = [play for play in game.moves(state) if play != PASS]
        goes_out = any(game.after(state, play)[climbing.COUNT + other] == 0 for play in plays)
        if goes_out and not found["overtaken" if is_rival else "beaten"]:
            found["lets_rival_out" if is_rival else "lets_partner_out"] = True
        found["beaten" if is_rival else "overtaken"] |= bool(plays)
        state = game.after(state, PASS)
    return found


def most_bombs(game, hand, wild):
    bombs = (
        [cards for cards, shape in plays_of(game.rules, hand, wild=wild) if is_bomb(shape)] if hand else []
    )
    return max((1 + most_bombs(game, hand - cards, wild) for cards in bombs), default=0)


@pytest.mark.parametrize(
    ("name", "hand", "bombs"),
    [
        ("paoyao", "44555KKKA6", 3),
        ("doudizhu", "44555KKKA6", 0),
        ("doudizhu", "3333BR6", 2),
        ("doudizhu-4p", "BR6", 0),
    ],
)
def test_bombs_are_counted_by_the_games_own_rules(name, hand, bombs):
    game = load_game(name)
    state = game.read_open_position({"hands": [hand, "7", "8", "9"][: game.seats]}).state
    evidence, six = Evidence(np.array([state]), np.ones(1)), game.notation.read_move(state, "6")
    (traits,) = game.insights.traits(game.observe(state, 0), [six], evidence, {})
    assert {trait.code: trait.value for trait in traits}["bombs_left"] == bombs


def test_a_pi_is_a_reason_to_lay_it_out():
    moves = paiju.analyse("mahjong-wuhan", hand="123m456p5578s1z", melds="234s", indicator="1z").moves
    reason = next(move for move in moves if "1z" not in move.move).reasons[0]
    assert (reason.code, reason.value, reason.against, reason.against_value) == ("pi_left", 1, "kong 1z", 0)


def climbing_values(game, worlds, move):
    state, letters = worlds[0], game.rules.letters
    seat, wild = game.to_act(state), int(state[climbing.WILD])
    after = state if state[climbing.PHASE] == climbing.BIDDING else game.after(state, move)
    held = map(letters.index, game.notation.write_state(after)["hands"][seat])
    ranks = sorted(rank for rank in held if card(rank) != wild) or [0]
    plays = {cards for cards, _shape in plays_of(game.rules, int(state[climbing.HAND + seat]), wild=wild)}

    @functools.cache
    def fewest(hand):
        return hand and 1 + min(fewest(hand - cards) for cards in plays if not minus(cards, hand))

    high, count = sum(rank >= 11 for rank in ranks), fewest(int(after[climbing.HAND + seat]))
    if after is state:
        return {"high_cards_held": high, "plays_held": count}
    answers = [climbing_answers(game, world, move) for world in worlds]
    chances = {
        code: np.mean([each[code] for each in answers])
        for code in ("beaten", "lets_rival_out", "lets_partner_out")
    }
    yields = move == PASS and are_rivals(game.rules, state, seat, int(state[climbing.LAST_BY]))
    return chances | {
        "beaten": 1 if yields else chances["beaten"],
        "overtakes_partner": move != PASS,
        "plays_left": count,
        "bombs_left": most_bombs(game, int(after[climbing.HAND + seat]), wild),
        "high_cards_left": high,
        "low_cards_left": sum(rank < 7 for rank in ranks),
        "highest_left": ranks[-1],
        "lowest_left": ranks[0],
    }


@pytest.mark.parametrize("name", ["doudizhu", "doudizhu-laizi", "paoyao"])
def test_the_traits_of_a_climbing_game_are_true(name):
    def states(game):
        turns = (state for deal in range(6) for state, _move in ruled_trail(game, deal)[0])
        return [state for state in turns if state[climbing.COUNT + game.to_act(state)] <= 8]

    assert len(check_traits(name, states, climbing_values)) == 10


def test_the_traits_of_a_bid_are_true():
    checked = check_traits("doudizhu", lambda game: [game.deal(0, 0)], climbing_values)
    assert checked == {"high_cards_held", "plays_held"}


def takes_trick(game, world, move):
    state = game.after(world, move)
    while state[shengji.PLAYS_MADE]:
        state = max(
            (game.after(state, each) for each in game.moves(state)),
            key=lambda after: after[shengji.WINNING_KEY],
        )
    return (state[shengji.WINNER] - game.to_act(world)) % 2 == 0


def shengji_values(game, worlds, move):
    state = worlds[0]
    view = game.observe(state, game.to_act(state))
    facts, played = game.insights.facts(view, False), Counter(game.notation.write_move(view, move).split())
    left = Counter(facts["hand"].split()) - played

    table, seat = game.notation.write_state(state), game.to_act(state)
    hands = [hand for other, hand in enumerate(table["hands"]) if other != seat]
    hidden = " ".join([*hands, "" if seat == state[shengji.BANKER] else table["kitty"]])

    def place(card):
        """Its suit, or "trump", and its height there. The level is 2."""
        if len(card) == 1 or card[0] == "2":
            return "trump", {"B": 22, "R": 23}.get(card, 20 + (card[-1] == facts["trump"]))
        return "trump" if card[1] == facts["trump"] else card[1], "3456789TJQKA".index(card[0])

    unseen, held = [*map(place, hidden.split())], [*map(place, left.elements())]
    points = sum({"5": 5, "T": 10, "K": 10}.get(card[0], 0) for card in played.elements())
    values = {
        "points_added": points,
        "points_buried": points,
        "top_cards_left": sum(
            not any(suit == other and higher > height for other, higher in unseen) for suit, height in held
        ),
        "pairs_left": sum(copies == 2 for copies in left.values()),
        "trumps_left": sum(suit == "trump" for suit, _height in held),
        "voids": len(set("CDHS") - {facts["trump"]} - {suit for suit, _height in held}),
    }
    if state[shengji.PHASE] == shengji.PLAYING:
        values["takes_trick"] = np.mean([takes_trick(game, world, move) for world in worlds])
        values["throw_stands"] = np.mean([not game.notation.remark(world, move) for world in worlds])
    return values


def test_the_traits_of_shengji_are_true():
    def states(game):
        turns = [state for deal in range(3) for state, _move in ruled_trail(game, deal)[0]]
        is_late = [state[shengji.PHASE] == shengji.PLAYING and state[shengji.COUNT] <= 9 for state in turns]
        return [
            state
            for state, late in zip(turns, is_late, strict=True)
            if late or state[shengji.PHASE] == shengji.BURYING
        ]

    assert len(check_traits("shengji", states, shengji_values)) == 8


def deals_in(game, world, move):
    state = game.after(world, move)
    while state[mahjong.PHASE] == mahjong.CLAIMING and state[mahjong.GIVER] == game.to_act(world):
        if game.notation.write_move(state, game.moves(state)[0]) == "win":
            return True
        state = game.after(state, PASS)
    return False


def counts_of(text):
    counts, ranks = [0] * 34, []
    for letter in text:
        ranks, done = ([*ranks, letter], ()) if letter.isdigit() else ([], ranks)
        for rank in done:
            counts[read_tile("tile", rank + letter)] += 1
    return counts


def shanten_of(counts):
    best = Shanten.calculate_shanten_for_regular_hand(counts)
    return min(best, 6 - sum(count // 2 for count in counts)) if sum(counts) >= 13 else best


def mahjong_values(game, worlds, move):
    state, seat = worlds[0], game.to_act(worlds[0])
    text, facts = game.notation.write_move(state, move), game.insights.facts(game.observe(state, seat), False)
    counts, word = counts_of(facts["hand"]), text.split()[0]
    values = {
        "wins": text == "win",
        "concealed": text == "pass",
        "deals_in": np.mean([deals_in(game, world, move) for world in worlds]),
    }
    if word in ("chow", "pung"):
        counts[state[mahjong.TILE]] += 1
    if word not in ("pass", "win", "kong"):
        counts = (np.array(counts) - counts_of(text.split()[-1])).tolist()
    shanten = shanten_of(counts) if word not in ("win", "kong") else 0
    unseen = [count_of(mahjong.unseen_by(game.rules, state, seat), kind) for kind in range(34)]

    def live(rest):
        drawn = ([count + (kind == tile) for kind, count in enumerate(rest)] for tile in range(34))
        return sum(
            copies
            for copies, hand in zip(unseen, drawn, strict=True)
            if copies and shanten_of(hand) < shanten
        )

    rests = (
        [counts]
        if sum(counts) % 3 == 1
        else [
            [count - (kind == tile) for kind, count in enumerate(counts)]
            for tile in range(34)
            if counts[tile]
        ]
    )
    outs = (
        max(live(rest) for rest in rests if shanten_of(rest) == shanten) if word not in ("win", "kong") else 0
    )
    paid = [
        row["self_drawn"]
        for row in facts["wait_values"]
        if row["live"] and row.get("discard", "pass") == text.split()[-1]
    ]
    return values | {
        "shanten": shanten,
        "live_tiles": outs,
        "winning_tiles": outs * (word in ("ready", "pass", "chow", "pung")),
        "best_gain": max(paid, default=None),
    }


def test_the_traits_of_mahjong_are_true():
    def expected(game, worlds, move):
        values = mahjong_values(game, worlds, move)
        if values["best_gain"] is None and values["shanten"] == 0 and not values["wins"]:
            values["best_gain"] = gain_after_claim(game, worlds[0], move)
        return values

    def gain_after_claim(game, state, move):
        """The claim is made at the table, if no other seat has a better one."""
        seat, state = game.to_act(state), game.after(state, move)
        while state[mahjong.PHASE] == mahjong.CLAIMING:
            state = game.after(state, PASS)
        facts = game.insights.facts(game.observe(state, seat), False) if game.to_act(state) == seat else None
        rows = (
            [row for row in facts["wait_values"] if row["discard"] == facts["by_discard"][0]["discard"]]
            if facts
            else []
        )
        return max((row["self_drawn"] for row in rows if row["live"]), default=None)

    def states(game):
        return [
            state
            for deal in range(3)
            for state, _move in ruled_trail(game, deal)[0][-24:]
            if len(game.moves(state)) > 1
        ]

    assert check_traits("mahjong-qiqihar", states, expected) >= {
        "deals_in",
        "shanten",
        "live_tiles",
        "winning_tiles",
        "best_gain",
        "wins",
    }


def test_a_bare_mahjong_hand_is_told_its_distance_from_a_legal_win():
    analysis = paiju.analyse("mahjong-mcr", hand="123m456p234679s44z")
    lacks = {row["discard"]: row["lack"] for row in analysis.outlook["by_discard"]}
    told = [
        (move.move, reason)
        for move in analysis.moves
        for reason in move.reasons
        if reason.code == "from_legal_win"
    ]
    assert told and all(
        (lacks[move], lacks[reason.against]) == (reason.value, reason.against_value) for move, reason in told
    )


def test_a_fact_is_told_only_where_it_agrees_with_the_order_of_the_moves():
    good, bad = (
        [Trait("a", merit, merit, f"a{merit}"), Trait("b", 0, -merit, "b"), Trait("c", 0, merit / 9, "c")]
        for merit in (2, 1)
    )
    assert [reason.text for reason in contrast(good, bad, "x", is_better=True)] == ["a2, while a1."]
    assert [reason.text for reason in contrast(bad, good, "y", is_better=False)] == ["a1, while a2."]


def test_analyse_says_what_a_move_breaks_in_both_languages():
    analysis = paiju.analyse("doudizhu", nodes=200_000, jobs=1, play="77", **OPENING)
    (reason,) = [
        reason
        for move in analysis.moves
        if move.move == "77"
        for reason in move.reasons
        if reason.code == "plays_left"
    ]
    assert reason.text.startswith("77 breaks your 345678 and leaves") and reason.value > reason.against_value
    assert "拆" in localised(reason.text, CHINESE)


def test_a_proof_is_the_first_reason():
    best, worse = paiju.analyse("doudizhu", nodes=50_000, jobs=1, **endgame(["3A", "K", "Q"], 0)).moves
    assert [(move.reasons[0].code, move.reasons[0].value) for move in (best, worse)] == [
        ("proof", 1),
        ("proof", -1),
    ]


def test_a_review_row_has_the_hand_the_play_faced_and_reasons_only_for_a_marked_move():
    record = played_record("doudizhu", "random", 2, NO_BIDDING)
    review, replayed = (
        paiju.review(record, nodes=30_000, jobs=1),
        paiju.Record("doudizhu", options=NO_BIDDING, deal=2),
    )
    for decision in review.decisions:
        for turn in record.turns[len(replayed.turns) : decision.turn]:
            replayed.play(turn.move)
        assert (decision.hand, decision.faced) == (replayed.view["hand"], replayed.view["last"])
        assert decision.verdict or not decision.reasons
    assert any(decision.reasons for decision in review.decisions)
    assert review.accuracy == pytest.approx(
        np.mean([100 * 0.5 ** (each.loss / 0.06) for each in review.decisions])
    )


def guandan_values(game, worlds, move):
    state, seat = worlds[0], game.to_act(worlds[0])
    facts, played = (
        game.insights.facts(state, True),
        game.notation.write_move(state, move).partition("=")[0].split(),
    )
    left, level = list((Counter(facts["hand"].split()) - Counter(played)).elements()), facts["level"]
    order = guandan_reference.RANKS.replace(level, "") + level + "BR"
    ranks = sorted(order.index(name[0]) for name in left) or [0]

    def most_bombs(cards):
        plays = guandan_reference.plays(cards, level, {})
        bombs = {part for part, reading in plays if reading.partition(":")[0] in guandan_reference.BOMBS}
        return max(
            (1 + most_bombs(list((Counter(cards) - Counter(part)).elements())) for part in bombs), default=0
        )

    answers = [climbing_answers(game, world, move) for world in worlds] if left else []
    yields = move == PASS and are_rivals(game.rules, state, seat, int(state[climbing.LAST_BY]))
    chances = {
        code: np.mean([each[code] for each in answers])
        for code in ("beaten", "lets_rival_out", "lets_partner_out")
        if answers
    }
    return chances | {
        "beaten": 1 if yields else chances.get("beaten"),
        "overtakes_partner": move != PASS,
        "plays_left": ordinary_plays(game, left, level),
        "bombs_left": most_bombs(left),
        "wilds_left": left.count(level + "H"),
        "high_cards_left": sum(rank >= 11 for rank in ranks),
        "low_cards_left": sum(rank < 7 for rank in ranks),
        "highest_left": ranks[-1],
        "lowest_left": ranks[0],
    }


def ordinary_plays(game, cards, level):
    """Those of the arrangement that `analyse` would show."""
    plays = arranged(game.rules, read_cards("hand", cards), guandan_reference.RANKS.index(level))
    return sum(not shapes.is_bomb(shapes.shape_of(play)) for play in plays)


def test_the_traits_of_guandan_are_true():
    def states(game):
        turns = (state for deal in range(3) for state, _move in ruled_trail(game, deal)[0])
        return [state for state in turns if state[climbing.COUNT + game.to_act(state)] <= 8]

    assert len(check_traits("guandan", states, guandan_values, {"level": "random"})) == 11
