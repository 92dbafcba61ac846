"""Every game's scenes, against the referee's own states."""

from collections import Counter
from dataclasses import asdict

import pytest

from paiju.games.catalog import game_specs, load_game
from paiju.games.past import as_past
from paiju.games.scene import FACE_DOWN
from paiju.table.positions import picture

from support import ruled_trail

GAMES = [
    *((name, {}) for name in game_specs()),
    ("mahjong-two-player", {"lucky_swaps": True, "lucky_percent": 30}),
    ("mahjong-northeast", {"three_player": True}),
    ("shengji", {"banker": "declarer", "throw_penalty": "flat"}),
]


def scenes(game, trail, end, seat, open_hands=False):
    for turn, state in enumerate([*(state for state, _ in trail), end]):
        yield state, game.scenery.scene(state, as_past(trail[:turn]), seat, open_hands)


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_a_scene_shows_only_the_own_hand_and_counts_all_the_others(name, options):
    game = load_game(name, options)
    scenery, (trail, end) = game.scenery, ruled_trail(game, 0)
    for state, scene in scenes(game, trail, end, 1):
        hands = [scenery.hand(state, seat) for seat in range(game.seats)]
        assert [seat.hand for seat in scene.seats] == [None, hands[1], None, None][: game.seats]
        assert [seat.count for seat in scene.seats] == list(map(len, hands))
        assert sorted(scene.order) == list(range(game.seats))
        assert sorted(card for card, _ in scene.unseen) == sorted(scenery.palette())
        if state is not end:
            others = Counter(card for seat, hand in enumerate(hands) if seat != 1 for card in hand)
            assert not others - Counter(dict(scene.unseen))
        assert bool(scene.bill) == (state is end)


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_each_button_makes_a_legal_move_and_each_move_has_a_button(name, options):
    game = load_game(name, options)
    scenery = game.scenery
    for state, move in ruled_trail(game, 1)[0]:
        view = game.observe(state, game.to_act(state))
        actions, cards = scenery.actions(view), scenery.show(view, move).cards
        made = {game.notation.read_move(view, action.move) for action in actions if not action.takes}
        if move not in made:
            assert not Counter(cards) - Counter(scenery.hand(view, game.to_act(view)))
            texts = [" ".join([action.move, *cards]) for action in actions if action.takes >= len(cards)]
            assert any(move in readings_of(game, view, text) for text in texts)


def readings_of(game, view, text):
    try:
        return game.scenery.readings(view, game.notation.read_move(view, text))
    except ValueError:
        return []


@pytest.mark.parametrize("name", [name for name in game_specs() if name.startswith("mahjong")])
def test_every_tile_of_a_mahjong_scene_is_in_one_place(name):
    game = load_game(name)
    trail, end = ruled_trail(game, 2)
    for state, scene in list(scenes(game, trail, end, 0, True))[:-1]:
        facts = game.notation.write_state(state)
        for seat, shown in enumerate(scene.seats):
            apart = shown.play.cards if shown.play and shown.play.word in ("", "ready") else []
            is_on_offer = facts["decision"] == "claim"
            river = shown.discards + ([] if is_on_offer else apart)
            assert sorted(river) == sorted(tiles_in(facts["discards"][seat]))
            assert FACE_DOWN not in river


def tiles_in(text):
    ranks = ""
    for sign in text:
        yield from (rank + sign for rank in ranks if sign.isalpha())
        ranks = ranks + sign if sign.isdigit() else ""


@pytest.mark.parametrize("name", ["doudizhu", "doudizhu-happy", "doudizhu-4p", "doudizhu-laizi"])
def test_the_sums_of_a_dou_dizhu_bill_are_the_payoffs(name):
    game = load_game(name)
    for deal in range(10):
        trail, end = ruled_trail(game, deal)
        bill = game.scenery.scene(end, as_past(trail), 0, False).bill
        sums = [int(fact.value.split("= ")[-1]) for fact in bill if "pays" in fact.label]
        assert sum(sums) == max(map(abs, game.payoffs(end)))


@pytest.mark.parametrize("name", [name for name in game_specs() if name.startswith("mahjong")])
def test_the_shares_and_fees_of_a_mahjong_bill_are_the_winners_gain(name):
    game, wins = load_game(name, {"stake": 3}), 0
    for deal in range(10):
        trail, end = ruled_trail(game, deal)
        bill, winner = (
            game.scenery.scene(end, as_past(trail), 0, False).bill,
            game.notation.write_state(end).get("winner"),
        )
        if winner is None:
            continue
        due, wins = [], wins + 1
        for fact in bill:
            due = due[:-1] if fact.label == "After the cap" else due
            if fact.label.startswith(("Share", "After the cap", f"Kong fees of seat {winner}")):
                due.append(int(fact.value.split("= ")[-1]))
        assert sum(due) == game.payoffs(end)[winner]
    assert wins


def test_open_hands_show_concealed_kongs_and_a_puzzle_its_wall():
    hands = ["123m456p789s11123z", "1479m1479p147s45z", "258m258p4567z", "369m369p369s4567z"]
    fields = {"hands": hands, "melds": ["2:2222sc"], "wall": "1m1p1s2z"}
    game = load_game("mahjong-northeast")
    closed, opened = (
        game.scenery.scene(game.read_position(fields).state, as_past([]), 0, is_open)
        for is_open in (False, True)
    )
    assert closed.seats[2].melds == [[FACE_DOWN] * 4]
    assert opened.seats[2].melds == [[FACE_DOWN, "2s", "2s", FACE_DOWN]]
    assert opened.facts == closed.facts
    assert picture({"game": game.spec.name, "fields": fields})["scene"].facts[0].cards == [
        "1m",
        "1p",
        "1s",
        "2z",
    ]


def test_a_puzzle_shows_an_attacker_the_kitty():
    fields = {"hands": ["3S", "AS", "KS", "QS"], "trump": "H", "kitty": "KC TC", "turn": 1}
    assert picture({"game": "shengji", "fields": fields})["scene"].facts[-1].cards == ["KC", "TC"]


def test_the_card_flipped_from_the_kitty_is_shown_to_all():
    game = load_game("shengji", {"no_declare": "kitty_flip", "declare_timing": "after_deal"})
    state = game.deal(0, 0)
    for _ in range(game.seats):
        state = game.after(state, game.notation.read_move(state, "pass"))
    (card,) = game.scenery.scene(state, as_past([]), 1, False).facts[-1].cards
    assert card[-1] == game.notation.write_state(state)["trump"]


def test_a_new_deal_of_the_cards_clears_the_passes():
    game = load_game("doudizhu")
    state, trail = game.deal(0, 0), []
    for _ in range(game.seats):
        trail.append((state, game.notation.read_move(state, "pass")))
        state = game.after(*trail[-1])
    scene = game.scenery.scene(state, as_past(trail), 0, False)
    assert [seat.play for seat in scene.seats] == [None] * 3


def test_a_failed_throw_is_shown_as_what_was_led():
    game = load_game("shengji")
    trail, _ = ruled_trail(game, 0)
    turn = next(
        turn for turn, (state, _) in enumerate(trail) if game.scenery.actions(state)[0].move == "play"
    )
    state = trail[turn][0]
    leader = game.to_act(state)
    hand = game.scenery.hand(state, leader)
    suited = [card for card in hand if card[-1] == hand[-1][-1] and card[0] != "2"]
    throw = game.notation.read_move(state, " ".join(suited))
    scene = game.scenery.scene(game.after(state, throw), as_past([*trail[:turn], (state, throw)]), 1, False)
    play = scene.seats[leader].play
    assert len(play.cards) < len(suited)
    assert "fails" in play.remark


@pytest.mark.parametrize(
    ("game", "fields", "lying"),
    [
        ("doudizhu", {"hand": "3456778TJJQKKA22B", "history": ["55"]}, {0: ["5", "5"]}),
        ("doudizhu", {"hands": ["3455KK", "345522"], "last": "4", "turn": 1}, {0: ["4"]}),
        ("shengji", {"hands": ["3S", "AS 3D", "KS 4D", "QS 5D"], "trump": "H", "plays": ["5S"]}, {0: ["5S"]}),
        ("mahjong-mcr", {"hand": "123m456p23789s11z", "seat": 1, "last": "1z"}, {0: ["1z"]}),
    ],
)
def test_a_typed_position_has_its_picture(game, fields, lying):
    scene = asdict(picture({"game": game, "fields": fields})["scene"])
    assert {seat: each["play"]["cards"] for seat, each in enumerate(scene["seats"]) if each["play"]} == lying
