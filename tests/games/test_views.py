"""A seat's view is one thing for records and bots, and it is a position that can be typed back."""

import json
import random
from contextlib import suppress

import numpy as np
import pytest

import paiju
from paiju.games.catalog import game_specs, load_game
from paiju.games.climbing.doudizhu.core import state as doudizhu
from paiju.games.mahjong.core import state as mahjong
from paiju.games.record import current_position, first_state, trail_of
from paiju.games.runtime.rng import new_stream
from paiju.games.text.notices import collecting
from paiju.tournaments.bots.transcript import Transcript

from edits import with_one_edit

RULES = [
    *((name, {}) for name in game_specs()),
    ("doudizhu", {"bidding": "none", "doubling": True}),
    ("doudizhu", {"bidding": "rob", "doubling": True}),
    ("shengji", {"banker": "declarer", "no_declare": "kitty_flip", "throw_penalty": "flat"}),
    ("shengji", {"preset": "simple", "banker": 2}),
    ("mahjong-northeast", {"three_player": True, "dealer": 1}),
    ("mahjong-mcr", {"dealer": "random", "round_wind": "W"}),
    ("mahjong-two-player", {"lucky_swaps": True, "lucky_percent": 20}),
]
EVERY_RULE = pytest.mark.parametrize(("name", "options"), RULES, ids=str)


def stages(name, options, deal):
    """A record at each of its turns. Random moves reach the claims and throws that `rule` would not."""
    rng, record = random.Random(deal), paiju.Record(name, options=options, seed=7, deal=deal)
    while record.to_act is not None:
        yield record
        moves = record.legal_moves()
        if record.view["decision"] == "declare" and deal % 2:
            record.play("pass")
        elif rng.random() < 0.3:
            record.play(moves[rng.randrange(len(moves))])
        else:
            record.play(paiju.choose_move(record, strategy="rule"))


def comparable(game, state):
    """Without what has no bearing on the rest of the game, and so is in no view."""
    state = state.copy()
    if game.spec.name.startswith("mahjong"):
        state[mahjong.HEAD], state[mahjong.TAIL] = 0, state[mahjong.TAIL] - state[mahjong.HEAD]
    if game.spec.name.startswith("doudizhu"):
        state[doudizhu.DEALS] = 0
        state[doudizhu.FIRST_BIDDER] *= game.options["bidding"] != "none"
    return state.tolist()


@EVERY_RULE
def test_a_view_typed_back_is_the_same_position(name, options):
    game = load_game(name, options)
    fields = {field.name for field in game.spec.view_fields}
    for deal in range(2):
        for record in stages(name, options, deal):
            if len(record.turns) % 3 == deal or len(record.turns) < 5:
                view, real = json.loads(json.dumps(record.view)), current_position(record).hidden()
                for typed in (view, {key: view[key] for key in view.keys() & fields}):
                    with collecting() as notices:
                        read = game.read_position(typed)
                    assert (comparable(game, read.state), notices) == (comparable(game, real.state), []), view


@EVERY_RULE
def test_a_record_shows_a_seat_all_that_a_bot_is_sent(name, options):
    *_, record = stages(name, options, 0)
    game, trail = trail_of(record)
    log, transcript = np.array([move for _, move in trail]), Transcript(game, first_state(record)[1].copy())
    sent = []
    for turn in range(len(log)):
        transcript.catch_up(log[:turn])
        sent.append(json.loads(json.dumps(transcript.question()["view"])))
    while record.turns:
        record.undo()
        if len(record.turns) % 7 == 0:
            assert sent[len(record.turns)].items() <= record.view.items()


def test_a_view_has_the_turns_the_bottom_and_the_tiles_given_up():
    hands = ["33334444555566667", "777888899990000JJ", "JJQQQQKKKKAAAA222"]
    record = paiju.Record("doudizhu", cards={"hands": hands, "first_bidder": 2})
    for move in ("1", "3", "7"):
        record.play(move)
    view = record.view
    assert (view["bottom"], view["first_bidder"], view["history"]) == ("2BR", 2, [{"seat": 0, "move": "7"}])
    assert view["bids"] == [{"seat": 2, "move": "1"}, {"seat": 0, "move": "3"}]
    view["history"].clear()
    assert record.view["history"]

    record = paiju.Record("mahjong-two-player", cards={"hands": ["123456789m1234z", "123456789p1234z"]})
    for move in ("1z", "2z", "pass", "4z", "pass"):
        record.play(move)
    assert (record.view["exchanged"], record.view["exchange_counts"]) == ("12z", [2, 1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"unseen": "345"}, "unseen follows from the other fields"),
        ({"move_count": 0}, "move_count follows"),
        ({"counts": [17, 17, 17]}, "counts does not agree"),
        ({"last": "22"}, "last does not agree"),
        ({"bombs": 3}, "bombs does not agree"),
        ({"history": [{"seat": 1, "move": "3"}]}, "marked as seat 1's"),
    ],
)
def test_a_view_that_goes_against_itself_is_refused(change, message):
    record = paiju.Record("doudizhu", options={"bidding": "none"})
    record.play(record.legal_moves()[0])
    with pytest.raises(paiju.InputError, match=message):
        paiju.choose_move("doudizhu", options={"bidding": "none"}, **record.view | change)


@EVERY_RULE
def test_an_edited_position_is_refused_or_is_one_that_can_be_played(name, options):
    game, rng, outcomes = load_game(name, options), random.Random(name), set()
    fields = {field.name for field in game.spec.view_fields}
    for record in stages(name, options, 2):
        view = {key: value for key, value in record.view.items() if key in fields}
        try:
            position = game.read_position(with_one_edit(rng, view))
        except paiju.InputError as error:
            outcomes.add("refused")
            assert "\n" not in str(error)
            continue
        outcomes.add("read")
        world = game.sample(position.state, new_stream(0))
        assert comparable(game, game.observe(world, position.seat)) == comparable(game, position.state)
        assert game.moves(world)[0] == game.moves(position.state)[0]
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("name", game_specs())
def test_an_edited_record_is_refused_or_says_what_it_holds(name):
    *_, record = stages(name, {}, 3)
    rng, content, read = random.Random(name), record.to_dict(), 0
    for _ in range(12):
        with suppress(paiju.InputError):
            changed = paiju.Record.from_dict(with_one_edit(rng, content))
            assert paiju.Record.from_dict(changed.to_dict()).state == changed.state
            read += 1
    assert read < 12
