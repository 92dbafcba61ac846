"""The course of a deal and of a match: declaring, refusals, remarks and settlement."""

import pytest

import paiju
from paiju import IllegalMoveError, InputError, Match, Record

from references.shengji import DECK


def play_until(record, decision, strategy="rule"):
    while record.to_act is not None and record.view["decision"] != decision:
        record.play(paiju.choose_move(record, strategy=strategy))
    return record


def refusal(record, move, **seat):
    before = record.state, record.turns
    with pytest.raises(IllegalMoveError) as caught:
        record.play(move, **seat)
    assert (record.state, record.turns) == before and str(caught.value).endswith(".")
    return caught.value.code


def test_cards_go_out_one_at_a_time_from_the_banker_and_then_four_must_pass():
    record = Record("shengji", options={"banker": 2})
    dealt = [
        f"{hand} {later}".split()
        for hand, later in zip(record.state["hands"], record.state["to_come"], strict=True)
    ]
    for turn in range(104):
        assert record.to_act == (2 + turn) % 4
        assert len(record.view["hand"].split()) == min(turn // 4 + 1, 25)
        kitty = record.state["kitty"].split()
        record.play("pass")
    dealt[2] += kitty
    assert [sorted(hand.split()) for hand in record.state["hands"]] == [sorted(hand) for hand in dealt]
    assert (record.to_act, record.view["decision"], record.view["trump"]) == (2, "bury", "NT")
    assert sorted(card for hand in dealt for card in hand) == sorted(DECK)


def test_a_late_declaration_starts_the_count_of_passes_again_and_can_make_the_banker():
    record = Record("shengji", options={"banker": "declarer"}, seed=4)
    for _ in range(101):
        record.play("pass")
    card = next(card for card in record.view["hand"].split() if card[0] == "2")
    record.play(f"declare {card}")
    for _ in range(4):
        assert record.view["decision"] == "declare"
        record.play("pass")
    assert (record.to_act, record.view["banker"], record.view["trump"]) == (1, 1, card[1])


def test_after_the_deal_each_seat_is_asked_once():
    record = Record("shengji", options={"preset": "simple"}, seed=1)
    assert len(record.view["hand"].split()) == 25
    for _ in range(4):
        record.play(record.legal_moves()[-1])
    assert record.view["decision"] == "bury"


def test_a_flipped_kitty_card_names_the_suit():
    trumps = set()
    for deal in range(30):
        record = Record(
            "shengji", options={"no_declare": "kitty_flip", "declare_timing": "after_deal"}, deal=deal
        )
        kitty = record.state["kitty"].split()
        for _ in range(4):
            record.play("pass")
        assert record.view["trump"] in {card[1:] for card in kitty}
        trumps.add(record.view["trump"])
    assert trumps == set("CDHS")


@pytest.mark.parametrize(
    ("options", "standing", "seat", "cards", "reason", "trump"),
    [
        ({}, None, 1, "2D", None, "D"),
        ({}, None, 1, "B", "bad_declaration", None),
        ({}, None, 1, "B R", "bad_declaration", None),
        ({}, None, 1, "2D 2S", "bad_declaration", None),
        ({}, None, 1, "3D 3D", "bad_declaration", None),
        ({}, "0:2S", 2, "2H 2H", None, "H"),
        ({}, "0:2S", 0, "2S 2S", None, "S"),
        ({}, "0:2S 2S", 3, "B B", None, "NT"),
        ({}, "0:B B", 3, "R R", None, "NT"),
        ({}, "0:2S 2S", 0, "B B", "override_forbidden", "S"),
        ({"self_override": True}, "0:2S", 0, "2H 2H", None, "H"),
        ({"self_override": True}, "0:2S", 0, "2H", "declaration_too_weak", "S"),
        ({"override": "partner"}, "0:2S", 1, "R R", "override_forbidden", "S"),
        ({"override": "partner"}, "0:2S", 2, "R R", None, "NT"),
        ({"override": "opponents"}, "0:2S", 2, "R R", "override_forbidden", "S"),
        ({"override": "opponents"}, "0:2S", 3, "R R", None, "NT"),
        ({"override": "none"}, "0:2S", 3, "R R", "override_forbidden", "S"),
        ({"override": "none"}, "0:2S", 0, "2S 2S", None, "S"),
    ],
)
def test_who_may_declare_what(options, standing, seat, cards, reason, trump):
    answer = paiju.referee("shengji", "declare", options=options, standing=standing, seat=seat, cards=cards)
    assert (answer.get("reason"), answer["trump"]) == (reason, trump)


def test_a_refusal_has_a_code_and_changes_nothing():
    record = Record("shengji", seed=2)
    assert refusal(record, "pass", seat=1) == "not_your_turn"
    assert refusal(record, "bury AS") == refusal(record, "play AS") == "wrong_phase"
    assert refusal(record, "2S 2S") == "not_in_hand"
    hand = play_until(record, "bury").view["hand"].split()
    assert len(hand) == 33
    assert refusal(record, "pass") == refusal(record, "declare 2S") == "wrong_phase"
    assert refusal(record, hand[:7]) == refusal(record, hand[:9]) == "wrong_count"
    assert refusal(record, [*hand[:7], next(card for card in DECK if card not in hand)]) == "not_in_hand"
    assert refusal(record, [hand[0]] * 8) == "not_in_hand"
    record.play(hand[10:18])
    assert refusal(record, [hand[0], hand[-1]]) == "mixed_lead"
    assert refusal(record, "") == "wrong_count"
    assert refusal(play_until(record, None), "AS") == "wrong_phase"


def test_millions_of_burials_are_counted_and_made_on_demand():
    record = play_until(Record("shengji", seed=2), "bury")
    moves, hand = record.legal_moves(), record.view["hand"].split()
    ways = [1] + [0] * 8
    for card in set(hand):
        ways = [sum(ways[max(size - hand.count(card), 0) : size + 1]) for size in range(9)]
    assert len(moves) == ways[8] > 1_000_000
    assert " ".join(hand[:8]) in moves and hand[0] not in moves
    some = moves[:: len(moves) // 50]
    assert len(set(some)) == len(some) and all(move in moves for move in some)


def test_plays_that_come_to_nothing_are_explained():
    table = {"level": "7", "trump": "H"}
    throw = paiju.referee("shengji", "throw", cards="QS 4S 4S", others=["KS", "2C", "3C"], **table)
    assert throw["message"] == "The throw in spades fails, so QS must be led."
    trick = paiju.referee("shengji", "winner", plays=["9S 9S", "3H 4D", "3H 4H", "5H 5H"], **table)
    assert trick["messages"] == [
        "",
        "This is no ruff: not all trump.",
        "This is no ruff: shape not matched.",
        "",
    ]


def test_the_settlement_shows_how_the_result_came_about():
    ends = [play_until(Record("shengji", deal=deal), None, "always_beat").state for deal in range(8)]
    for end in ends:
        assert len(end["last_trick"]) == 4
        assert end["multiplier"] == 2 * (end["last_winner"] % 2)
        assert (end["winners"] == "attackers") == (end["points"] >= 80)
    assert {end["multiplier"] for end in ends} == {0, 2}


@pytest.mark.parametrize(
    ("options", "levels", "points", "after"),
    [
        ({}, "2 2", 0, "5 2"),
        ({}, "2 2", -10, "5 2"),
        ({}, "2 2", 5, "4 2"),
        ({}, "2 2", 35, "4 2"),
        ({}, "2 2", 40, "3 2"),
        ({}, "2 2", 115, "2 2"),
        ({}, "2 2", 120, "2 3"),
        ({}, "2 2", 195, "2 4"),
        ({}, "2 2", 280, "2 7"),
        ({"max_gain": 3}, "2 2", 280, "2 5"),
        ({}, "K 2", 0, "A 2"),
        ({}, "2 A", 200, "2 A"),
        ({"must_play": "5,10,K,A"}, "4 2", 0, "5 2"),
        ({"must_play": "5,10,K,A"}, "5 2", 0, "8 2"),
        ({"must_play": "5,10,K,A"}, "2 5", 200, "2 5"),
        ({"must_play": "5,10,K,A"}, "2 9", 200, "2 T"),
    ],
)
def test_levels_rise_by_the_brackets(options, levels, points, after):
    answer = paiju.referee("shengji", "settle", options=options, levels=levels, banker=0, points=points)
    assert answer == {"levels": after.split(), "next_banker": 2 if points < 80 else 1, "match_winner": None}


def test_a_match_runs_from_2_to_a_win_at_ace_and_opens_again(tmp_path):
    match = Match("shengji", options={"declare_timing": "after_deal"}, seed=3)
    with pytest.raises(IllegalMoveError, match="not over"):
        match.next_deal()
    levels, banker = ["2", "2"], None
    while True:
        end = play_until(match.record, None).state
        assert end["banker"] == (int(end["standing"][:1] or 0) if banker is None else banker)
        assert end["level"] == levels[end["banker"] % 2]
        ruling = paiju.referee("shengji", "settle", levels=levels, banker=end["banker"], points=end["points"])
        levels, banker = ruling["levels"], ruling["next_banker"]
        assert (match.standing, match.winner) == (
            {"levels": levels, "banker": banker},
            ruling["match_winner"],
        )
        if match.winner is not None:
            break
        match.next_deal()
    assert end["level"] == "A" and end["points"] < 80
    match.save(tmp_path / "match.json")
    copy = Match.load(tmp_path / "match.json")
    assert (copy.winner, copy.record.state) == (match.winner, end)
    with pytest.raises(IllegalMoveError, match="has won"):
        copy.next_deal()


def test_a_preset_is_spelt_out_and_yields_to_other_options():
    options = Record("shengji", options={"preset": "Simple", "override": "none"}).to_dict()["options"]
    assert (options["ruff_check"], options["override"], "preset" in options) == ("pair_only", "none", False)
    with pytest.raises(InputError, match="include A"):
        Record("shengji", options={"must_play": "5,K"})
    with pytest.raises(InputError, match="do not make up a match"):
        Match("doudizhu")
