"""Positions and notes of Guandan, and the worlds that fit them."""

from collections import Counter

import pytest

import paiju
from paiju import InputError
from paiju.games.catalog import load_game
from paiju.games.runtime.rng import new_stream
from paiju.games.two_decks.names import PALETTE

from support import played_record

GAME = load_game("guandan")
HAND = "2C 2D 3S 3D 4C 5C 5H 6C 6D 8C 9S 9D 9H 9C TS JD JH QS QS QD KH AS AD 7S 7H B R"
OPENING = {"hand": HAND, "level": "7"}
TRIBUTE = {"tribute": "0123", "paid": "KS", "returned": "4D"}


def view_of(**fields):
    return GAME.read_position(OPENING | fields).state


def ending(hands, seat=0):
    gone = Counter(PALETTE * 2) - Counter(" ".join(hands).split())
    return {
        "hand": hands[seat],
        "seat": seat,
        "gone": " ".join(gone.elements()),
        "counts": [len(hand.split()) for hand in hands],
    }


def hands_in(world):
    return GAME.notation.write_state(world)["hands"]


@pytest.mark.parametrize(
    "history",
    [
        ["4S 4D", "pass", "8S 8D"],
        "4S 4D, pass, 8S 8D",
        ["4S", "4D,", "pass,", "8S", "8D"],
        "0:4S 4D 2:8S 8D",
        "4S 4D pass 8S 8D",
        "黑桃4 方块4；过；♠8♦8",
        [{"seat": 0, "move": "4S 4D"}, {"seat": 1, "move": "不要"}, {"seat": 2, "move": "8S 8D"}],
    ],
)
def test_a_history_may_be_typed_in_many_ways(history):
    assert (
        view_of(history=history)
        == view_of(history=["4S 4D", "pass", "8S 8D"], seat=3, counts=[25, 27, 25, 27])
    ).all()


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("44 KK", ["44", "KK"]),
        ("对4 对8", ["44", "88"]),
        ("4炸 8炸", ["4444", "8888"]),
        ("444 88", ["44488"]),
        ("888 7", ["8887"]),
    ],
)
def test_the_words_of_a_history_are_turns_unless_they_make_one_play(text, turns):
    assert (view_of(history=text) == view_of(history=turns)).all()


def test_cards_without_suits_leave_alone_those_that_are_held_or_named_later():
    facts = GAME.read_position(
        OPENING | {"history": ["三个4带对8", "pass", "pass", "pass", "4S 4S", "JJ"]}
    ).facts()
    assert facts["counts"] == [20, 25, 27, 27]
    fours = [card for card in facts["unseen"].split() if card[0] == "4"]
    assert len(fours) == 2 and "4S" not in fours and fours.count("4C") < 2


def test_a_straight_without_suits_is_no_flush_unless_it_is_called_one():
    def kind(*history):
        last = GAME.read_position(OPENING | {"history": history}).facts()["last"]
        return paiju.referee("guandan", "readings", level="7", cards=last)["readings"]

    assert kind("34567") == ["straight:3"]
    assert kind("同花顺34567") == kind("KKKK", "同花顺34567") == ["straight_flush:3"]


def test_the_leader_follows_from_the_seat():
    assert GAME.notation.write_view(view_of(history=["44"], seat=3))["leader"] == 2


def test_a_summary_may_have_the_last_play_among_the_cards_gone_or_not():
    summary = {"counts": [23, 27, 27, 27], "seat": 1, "last": "8S 8D"}
    assert (view_of(gone="4S 4D", **summary) == view_of(gone="4S 4D 8S 8D", **summary)).all()
    assert GAME.read_position(OPENING | summary | {"gone": "4488", "last": "88"}).facts()["counts"] == [
        23,
        27,
        27,
        27,
    ]


def test_worlds_keep_to_what_the_tribute_showed():
    view, stream = view_of(**TRIBUTE, history=["3C", "pass"], seat=1), new_stream(0)
    hands = [hands_in(GAME.sample(view, stream)) for _ in range(200)]
    assert all("KS" in each[0] and "4D" in each[3] for each in hands)
    assert {card for each in hands for card in each[3].split() if card[0] in "A7BR"} == {"7H"}


def test_no_world_lets_the_payers_resist_once_tribute_is_being_paid():
    view, stream = view_of(tribute="0213", seat=3), new_stream(0)
    assert not any("R" in hands_in(GAME.sample(view, stream))[1] for _ in range(100))


def test_the_listed_worlds_are_those_that_are_sampled():
    view, stream = GAME.read_position(ending(["3S", "4S 4S", "5D 6D", "R"])).state, new_stream(0)
    listed = [tuple(hands_in(world)) for world in GAME.worlds(view, 100)]
    assert len(listed) == 18 and set(listed) == {
        tuple(hands_in(GAME.sample(view, stream))) for _ in range(500)
    }
    assert GAME.worlds(view, 17) is None


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hand": "33445"}, "a rank and a suit"),
        ({"hand": "3S 4S"}, "must hold 27"),
        ({"level": "1"}, "rank from 2 to A"),
        ({"history": ["QS"]}, "QS comes 3 times"),
        ({"history": ["99999"]}, "there can be only 4"),
        ({"history": ["44", "3"]}, "turn 2 of the history"),
        ({"history": ["44"], "leader": 0, "seat": 2}, "turn of seat 1"),
        ({"history": ["44"], "counts": [27, 25, 27, 27]}, "counts does not agree"),
        ({"history": ["44"], "last": "88"}, "last does not agree"),
        ({"history": ["56789", "34567"]}, "give its suit"),
        ({"tribute": "0123", "paid": "A"}, "a rank and a suit"),
        ({"tribute": "0113"}, "as in 0213"),
        ({"paid": "AS"}, "does not fit the tribute"),
        ({"tribute": "0123", "history": ["44"]}, "not complete"),
        ({"tribute": "0213", "returned": "0:4D"}, "not complete"),
        ({"tribute": "0123", "paid": "7H"}, "never paid"),
        ({"tribute": "0123", "resisted": [1]}, "owed tribute"),
        ({"tribute": "0123", "resisted": [3], "seat": 0}, "R comes 3 times"),
        (TRIBUTE | {"history": ["AC"]}, "seat 3 cannot hold AC"),
        (TRIBUTE | {"history": ["3C"]}, "you hold KS"),
        (TRIBUTE | {"paid": "3C", "history": ["2S", "pass"]}, "cannot make up the hand of seat 3"),
    ],
)
def test_a_position_that_cannot_be_is_refused(fields, words):
    with pytest.raises(InputError, match=words):
        view_of(**fields)


@pytest.mark.parametrize("options", [{"tribute": "0213"}, {"tribute": "0132", "level": "K"}, {}])
def test_notes_give_the_views_of_the_record(options):
    record = played_record("guandan", "rule", 2, options)
    game, end, dealt = (
        load_game("guandan"),
        record.state,
        paiju.Record("guandan", options=options, deal=2).state,
    )
    plays = record.turns[len(end["paid"]) + len(end["returned"]) :]
    for seat in range(4):
        notes = {name: end[name] for name in ("level", "tribute", "paid", "returned", "resisted")}
        notes |= {
            "hand": dealt["hands"][seat],
            "seat": seat,
            "history": [f"{turn.seat}:{turn.move}" for turn in plays],
        }
        trail, own = game.reader.read_own_game(notes)
        replayed = paiju.Record("guandan", options=options, deal=2)
        for number, turn in enumerate(record.turns):
            if number in own:
                noted = game.notation.write_view(trail[number][0])
                assert all(
                    replayed.view[name] == noted[name] for name in noted.keys() - {"history", "tribute"}
                )
            replayed.play(turn.move)
        assert len(own) == sum(turn.seat == seat for turn in record.turns)


def test_notes_with_all_hands_become_a_record(tmp_path):
    options = {"tribute": "0123", "level": "5"}
    record, dealt = (
        played_record("guandan", "rule", 2, options),
        paiju.Record("guandan", options=options, deal=2).state,
    )
    end = record.state
    lines = ["掼蛋", "级牌：5", "进贡：0123", f"贡牌：{end['paid'][0]}", f"还贡牌：{end['returned'][0]}"]
    lines += [f"{seat}号手牌：{hand}" for seat, hand in enumerate(dealt["hands"])]
    lines += [f"{turn.seat}：{turn.move}" for turn in record.turns[2:] if turn.move != "pass"]
    (tmp_path / "notes.txt").write_text("\n".join(lines), "utf-8")
    (path,) = paiju.import_games(tmp_path / "notes.txt", out=tmp_path / "out").records
    assert paiju.Record.load(path).turns == record.turns


@pytest.mark.parametrize("leader", [1, 3])
def test_notes_keep_the_lot_between_two_equal_tributes(tmp_path, leader):
    options = {"tribute": "0213", "equal_tribute": "random"}

    def is_wanted(deal):
        record = paiju.Record("guandan", options=options, deal=deal)
        for _ in range(4):
            record.play(record.legal_moves()[0])
        paid = [card.partition(":")[2][0] for card in record.state["paid"]]
        return len(paid) == 2 and paid[0] == paid[1] and record.to_act == leader

    deal = next(filter(is_wanted, range(99)))
    record = played_record("guandan", "rule", deal, options)
    end, dealt = record.state, paiju.Record("guandan", options=options, deal=deal).state
    lines = ["guandan", "rules: equal_tribute=random", "tribute: 0213", f"leader: {leader}"]
    lines += [f"{name}: {' '.join(end[name])}" for name in ("paid", "returned")]
    lines += [f"{seat}号手牌：{hand}" for seat, hand in enumerate(dealt["hands"])]
    lines += [f"{turn.seat}: {turn.move}" for turn in record.turns[4:]]
    (tmp_path / "notes.txt").write_text("\n".join(lines), "utf-8")
    (path,) = paiju.import_games(tmp_path / "notes.txt", out=tmp_path / "out").records
    assert paiju.Record.load(path).turns == record.turns


def without_suits(move, level):
    cards, _sign, reading = move.partition("=")
    ranks = "".join("配" if card == level + "H" else card[0] for card in cards.split())
    if move == "pass" or len(ranks) != 5:
        return move if move == "pass" else ranks + (f"={reading}" if reading else "")
    reading = reading or paiju.referee("guandan", "readings", level=level, cards=cards)["readings"][0]
    return ("同花顺" if reading.startswith("straight_flush") else "") + f"{ranks}={reading}"


@pytest.mark.parametrize("deal", range(4))
def test_a_real_game_reads_without_its_suits_and_its_passes(deal):
    options = {"level": "random", "tribute": "random" if deal % 2 else "none"}
    record, dealt = (
        played_record("guandan", "rule", deal, options),
        paiju.Record("guandan", options=options, deal=deal).state,
    )
    record.undo()
    view = record.view
    fields = {name: view[name] for name in ("level", "tribute", "paid", "returned", "resisted")}

    def history(with_suits):
        plays = [(turn["seat"], turn["move"]) for turn in view["history"] if turn["move"] != "pass"]
        return [
            f"{seat}:{move if seat == with_suits else without_suits(move, view['level'])}"
            for seat, move in plays
        ]

    position = GAME.read_position(
        fields | {"hand": view["hand"], "seat": view["seat"], "history": history(None)}
    )
    assert position.facts()["counts"] == view["counts"]
    for seat, with_suits in ((0, None), (1, 1), (2, 2), (3, None)):
        trail, _own = GAME.reader.read_own_game(
            fields | {"hand": dealt["hands"][seat], "seat": seat, "history": history(with_suits)}
        )
        assert len(trail) > len(history(None))


def test_a_partners_lead_needs_no_passes_before_it():
    out = ["0:33333", "0:444444", "0:555555", "0:666666", "0:8888"]
    assert (view_of(history=[*out, "2:T"]) == view_of(history=[*out, "pass", "pass", "pass", "T"])).all()


def test_the_bombs_that_a_seat_holds_count_its_wilds():
    hands = ["3S", "9S 9S 9D 7H", "KS KS KD KD KC 7H", "4C 5C 6C 7C 8C"]
    position = GAME.read_position({"level": "7", "hands": hands})
    held = [GAME.insights.holdings(position.hidden().state, seat, position.state[None]) for seat in (1, 2, 3)]
    assert [(each["bomb4+"][0], each["bomb6+"][0]) for each in held] == [(1, 0), (1, 1), (0, 0)]
