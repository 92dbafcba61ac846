"""Fuzz one reader with atheris: `python scripts/fuzz.py READER CORPUS_FOLDER -max_total_time=600`.

A reader must give its result or raise InputError, and compiled code must be able to use that result. The
folder is seeded with real inputs, and keeps those that reach new code. Other flags go to libFuzzer.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

os.environ["NUMBA_BOUNDSCHECK"] = "1"

import atheris

CHECKOUT = Path(__file__).parents[1]
LAYERS = ("games", "heuristics", "solver", "search", "tournaments")
NOT_ONLY_PYTHON = [
    ".".join(("paiju", *path.relative_to(CHECKOUT).with_suffix("").parts)).removesuffix(".__init__")
    for layer in LAYERS
    for path in (CHECKOUT / layer).rglob("*.py")
    if "runtime" in path.parts or "runtime.jit import" in path.read_text("utf-8")
]
"""numba cannot compile bytecode that atheris has instrumented."""

with atheris.instrument_imports(include=["paiju"], exclude=NOT_ONLY_PYTHON):
    import paiju
    from paiju.games.catalog import game_specs, load_game
    from paiju.games.runtime.rng import new_stream
    from paiju.games.text.files import parse_object
    from paiju.games.text.notices import collecting
    from paiju.requests import read_request, read_stored

    GAMES = [load_game(name).spec.name for name in game_specs()]

STORED = CHECKOUT / "tests" / "stored"
Reader = Callable[[bytes], object]


def as_lines(fields: dict[str, Any]) -> bytes:
    """A request as NAME=VALUE lines, which survive a mutation far more often than JSON does."""
    texts = {name: json.dumps(value, ensure_ascii=False).strip('"') for name, value in fields.items()}
    return "\n".join(f"{name}={text}" for name, text in texts.items() if text != "null").encode()


def from_lines(data: bytes) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, _, text in (line.partition("=") for line in data.decode(errors="ignore").splitlines()):
        fields[name] = text
        with suppress(ValueError, RecursionError):
            fields[name] = json.loads(text) if text.startswith(("[", "{")) else text
    return read_request(fields)


def read_question(data: bytes) -> None:
    request = from_lines(data)
    game = load_game(request.pop("game"), request.pop("options", None))
    if operation := game.operations.get(str(request.pop("op", ""))):
        json.dumps(operation(request))


def read_position(data: bytes) -> None:
    request = from_lines(data)
    game = load_game(request.pop("game"), request.pop("options", None))
    if game.insights.study(request):
        return
    position = game.read_position(request)
    game = position.game
    state = position.state if position.face_up else game.sample(position.state, new_stream(0))
    json.dumps(position.facts())
    move = game.moves(state)[0]
    if game.notation.read_move(position.state, game.notation.write_move(position.state, move)) != move:
        raise AssertionError("a sampled world has a move that the position lacks")
    game.after(state, move)


def cases(family: str) -> Iterator[dict[str, Any]]:
    for path in sorted((CHECKOUT / "tests" / "cases").glob("*.jsonl")):
        for line in path.read_text("utf-8").splitlines():
            if (request := json.loads(line)["request"])["game"].startswith(tuple(family.split())):
                yield request


def questions(family: str) -> Iterator[bytes]:
    yield from (as_lines(request) for request in cases(family) if request["op"] not in ("solve", "move"))


def positions(family: str) -> Iterator[bytes]:
    for request in cases(family):
        if request.pop("op") in ("solve", "move"):
            yield as_lines({name: value for name, value in request.items() if name != "strategy"})
    for name in (name for name in GAMES if name.startswith(tuple(family.split()))):
        spec, record = game_specs()[name], paiju.Record(name)
        while record.to_act is not None:
            for table, known in ((record.view, spec.view_fields), (record.state, spec.open_fields)):
                fields = {field.name: table.get(field.name) for field in known}
                for turns in {"history", "bids"} & fields.keys():
                    fields[turns] = ", ".join(f"{turn['seat']}:{turn['move']}" for turn in fields[turns])
                if len(record.turns) < 4 or len(record.turns) % 9 == 0:
                    yield as_lines({"game": name, **fields})
            record.play(paiju.choose_move(record, strategy="rule"))


def stored(*patterns: str) -> Iterator[bytes]:
    return (path.read_bytes() for pattern in patterns for path in STORED.glob(pattern))


FAMILIES = {"climbing": "doudizhu paoyao", "shengji": "shengji", "mahjong": "mahjong"}
READERS: dict[str, tuple[Reader, Iterator[bytes]]] = {
    **{f"{name}-cards": (read_question, questions(games)) for name, games in FAMILIES.items()},
    **{f"{name}-positions": (read_position, positions(games)) for name, games in FAMILIES.items()},
    "records": (
        lambda data: read_stored(parse_object(data)),
        stored("position-*", "record-*", "match-*"),
    ),
}


def fuzz(name: str, corpus: Path, flags: list[str]) -> None:
    read, seeds = READERS[name]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)

    def try_one(data: bytes) -> None:
        with collecting(), suppress(paiju.InputError):
            read(data)

    atheris.Setup([sys.argv[0], str(corpus), *flags], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("corpus", type=Path)
    args, others = parser.parse_known_args()
    fuzz(args.reader, args.corpus, others)
