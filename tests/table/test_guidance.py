"""What the player is told: notes and labels, bills, and drawn cards."""

from collections import Counter

import pytest

from paiju.games.catalog import load_game
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.text.reports import old_treasures
from paiju.games.past import as_past
from paiju.games.record import Record, first_state
from paiju.games.text.drawn import marked
from paiju.games.text.messages import CHINESE, _, listing, localised
from paiju.table.opening import new_game

from support import ruled_trail
from table_support import new_table, play_until, sitting_in


def guide_to(name, **fields):
    game = load_game(name)
    position = game.read_position(fields)
    return game.scenery.guide(position.state, position.seat, []), game.scenery.hand(
        position.state, position.seat
    )


def labelled(labels, hand):
    return [(card, label) for card, label in zip(hand, labels, strict=True) if label]


def test_a_pi_is_marked_and_said_to_bar_a_win():
    guide, hand = guide_to("mahjong-wuhan", hand="123789m456p23789s", indicator="9m")
    assert labelled(guide.labels, hand) == [("8m", "pi"), ("9m", "pi")]
    assert guide.notes[0].cards == ["8m", "9m"]


def test_the_tiles_that_allow_ready_are_marked_with_their_waits():
    guide, hand = guide_to("mahjong-qiqihar", hand="123456m789p23559s")
    assert labelled(guide.labels, hand) == [("9s", "ready")]
    assert [note.cards for note in guide.if_chosen["9s"]] == [["1s", "4s"]]


def test_a_complete_hand_under_the_minimum_is_told_why_it_cannot_win():
    guide, _hand = guide_to("mahjong-mcr", hand="123m567p345s11z", melds=["0:789m@3"], drawn="3s")
    assert "a win needs 8" in guide.notes[0].label
    assert [(note.label, note.cards) for note in guide.if_chosen["3s"]] == [
        ("Too small to win on", ["3s", "6s"])
    ]


def test_the_kitty_is_marked_and_eight_cards_are_asked_for():
    sitting = new_game({"game": "shengji", "seed": 1, "bots": ["rule"] * 3, "options": {"banker": 0}})
    while not (table := sitting.describe())["actions"] or table["actions"][0].move != "bury":
        sitting.step() if table["is_waiting"] else sitting.play("pass", True)
    game, start = first_state(Record("shengji", seed=1, options={"banker": 0}))
    kitty = [card for card, _label in labelled(table["guide"].labels, table["scene"].seats[0].hand)]
    assert sorted(kitty) == sorted(game.notation.write_state(start)["kitty"].split())
    assert table["actions"][0].needs == 8


def test_a_new_deal_a_new_treasure_and_the_sea_are_announced():
    game = load_game("doudizhu")
    state = start = game.deal(0, 0)
    for _seat in range(game.seats):
        state = game.after(state, game.notation.read_move(state, "pass"))
    assert (
        "dealt again"
        in game.scenery.guide(game.observe(state, 0), 0, [game.observe(start, 0)]).notes[0].label
    )
    rules = load_game("mahjong-qiqihar").rules
    for name, deal, find, word in [
        ("mahjong-qiqihar", 42, lambda state: old_treasures(rules, state), "treasure was changed"),
        ("mahjong-wuhan", 211, lambda state: state[at.SOURCE] == at.FROM_SEA, "The sea"),
    ]:
        assert word in sitting_in(name, deal, find).describe()["guide"].notes[0].label


def test_one_press_exchanges_all_the_chosen_tiles_or_none(server):
    key = new_table(server, "mahjong-two-player", 1)
    before = play_until(server, key, lambda table: True)
    hand = before["scene"]["seats"][0]["hand"]
    assert [action["leaves_cards"] for action in before["actions"]] == [False, True]
    assert "error" in server.ask(f"tables/{key}/move", move="exchange" + f" {hand[0]}" * 5, as_written=False)
    after = server.ask(f"tables/{key}/move", move=f"exchange {hand[0]} {hand[1]}", as_written=False)["table"]
    assert Counter(hand) - Counter(after["scene"]["seats"][0]["hand"]) == Counter(hand[:2])
    assert after["is_waiting"]
    assert server.ask(f"tables/{key}/undo")["table"]["scene"] == before["scene"]


@pytest.mark.parametrize(
    ("name", "deal", "line", "label"),
    [
        ("mahjong-qiqihar", 1, 2, "Treasure"),
        ("mahjong-qiqihar", 28, 2, "Big wind"),
        ("paoyao", 0, 3, "Points needed"),
        ("paoyao", 1, 3, "Points needed when first out"),
        ("paoyao", 47, 3, "Both partners are out."),
    ],
)
def test_a_bill_names_the_way_in_which_the_deal_was_won(name, deal, line, label):
    game = load_game(name)
    trail, end = ruled_trail(game, deal)
    assert game.scenery.scene(end, as_past(trail), 0, False).bill[line].label == label


@pytest.mark.parametrize(
    ("name", "text", "english", "chinese"),
    [
        ("doudizhu", "2B", marked(["2", "B"]), None),
        ("doudizhu-laizi", "68=66", f"{marked(['6', '8'])}={marked(['6', '6'])}", None),
        ("shengji", "TS B", marked(["TS", "B"]), None),
        ("mahjong-mcr", "ready 5p", f"ready {marked(['5p'])}", "听牌打五筒"),
    ],
)
def test_cards_in_a_message_are_marked_and_counts_are_not(name, text, english, chinese):
    game = load_game(name)
    message = game.scenery.drawn(_("Choose from: {moves}.", moves=listing([game.notation.say(text), "3"])))
    assert message == f"Choose from: {english}, 3."
    assert f"{chinese or english}、3" in localised(message, CHINESE)
