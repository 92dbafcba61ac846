from threading import Event

import pytest

import paiju

from references.doudizhu import DECK, without
from support import NO_BIDDING, played_record

NODES = 20_000


def test_a_thrown_game_is_a_blunder_that_costs_all():
    # The landlord is left with a 3 and the rocket, and never plays the rocket.
    first = "3456789TJQKA" + "33" + "222"
    second = "456789TJQKA" + "44556" + "2"
    third = without(DECK, first + second + "3BR")
    cards = {"hands": [first, second, third], "bottom": "3BR"}
    record = paiju.Record("doudizhu", options=NO_BIDDING, cards=cards)
    turns = "3456789TJQKA pass pass 22233 pass pass 3 2 pass pass "
    turns += "456789TJQKA pass pass 44 pass pass 55 pass pass 6"
    for move in turns.split():
        record.play(move)
    result = paiju.review(record, seat=0, nodes=200_000)
    worst = max(result.decisions, key=lambda decision: decision.cost)
    assert result.payoffs[0] < 0 and {decision.seat for decision in result.decisions} == {0}
    assert (worst.verdict, worst.best_move) == ("blunder", "BR") and worst.best_win_probability > 0.97
    assert worst.cost == pytest.approx(worst.best_win_probability - worst.win_probability)


def test_notes_with_one_hand_give_the_review_of_the_record():
    record = played_record("doudizhu", "rule", deal=2, options=NO_BIDDING)
    start = paiju.Record("doudizhu", deal=2).state
    notes = {"bottom": start["bottom"], "history": [turn.move for turn in record.turns]}
    for seat in (0, 2):
        typed = paiju.review(
            "doudizhu", options=NO_BIDDING, seat=seat, hand=start["hands"][seat], nodes=NODES, **notes
        )
        assert typed.decisions == paiju.review(record, seat=seat, nodes=NODES).decisions
        assert len(typed.decisions) > 2


def test_notes_of_a_shengji_deal_give_the_same_decisions_as_its_record():
    record = played_record("shengji", "rule", deal=1)
    turns, plays = record.turns, []
    while record.to_act is None or record.view["decision"] == "play":
        table, plays = record.state, [record.undo().move, *plays]
    typed = paiju.review(
        "shengji", seat=1, hand=table["hands"][1], trump=table["trump"], history=plays[1:], nodes=NODES
    )
    for turn in turns[len(record.turns) :]:
        record.play(turn.move)
    stored = paiju.review(record, seat=1, nodes=NODES).decisions[-len(typed.decisions) :]
    assert len(typed.decisions) > 10
    assert [decision.move for decision in typed.decisions] == [decision.move for decision in stored]


def test_own_bids_are_judged_by_the_score():
    notes = {
        "hand": "34567TTTKKAA222BR",
        "seat": 0,
        "bids": ["pass", "1", "pass"],
        "history": ["3", "4", "5"],
    }
    bid = paiju.review("doudizhu", nodes=100_000, **notes).decisions[0]
    assert (bid.move, bid.best_move, bid.judged_by, bid.verdict) == ("pass", "3", "expected_score", "blunder")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": None}, "needs your seat"),
        ({"hand": "3456778"}, "17 cards that you were dealt"),
        ({"history": ["55", "QQ"]}, "turn 2 of the history is yours"),
        ({"history": ["555", "pass", "777"]}, "a deck has only 4"),
        ({"history": ["55", "33"]}, "turn 2 of the history"),
        ({"seat": 0, "bottom": None}, "Give them all with --bottom"),
        ({"seat": 2, "history": ["55", "99"]}, "no turn of yours"),
        ({"gone": "55"}, "unknown field"),
        ({"plot": "chart.jpg"}, "must end in .png"),
    ],
)
def test_bad_notes_are_refused(change, message):
    notes = {"hand": "3456778TJJQKKA22B", "seat": 1, "bottom": "49R", "history": ["55", "KK"]}
    with pytest.raises(paiju.InputError, match=message):
        paiju.review("doudizhu", nodes=NODES, **notes | change)


def test_a_plot_is_written_and_never_over_a_file(tmp_path):
    record, path = played_record("doudizhu", "random", deal=0), tmp_path / "game.png"
    assert paiju.review(record, seat=1, nodes=1000, plot=path).plot == str(path)
    assert path.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(paiju.InputError, match="exists already"):
        paiju.review(record, plot=path)
    (stop := Event()).set()
    assert paiju.review(record, stop=stop).interrupted
