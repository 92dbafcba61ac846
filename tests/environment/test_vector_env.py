import hashlib
import itertools
import pickle
import re
from collections import Counter

import numpy as np
import pytest
from rlcard.games.doudizhu.utils import ACTION_2_ID

import paiju
from paiju.games import encoding
from paiju.games.catalog import game_specs, load_game
from paiju.games.kernel import as_moves, new_move_list
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.rng import new_stream
from paiju.games.shengji.core import parts
from paiju.games.shengji.core.follows import duty_of
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.state import TRUMP
from paiju.tournaments.environment.batch import Viewer

from support import NO_BIDDING, ruled_trail, variants

GAMES = list(game_specs())
FAMILIES = ["doudizhu", "doudizhu-laizi", "paoyao", "shengji", "guandan", "mahjong-two-player"]
RANKS = "3456789TJQKA2BR"
PINNED = {
    "doudizhu": "7eb5d8f0",
    "doudizhu-laizi": "7b876f69",
    "paoyao": "d843185c",
    "shengji": "74d20865",
    "guandan": "30bf6d24",
    "mahjong-two-player": "7afb0a49",
}


def random_choices(batch, rng):
    return rng.integers(np.diff(batch.offsets))


def own_choices(batch):
    """They follow from each game's observation alone, so not from the batch that it is in."""
    return (batch.observations.astype(np.int64) @ np.arange(batch.observations.shape[1])) % np.diff(
        batch.offsets
    )


def rows_of(batch, game):
    return batch.moves[batch.offsets[game] : batch.offsets[game + 1]]


def follow_with_a_record(name, options, seed):
    env, rng = paiju.VectorEnv(name, 2, seed, options), np.random.default_rng(seed)
    batch, record = env.reset(), paiju.Record(name, options=options, seed=seed, deal=1)
    is_begun, part = False, env.move_columns.get("unfinished")
    while not batch.done[1]:
        assert (batch.seats[1], batch.deals[1]) == (record.to_act, 1)
        choices, texts, rows = random_choices(batch, rng), env.legal_moves(1), rows_of(batch, 1)
        assert len(np.unique(rows, axis=0)) == len(texts)
        if not is_begun and not (part and rows[:, part].any()):
            assert texts == list(record.legal_moves())
        if not (is_begun := bool(part and rows[choices[1], part].any())):
            record.play(texts[choices[1]])
        batch = env.step(choices)
    assert (batch.payoffs[1].tolist(), batch.deals[1]) == (record.payoffs, 3)
    assert env.record(1, finished=True).to_dict() == record.to_dict()
    assert env.record(1).to_dict() == paiju.Record(name, options=options, seed=seed, deal=3).to_dict()


@pytest.mark.parametrize("name", GAMES)
def test_it_agrees_with_a_record_move_for_move(name):
    follow_with_a_record(name, None, 5)


@pytest.mark.slow
def test_it_agrees_with_a_record_under_every_option():
    for seed, (name, options) in enumerate(variants()):
        follow_with_a_record(name, options, seed)


def test_every_option_has_observations_of_one_size_and_a_number_for_each_action():
    sizes = {}
    for name, options in itertools.islice(variants(), 0, None, 11):
        env, rng = paiju.VectorEnv(name, 16, 1, options), np.random.default_rng(0)
        batch, numbered = env.reset(), load_game(name, options).encoding.actions
        assert sizes.setdefault(name, batch.observations.shape) == batch.observations.shape
        by_number = numbered() if numbered else None
        for _ in range(40 if numbered else 0):
            assert np.array_equal(by_number[batch.actions], batch._moves)
            batch = env.step(random_choices(batch, rng))


def games_by_deal(name, deals, **settings):
    env = paiju.VectorEnv(name, seed=3, hidden=True, **settings)
    batch, seen, payoffs = env.reset(), {}, {}
    while not payoffs.keys() >= set(range(deals)):
        for game, deal in enumerate(batch.deals.tolist()):
            arrays = batch.seats[game], batch.observations[game], rows_of(batch, game), batch.hidden[game]
            seen.setdefault(deal, hashlib.sha256()).update(b"".join(each.tobytes() for each in arrays))
        before, batch = batch, env.step(own_choices(batch))
        payoffs |= dict(
            zip(before.deals[batch.done].tolist(), batch.payoffs[batch.done].tolist(), strict=True)
        )
        assert not batch.payoffs[~batch.done].any()
    return [(seen[deal].hexdigest(), payoffs[deal]) for deal in range(deals)]


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_does_not_depend_on_the_count_or_the_threads(name):
    last = load_game(name).seats - 1
    played = [
        games_by_deal(name, 5, count=count, jobs=jobs, strategies={last: "random"})
        for count, jobs in ((1, 1), (5, 1), (4, 3))
    ]
    assert played[0] == played[1] == played[2]


def test_version_1_of_the_arrays_stays_as_it_is():
    digests = {
        name: hashlib.sha256(repr(games_by_deal(name, 3, count=3)).encode()).hexdigest()[:8]
        for name in FAMILIES
    }
    assert (paiju.VectorEnv.version, digests) == (1, PINNED)


@pytest.mark.parametrize("name", GAMES)
def test_reshuffling_the_hidden_cards_changes_no_observation(name):
    game, env, rng = load_game(name), paiju.VectorEnv(name, 4, 2, hidden=True), np.random.default_rng(0)
    batch, viewer, differing = env.reset(), Viewer(game, shows_hidden=True), 0
    for step in range(120):
        tables = env._parts[0]
        views = map(game.observe, tables.positions.states, batch.seats)
        worlds = np.array([game.sample(view, new_stream(step)) for view in views])
        other = viewer.batch(tables.positions._replace(states=worlds), tables.every, batch.deals)
        assert np.array_equal(other.observations, batch.observations) and np.array_equal(
            other.moves, batch.moves
        )
        differing += not np.array_equal(other.hidden, batch.hidden)
        batch = env.step(random_choices(batch, rng))
    assert differing > 100


@pytest.mark.parametrize(
    ("name", "passes", "one", "other"),
    [("shengji", 104, [0] * 8, [5] * 8), ("mahjong-two-player", 0, [0, 0], [3, 3])],
)
def test_the_turns_show_neither_a_burial_nor_an_exchange(name, passes, one, other):
    env = paiju.VectorEnv(name, 1)
    turns, records = [], []
    for choices in (one, other):
        env.reset()
        for choice in [0] * passes + choices:
            batch = env.step([choice])
        turns.append(batch.observations[0, env.observation_columns["turns"]].tolist())
        records.append(env.record(0).turns)
    assert turns[0] == turns[1] and any(turns[0]) and records[0] != records[1]


def counts_of(cards):
    return [cards.count(rank) for rank in RANKS]


def test_dou_dizhus_columns_say_what_the_view_says():
    env, rng = paiju.VectorEnv("doudizhu", 1, 4, NO_BIDDING, hidden=True), np.random.default_rng(1)
    batch = env.reset()
    for _ in range(16):
        batch = env.step(random_choices(batch, rng))
    record = env.record(0)
    view, order = record.view, [(batch.seats[0] + place) % 3 for place in range(3)]
    got = {name: batch.observations[0, columns].tolist() for name, columns in env.observation_columns.items()}
    played = ["".join(turn.move for turn in record.turns if turn.seat == seat) for seat in order]
    assert (got["hand"], got["unseen"]) == (counts_of(view["hand"]), counts_of(view["unseen"]))
    assert got["counts"] == [*(view["counts"][seat] for seat in order), 0]
    assert got["landlord"] == [1 + order.index(0)]
    assert got["played"] == [count for cards in played for count in counts_of(cards)]
    assert np.reshape(got["turns"], (12, -1))[:, :16].tolist() == [
        [1 + order.index(turn.seat), *counts_of(turn.move)] for turn in record.turns[:-13:-1]
    ]
    assert batch.moves[:, env.move_columns["cards"]].tolist() == [*map(counts_of, record.legal_moves())]
    assert batch.hidden[0, :45].reshape(3, -1).tolist() == [
        counts_of(record.state["hands"][seat]) for seat in order
    ]
    assert paiju.VectorEnv("doudizhu", 1).reset().hidden is None


@pytest.mark.parametrize("level", ["2", "9", "A"])
def test_shengjis_cards_go_by_their_printed_suit_and_rank(level):
    names = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"] + ["B", "R"]
    env, rng = paiju.VectorEnv("shengji", 1, 1, {"level": level}), np.random.default_rng(0)
    batch = env.reset()
    for step in range(140):
        if step % 10 == 9:
            held = Counter(
                dict(zip(names, batch.observations[0, env.observation_columns["hand"]].tolist(), strict=True))
            )
            assert held == Counter(env.record(0).view["hand"].split())
        batch = env.step(random_choices(batch, rng))


def test_mahjongs_columns_say_what_the_view_says():
    names = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)] + [
        f"{rank}z" for rank in range(1, 8)
    ]
    env = paiju.VectorEnv("mahjong-mcr", 1, 1)
    batch = env.reset()
    for _ in range(10):
        batch = env.step([len(batch.moves) - 1])
    record, columns = env.record(0), env.observation_columns
    held = [
        rank + suit for ranks, suit in re.findall(r"(\d+)([mpsz])", record.view["hand"]) for rank in ranks
    ]
    assert batch.observations[0, columns["hand"]].tolist() == [*map(held.count, names)]
    discards = [turn.move for turn in reversed(record.turns) if turn.move != "pass"]
    turns = batch.observations[0, columns["turns"]].reshape(32, 3)
    assert [names[tile - 1] for _seat, _action, tile in turns if tile] == discards


@entry_point
def list_in_parts(rules, view, begun, moves):
    """However few the moves are."""
    if is_leading(view):
        return parts._list_leads(view, begun, moves)
    return parts._list_follows(view[TRUMP], duty_of(rules, view), begun, moves)


def reached_in_parts(game, state):
    listed, reached, begun, waiting = new_move_list(64), set(), set(), [encoding.NOT_BEGUN]
    while waiting:
        found = as_moves(listed[: list_in_parts(game.rules, state, waiting.pop(), listed)])
        assert found
        reached |= {part for part in found if not encoding.is_unfinished(part)}
        new = {encoding.without_mark(part) for part in found if encoding.is_unfinished(part)} - begun
        begun |= new
        waiting += new
    return reached


def test_every_legal_move_of_shengji_can_be_reached_in_parts_and_no_other():
    game, owed = load_game("shengji"), Counter()
    for deal in range(25):
        for state, _move in ruled_trail(game, deal)[0][105:]:
            duty = None if is_leading(state) else duty_of(game.rules, state)
            kind = duty and (min(duty.pairs, 2), duty.tractors > 0, any(duty.forced))
            if owed[kind] < 25 and 1 < game.move_count(state) < 400:
                owed[kind] += 1
                assert reached_in_parts(game, state) == set(game.moves(state))
    assert owed.keys() >= {None, (0, False, True), (1, False, False)}


@pytest.mark.parametrize("lead", ["AS AS KS KS", "AS AS KS KS QS", "AS AS KS KS QS QS"])
def test_parts_keep_room_for_a_tractor_that_is_owed(lead):
    game = load_game("shengji")
    hands = [
        "AS AS KS KS QS QS 3C 4C 5C 6C",
        "3S 3S 4S 4S 7S 7S 8S 8S TS TS",
        *["3D 4D 5D 6D 7D 8D 9D TD JD QD"] * 2,
    ]
    state = game.read_open_position({"hands": hands, "trump": "H"}).state
    state = game.after(state, game.notation.read_move(state, lead))
    assert reached_in_parts(game, state) == set(game.moves(state))


def test_classic_dou_dizhu_has_rlcards_action_numbers():
    game = load_game("doudizhu", {"preset": "rlcard"})
    state, numbered = game.deal(0, 0), as_moves(game.encoding.actions())
    assert [game.notation.write_move(state, move) for move in numbered[: len(ACTION_2_ID)]] == list(
        ACTION_2_ID
    )
    env = paiju.VectorEnv("doudizhu", 3, 0, NO_BIDDING)
    batch = env.reset()
    assert np.flatnonzero(batch.masks[2]).tolist() == sorted(ACTION_2_ID[move] for move in env.legal_moves(2))
    moves = [env.legal_moves(game)[-1] for game in range(3)]
    env.step(actions=[ACTION_2_ID[move] for move in moves])
    assert [env.record(game).turns[0].move for game in range(3)] == moves


@pytest.mark.parametrize("strategy", ["rule", "net", "mcts:nodes=1000"])
def test_a_seat_left_to_a_strategy_plays_as_in_a_tournament(strategy, tmp_path, no_plots):
    def first(batch):
        return batch.seats * 0

    paiju.tournament("doudizhu", [first, strategy], options=NO_BIDDING, deals=2, seed=7, out=tmp_path)
    env = paiju.VectorEnv("doudizhu", 1, 7, NO_BIDDING, strategies={1: strategy, 2: strategy})
    batch = env.reset()
    while not batch.done[0]:
        assert batch.seats[0] == 0
        batch = env.step([0])
    assert env.record(0, finished=True).turns == paiju.stored_game(tmp_path, 0).turns


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"choices": [0, 4]}, "in game 1 must be from 0 to 3, not 4"),
        ({"choices": [-1, 0]}, "in game 0 must be from 0 to 3, not -1"),
        ({"choices": np.array([0, 2**63], np.uint64)}, "in game 1 must be"),
        ({"choices": [0]}, "each of the 2 games"),
        ({"choices": [0.5, 1]}, "whole number"),
        ({"choices": [[0], [0, 1]]}, "whole number"),
        ({}, "whole number"),
        ({"actions": [27471, 0]}, "action 0 is not legal in game 1"),
        ({"choices": [0, 0], "actions": [0, 0]}, "not both"),
    ],
)
def test_a_bad_choice_is_refused_and_changes_nothing(given, words):
    env, twin = paiju.VectorEnv("doudizhu", 2), paiju.VectorEnv("doudizhu", 2)
    env.reset(), twin.reset()
    with pytest.raises(paiju.InputError, match=words):
        env.step(**given)
    assert np.array_equal(env.step([1, 2]).observations, twin.step([1, 2]).observations)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: paiju.VectorEnv("doudizhu", 0), "count"),
        (lambda: paiju.VectorEnv("doudizhu", strategies=["rule"]), "by seat"),
        (lambda: paiju.VectorEnv("doudizhu", strategies={3: "rule"}), "seat"),
        (lambda: paiju.VectorEnv("doudizhu", strategies=dict.fromkeys(range(3), "rule")), "Keep one"),
        (lambda: paiju.VectorEnv("doudizhu", strategies={1: "bot.py:Bot"}), "no built-in"),
        (lambda: paiju.VectorEnv("doudizhu", 1).step([0]), "reset"),
    ],
)
def test_bad_settings_are_refused(call, words):
    with pytest.raises(paiju.InputError, match=words):
        call()


def test_a_pickled_environment_goes_on_as_the_original_does():
    env = paiju.VectorEnv("doudizhu", 4, jobs=2, strategies={1: "net"})
    choices = own_choices(env.reset())
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(env.step(choices).observations, twin.step(choices).observations)


def test_argmax_takes_each_games_first_best_move():
    batch = paiju.VectorEnv("doudizhu", 50, options=NO_BIDDING).reset()
    scores = np.random.default_rng(0).integers(5, size=len(batch.moves))
    assert batch.argmax(scores).tolist() == [each.argmax() for each in np.split(scores, batch.offsets[1:-1])]
    with pytest.raises(paiju.InputError, match="a number for each"):
        batch.argmax(scores * np.nan)
