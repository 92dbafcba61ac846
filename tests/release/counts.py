"""Numbers that change if the rules, a strategy or a search does, as Stockfish's perft and bench do.

None rests on the evaluator, which may get stronger. That leaves out `net`, `best`, and `analyse` from one
seat. Shengji's searches are kept from the solver, whose count of nodes may improve.
"""

import csv
import hashlib
import json
import random
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import paiju

PINNED = Path(__file__).with_name("counts.json")

DOUDIZHU = [f"doudizhu{name}" for name in ("", "-happy", "-laizi", "-2p", "-4p", "-short", "-erdayi")]
MAHJONG = [f"mahjong-{name}" for name in ("wuhan", "qiqihar", "northeast", "mcr", "two-player")]
GAMES = [*DOUDIZHU, "paoyao", "shengji", *MAHJONG]
NO_BIDDING = {"bidding": "none"}
MOST_LISTED = 10_000
"""Past this many, `legal_moves` makes each move on demand, and only a few are looked at."""
ROW_COLUMNS = ("game", "deal", "points", "turns")
SEAT_COLUMNS = ("strategy", "side", "won", "score")


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def some_of(moves):
    return moves if len(moves) <= MOST_LISTED else [moves[i] for i in range(0, len(moves), len(moves) // 50)]


def listed_moves(game, hand, last="", options=None, **fields):
    moves = paiju.referee(game, "moves", hand=hand, last=last, options=options, **fields)["moves"]
    return {"moves": len(moves), "digest": digest(moves)}


def perft(game, depth, turns=(), **deal):
    """The number of move sequences of each length up to `depth`, after `turns`."""
    record, leaves, lists = paiju.Record(game, **deal), [0] * depth, []
    for move in turns:
        record.play(move)

    def expand(ply):
        moves = [] if record.to_act is None else record.legal_moves()
        leaves[ply] += len(moves)
        lists.append(some_of(moves))
        for move in moves if ply + 1 < depth else ():
            record.play(move)
            expand(ply + 1)
            record.undo()

    expand(0)
    return {"leaves": leaves, "digest": digest(lists)}


def random_games(game, deals, options=None):
    """The legal moves all through whole games, with those that start with a word counted by that word."""
    # Only `random()` keeps its sequence in every version of Python.
    draw, kinds, seen = random.Random(0).random, Counter(), []
    for deal in range(deals):
        record = paiju.Record(game, options=options, seed=1, deal=deal)
        while record.to_act is not None:
            moves = record.legal_moves()
            kinds["all"] += len(moves)
            first_words = (move.split()[0] for move in some_of(moves))
            kinds.update(word for word in first_words if word.isalpha() and word.islower())
            seen.append(some_of(moves))
            record.play(moves[int(draw() * len(moves))])
        seen.append(record.payoffs)
    return {"moves": dict(sorted(kinds.items())), "digest": digest(seen)}


def solved(game, **position):
    result = paiju.solve(game, **position)
    # The nodes, and the choice among equally good lines, are free to improve.
    return {"wins": result.wins, "score": result.score, "winning_moves": result.winning_moves}


def analysed(game, **position):
    result = paiju.analyse(game, nodes=30_000, jobs=1, seed=1, **position)
    # The search's part alone: the proofs that follow it belong to `best`.
    worlds = sorted((move.move, move.worlds) for move in result.moves)
    return {"worlds": sum(count for _, count in worlds), "digest": digest(worlds)}


def searched_moves(game, **position):
    return [paiju.choose_move(game, strategy="mcts:nodes=2000", seed=seed, **position) for seed in range(12)]


def searched_game(game, options=None, strategy="mcts:nodes=5000"):
    record = paiju.Record(game, options=options, seed=2)
    while record.to_act is not None:
        record.play(paiju.choose_move(record, strategy=strategy, seed=len(record.turns)))
    moves = [turn.move for turn in record.turns]
    return {"turns": len(moves), "payoffs": record.payoffs, "digest": digest(moves)}


def tournament_rows(game, strategies=("rule", "rule", "random"), **event):
    with tempfile.TemporaryDirectory() as folder:
        paiju.tournament(game, list(strategies), seed=1, jobs=1, out=folder, **event)
        with Path(folder, "games.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
    columns = [name for name in rows[0] if name in ROW_COLUMNS or name.rpartition("_")[0] in SEAT_COLUMNS]
    cells = [{name: row[name] for name in columns} for row in rows]
    return {"games": len(rows), "turns": sum(int(row["turns"]) for row in rows), "digest": digest(cells)}


def climbing_moves():
    planes, fours = "333444555666777889BR", "3333444455556666772B"
    for kickers in ("strict", "loose", "distinct", "any"):
        options = {"kickers": kickers}
        yield f"doudizhu/planes-{kickers}", partial(listed_moves, "doudizhu", planes, options=options)
        yield f"doudizhu/fours-{kickers}", partial(listed_moves, "doudizhu", fours, options=options)
    house = {"shuttle": True, "house_types": True}
    lists = {
        "doudizhu/shuttles": {"hand": "333344445555667789BR", "options": house},
        "doudizhu/over-a-plane": {"hand": "666777888999TTTT22BR", "last": "333444JQ"},
        "doudizhu-laizi/four-wilds": {"hand": "3344567777889TJQKA", "wild": "7"},
        "doudizhu-laizi/wild-twos": {"hand": "33344455689TJ22BR", "wild": "2"},
        "doudizhu-laizi/over-a-soft-bomb": {"hand": "444466999TTTJJ2BR", "last": "5559=5555", "wild": "9"},
        "doudizhu-4p/long-bombs": {"hand": "33333333444444555556667778899BBRR"},
        "doudizhu-4p/over-five-alike": {"hand": "33333333444444666688888BBRR", "last": "77777"},
        "doudizhu-short/short-straights": {"hand": "3334445556789TJ2"},
        "paoyao/every-yao": {"hand": "444444555666777889TJQAABBRR"},
        "paoyao/over-a-double-run": {"hand": "444555666777788999TTAAA2BBR", "last": "556677"},
        "paoyao/over-a-yao": {"hand": "444445555566666677777772BRR", "last": "44A"},
        "paoyao/low-threes": {
            "hand": "33344455667789A",
            "options": {"threes": "low", "threes_in_runs": True},
        },
    }
    for name, fields in lists.items():
        yield name, partial(listed_moves, name.partition("/")[0], **fields)


def climbing_trees():
    hands = ["333444555666789BR", "3456777888999TTTT", "JJJJQQQQKKKKAAAA2"]
    cards = {"hands": hands, "bottom": "222"}
    yield "doudizhu/planes", partial(perft, "doudizhu", 2, options=NO_BIDDING, cards=cards)
    yield "doudizhu/bidding", partial(perft, "doudizhu", 4)
    yield "doudizhu-happy/robbing", partial(perft, "doudizhu-happy", 6)
    wild = {"options": NO_BIDDING, "cards": {**cards, "wild": "7"}}
    yield "doudizhu-laizi/wilds", partial(perft, "doudizhu-laizi", 2, ["333444"], **wild)
    yield "doudizhu-4p/opening", partial(perft, "doudizhu-4p", 2, options=NO_BIDDING)
    yield "paoyao/opening", partial(perft, "paoyao", 3)


def shengji_trees():
    """Seat 0 is the banker at level 7 with hearts trump, so sixes and eights are neighbours."""
    hands = [
        "7H 7H 7C 7C AH AH B B 5S 5S 6S 6S 8S 8S AS 2D 3D 4D 5D 6D 2C 3C 4C 5C 6C",
        "9S 9S TS TS QS QS 2S 2S 7D 7D R 2H 2H 3H 3H 8D 9D TD JD QD 8C 9C TC JC QC",
        "4H 4H 5H 5H 6H 6H 8H 8H 7S 7S R 2D 3D 4D 5D 6D KD AD 2C 3C 4C 5C 6C KC AC",
        "3S 3S 4S 4S JS JS KS KS AS 9H 9H TH TH JH JH QH QH KH KH 8D 9D TD JD QD KD",
    ]
    kitty = "8C 9C TC JC QC KC AC AD"
    cards, once = {"hands": hands, "kitty": kitty, "level": "7"}, {"declare_timing": "after_deal"}
    declared = ["7H 7H", "pass", "pass", "pass"]
    buried = [*declared, kitty]
    trees = {
        "declaring": (4, [], {}),
        "burial": (1, declared, {}),
        "leads": (1, buried, {}),
        "after-a-tractor": (2, [*buried, "6S 6S 8S 8S"], {}),
        "after-a-long-tractor": (1, [*buried, "5S 5S 6S 6S 8S 8S"], {}),
        "after-a-long-tractor-partial": (1, [*buried, "5S 5S 6S 6S 8S 8S"], {"tractor_follow": "partial"}),
        "after-a-trump-tractor": (2, [*buried, "7H 7H 7C 7C AH AH B B"], {}),
        "after-a-throw": (2, [*buried, "AS 5S 5S 6S 6S 8S 8S"], {}),
        "after-a-failed-throw": (2, [*buried, "AS 8S 8S"], {}),
    }
    for name, (depth, turns, options) in trees.items():
        yield f"shengji/{name}", partial(perft, "shengji", depth, turns, options=once | options, cards=cards)


def mahjong_trees():
    """The dealer has two kongs. Its 5m gives seat 1 three chows and seat 2 a kong, and completes seat 3."""
    hands = ["5m1111p2222789s7z", "3467m3456p3456s7z", "555999m88999p11s", "12346m23455p567s"]
    for game in MAHJONG:
        if game == "mahjong-two-player":
            cards, opening = {"hands": [hands[0], "3455567m345p456s"]}, ["pass", "pass"]
        else:
            cards, opening = {"hands": hands}, []
        yield f"{game}/kongs", partial(perft, game, 2, cards=cards)
        yield f"{game}/claims", partial(perft, game, 3, [*opening, "5m"], cards=cards)


def whole_games():
    for game in GAMES:
        yield f"{game}/defaults", partial(random_games, game, 1 if game == "shengji" else 4)
    yield "shengji/simple", partial(random_games, "shengji", 1, {"preset": "simple"})
    yield "mahjong-northeast/three", partial(random_games, "mahjong-northeast", 4, {"three_player": True})
    yield "mahjong-two-player/swaps", partial(random_games, "mahjong-two-player", 8, {"lucky_swaps": True})


SHENGJI_ENDING = {
    "hands": ["3S 3S 4D 6D KH", "AS 9H 9H 5D TC", "4S 7D 8D KS B", "6S 9D JD 2C TD"],
    "trump": "H",
    "kitty": "KC TC",
}
MAHJONG_ENDING = {
    "hands": ["123m456p789s11123z", "1479m1479p147s45z", "258m258p258s4567z", "369m369p369s4567z"],
    "wall": "1m1p1s2z",
}


def solver_bench():
    positions = {
        "doudizhu/two-hands": {"hands": ["3455778TJQKA22", "34466899TTJQQB"]},
        "doudizhu/three-hands": {"hands": ["399JQKK2B", "488JAR", "89TKA"], "turn": 1},
        "doudizhu-laizi/wilds": {"hands": ["34577JK", "66899Q2"], "wild": "7"},
        "doudizhu-4p/bombs": {"hands": ["379KKKKK", "48AA", "55TBB", "66666J"]},
        "paoyao/ending": {"hands": ["44AK", "5TT9", "78Q", "6633"], "points": [80, 75]},
        "shengji/ending": SHENGJI_ENDING,
        "mahjong-northeast/ending": MAHJONG_ENDING,
        "mahjong-mcr/ending": MAHJONG_ENDING,
    }
    for name, fields in positions.items():
        yield name, partial(solved, name.partition("/")[0], **fields)


def search_bench():
    hands = ["3455778TJQKA22", "34466899TTJQQB"]
    table = {"hand": "123m4568p23789s11z", "discards": ["19m", "23z", "9p1s", "5z"], "wall": 60}
    yield "doudizhu/open-hands", partial(analysed, "doudizhu", hands=hands)
    more = ["7C 8C 3D", "9C JC QD", "3C 4C AD", "5C 6C 3H"]
    larger = [f"{hand} {cards}" for hand, cards in zip(SHENGJI_ENDING["hands"], more, strict=True)]
    yield "shengji/eight-open-cards", partial(analysed, "shengji", **SHENGJI_ENDING | {"hands": larger})
    yield "mahjong-wuhan/table/mcts", partial(searched_moves, "mahjong-wuhan", indicator="3p", **table)
    yield "doudizhu/mcts", partial(searched_game, "doudizhu", NO_BIDDING)
    unsolved = "mcts:nodes=5000,solver_cards=0"
    yield (
        "shengji/mcts-unsolved",
        partial(searched_game, "shengji", {"declare_timing": "after_deal"}, unsolved),
    )
    yield "mahjong-northeast/mcts", partial(searched_game, "mahjong-northeast")


def tournaments():
    for game in GAMES:
        yield f"{game}/rule", partial(tournament_rows, game, deals=8 if game in MAHJONG else 50)
    baselines = ["always_beat", "teammate_aware"]
    yield "shengji/baselines", partial(tournament_rows, "shengji", baselines, deals=50)
    for game in ("paoyao", "shengji", "mahjong-northeast"):
        yield f"{game}/matches", partial(tournament_rows, game, ["rule", "random"], deals=1, matches=True)


GROUPS = {
    "moves": [climbing_moves],
    "perft": [climbing_trees, shengji_trees, mahjong_trees],
    "games": [whole_games],
    "tournament": [tournaments],
    "solver": [solver_bench],
    "search": [search_bench],
}
COUNTS = {
    f"{group}/{name}": count
    for group, tables in GROUPS.items()
    for table in tables
    for name, count in table()
}
"""Each is named GROUP/GAME/CASE, so that `pytest tests/release -k shengji` or `-k perft` picks some."""
