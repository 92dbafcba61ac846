"""Fuzz one reader with atheris: `python scripts/fuzz.py READER CORPUS_FOLDER -max_total_time=600`.

A reader must give its result or raise InputError, and compiled code must be able to use that result. The
folder is seeded with real inputs, and keeps those that reach new code. Other flags go to libFuzzer.
"""

import argparse
import importlib
import inspect
import itertools
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest import mock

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
    from paiju.heuristics.learned.weights import load_weights
    from paiju.requests import read_request, read_stored
    from paiju.search.strategies import read_strategy
    from paiju.tournaments.inputs.deal_file import read_deals
    from paiju.tournaments.inputs.event_file import read_event_file

    importlib.import_module("paiju.experiments")

    GAMES = [load_game(name).spec.name for name in game_specs()]

STORED = CHECKOUT / "tests" / "stored"
FOLDER = STORED / "tournament-1-doudizhu"
DEALT_GAMES = ("doudizhu", "paoyao", "shengji", "guandan", "mahjong-mcr")
SCRATCH, TICKS = tempfile.TemporaryDirectory(), itertools.count()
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
                    fields[turns] = ", ".join(f"{turn['seat']}:{turn['move']}" for turn in table[turns])
                if len(record.turns) < 4 or len(record.turns) % 9 == 0:
                    yield as_lines({"game": name, **fields})
            record.play(paiju.choose_move(record, strategy="rule"))


def stored(*patterns: str) -> Iterator[bytes]:
    return (path.read_bytes() for pattern in patterns for path in STORED.glob(pattern))


def with_file(suffix: str, read: Callable[[Path], object]) -> Reader:
    path = Path(SCRATCH.name, f"input{suffix}")

    def write_and_read(data: bytes) -> None:
        path.write_bytes(data)
        read(path)

    return write_and_read


def read_deal_file(path: Path) -> None:
    for name in DEALT_GAMES:
        with suppress(paiju.InputError):
            game = load_game(name)
            game.deal(0, 0, read_deals(game, path)[0])


def deal_files() -> Iterator[bytes]:
    yield from stored("deals-*")
    for game in map(load_game, DEALT_GAMES):
        names = [f"hand_{seat + 1}" for seat in range(game.seats)]
        yield f"{','.join(names)}\n{','.join(game.notation.dealt_hands(game.deal(0, 0)))}\n".encode()


def read_event(path: Path) -> None:
    """As far as a run goes before it starts a bot or writes a file."""
    fields = read_event_file(path, inspect.signature(paiju.tournament).parameters)
    if "game" in fields:
        load_game(fields["game"], fields.get("options"))


def read_weights(path: Path) -> None:
    # The cache of loaded weights goes by the time of the last change.
    os.utime(path, ns=(0, next(TICKS)))
    load_weights(load_game("doudizhu"), path)


def resume_folder(data: bytes) -> None:
    """The first byte picks the file that the others replace."""
    names, folder = sorted(path.name for path in FOLDER.iterdir()), Path(SCRATCH.name, "event")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(FOLDER, folder)
    (folder / names[sum(data[:1]) % len(names)]).write_bytes(data[1:])
    with suppress(paiju.InputError):
        paiju.stored_game(folder, 0)
    # Drawing the report would take nearly all the time.
    with mock.patch("paiju.tournaments.reports.plots.as_png", return_value=b""):
        paiju.tournament(STORED / "event-1-doudizhu.toml", out=folder, jobs=1)


def folder_files() -> Iterator[bytes]:
    return (bytes([place]) + path.read_bytes() for place, path in enumerate(sorted(FOLDER.iterdir())))


FAMILIES = {"climbing": "doudizhu paoyao", "shengji": "shengji", "guandan": "guandan", "mahjong": "mahjong"}
READERS: dict[str, tuple[Reader, Iterator[bytes]]] = {
    **{f"{name}-cards": (read_question, questions(games)) for name, games in FAMILIES.items()},
    **{f"{name}-positions": (read_position, positions(games)) for name, games in FAMILIES.items()},
    "records": (
        lambda data: read_stored(parse_object(data)),
        stored("position-*", "record-*", "match-*"),
    ),
    "deals": (with_file(".csv", read_deal_file), deal_files()),
    "events": (with_file(".toml", read_event), stored("event-*")),
    "parameters": (
        with_file(".json", lambda path: read_strategy(load_game("doudizhu"), path)),
        stored("parameters-*"),
    ),
    "weights": (with_file(".npz", read_weights), stored("weights-*")),
    "folders": (resume_folder, folder_files()),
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
