"""The kinds of outside bot, and how a user names one."""

import functools
import hashlib
import os
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.text.messages import _
from paiju.tournaments.bots import commands, host, plays
from paiju.tournaments.bots.botzone.games import GAMES
from paiju.tournaments.bots.process import module_command

PYTHON, RLCARD, DOUZERO, COMMAND, BOTZONE = "python", "rlcard", "douzero", "cmd", "botzone"

# Elsewhere there is no fork, or system libraries do not survive it.
_CAN_FORK = sys.platform == "linux"
_DIGEST_LENGTH = 16
_PARAMETERS = r"(?:\s*:\s*(?P<parameters>[\w-]+\s*=[^:]*))?"
_WITH_KIND = re.compile(
    rf"(?P<kind>{RLCARD}|{DOUZERO}|{COMMAND}|{BOTZONE})\s*:\s*(?P<target>.*?){_PARAMETERS}", re.I | re.S
)
_PYTHON_OBJECT = re.compile(rf"(?P<target>.+?\.py(?::[\w.]+)?|[\w.]+:[\w.]+){_PARAMETERS}", re.I)
SCRIPT_SUFFIXES = {".py", ".js", ".mjs", ".cjs", ".ts", ".pl", ".rb", ".sh", ".lua", ".php", ".jar", ".java"}

_RULE_SETS: Mapping[str, Mapping[str, list[Mapping[str, Collection[object]]]]] = {
    RLCARD: {
        plays.GAME: [{"bidding": ["none"], "kickers": ["strict"], "shuttle": [False], **plays.PLAIN_RULES}]
    },
    DOUZERO: {
        plays.GAME: [
            {"bidding": ["none"], "kickers": ["loose", "strict"], "shuttle": [False], **plays.PLAIN_RULES}
        ]
    },
    BOTZONE: {name: game.rules for name, game in GAMES.items()},
}
"""By game, the options under which such an agent knows every move. Each kind has a preset of its name."""


@dataclass(frozen=True)
class Program:
    kind: str
    target: str
    """A command line, or the name of a Python object."""
    folder: str
    """Where it runs, and where its relative paths start."""
    files: tuple[Path, ...] = ()
    fingerprint: str = ""
    """Its main source files and their digest, once it has been met."""

    @property
    def name(self) -> str:
        return self.target if self.kind == PYTHON else f"{self.kind}:{self.target}"

    @property
    def is_hosted(self) -> bool:
        return self.kind not in (COMMAND, BOTZONE)

    def serves_many_games(self, keep: bool) -> bool:
        return self.kind != BOTZONE and (keep or (self.is_hosted and _CAN_FORK))

    def command(self, keep: bool) -> list[str]:
        if self.is_hosted:
            mode = host.FORK if _CAN_FORK and not keep else host.SHARE
            return module_command(host.__name__, self.kind, self.target, mode)
        # Shells take quotes off, so a lone path with spaces may well come without them.
        if program := self._local(self.target):
            return [str(program)]
        try:
            first, *rest = commands.split_words(self.target, commands.IS_WINDOWS)
        except ValueError:
            raise InputError(
                _(
                    "cannot read the command {target}. Write it as in {kind}:./bot, and close every quote.",
                    target=quote(self.target),
                    kind=self.kind,
                )
            ) from None
        return [str(self._local(first) or first), *rest]

    def _local(self, name: str) -> Path | None:
        path = Path(self.folder, os.path.expanduser(name))  # noqa: PTH111
        return commands.find_program(path, commands.IS_WINDOWS)

    def named_files(self) -> list[Path]:
        """The program and the scripts that a command line names, but not its data, which it may write to."""
        first, *rest = self.command(keep=False)
        scripts = [Path(self.folder, word) for word in rest if Path(word).suffix.lower() in SCRIPT_SUFFIXES]
        return [program, *scripts] if (program := self._local(first)) else scripts

    def check_unchanged(self, files: Iterable[Path]) -> None:
        """Each new process reads the code anew, and the games of two versions must not be added up."""
        if self.fingerprint and fingerprint(files) != self.fingerprint:
            raise InputError(
                _(
                    "the code of {name} has changed during the run. Restore it and run the same "
                    "command again, or start anew in another folder.",
                    name=self.name,
                )
            )

    def check_rules(self, game: Game) -> None:
        if self.kind not in _RULE_SETS:
            return
        known = _RULE_SETS[self.kind]
        if game.spec.name not in known:
            raise InputError(
                _(
                    "a {kind} bot plays {known}, not {name}.",
                    kind=self.kind,
                    known=" or ".join(known),
                    name=game.spec.name,
                )
            )
        if not any(
            all(game.options[name] in values for name, values in rules.items())
            for rules in known[game.spec.name]
        ):
            has_second = f"{self.kind}2" in game.spec.presets
            other = _(", or preset={kind}2 for its game with bidding", kind=self.kind) if has_second else ""
            raise InputError(
                _(
                    "a {kind} bot knows only its own rules. Use --rule preset={kind}{other}.",
                    kind=self.kind,
                    other=other,
                )
            )


def fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with suppress(OSError):
            facts = path.stat()
            digest.update(_digest(path, facts.st_mtime_ns, facts.st_size))
    return digest.hexdigest()[:_DIGEST_LENGTH]


@functools.lru_cache
def _digest(path: Path, changed: int, size: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _is_program(path: Path) -> bool:
    is_named_like_one = path.suffix.lower() in ("", ".exe", ".out")
    return is_named_like_one and commands.find_program(path, commands.IS_WINDOWS) is not None


def _real(folder: Path) -> str:
    try:
        return os.path.realpath(folder)
    except ValueError:
        raise InputError(
            _("{folder} is no path. Name the bot's folder.", folder=quote(str(folder)))
        ) from None


def is_command(text: str) -> bool:
    found = _WITH_KIND.fullmatch(text)
    return bool(found and found["kind"].lower() in (COMMAND, BOTZONE))


def read_program(text: str, folder: Path) -> tuple[Program, str] | None:
    """The program that the text names and its `key=value,…`; or None if it names no outside bot."""
    text = text.replace("：", ":")
    found = _WITH_KIND.fullmatch(text) or _PYTHON_OBJECT.fullmatch(text)
    if not found and (Path(text).suffix.lower() in SCRIPT_SUFFIXES or _is_program(folder / text)):
        raise InputError(
            _(
                '{text} looks like a program. Give the command that runs it, as in "cmd:node bot.js".',
                text=text,
            )
        )
    if not found:
        return None
    kind = found.groupdict().get("kind", PYTHON).lower()
    return Program(kind, found["target"].strip(), _real(folder)), found["parameters"] or ""
