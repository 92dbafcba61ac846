"""The kinds of outside bot, and how a user names one."""

import functools
import hashlib
import os
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from paiju.games.errors import InputError, quote
from paiju.games.game import Game
from paiju.games.text.messages import _, listing, term
from paiju.heuristics.parameters import Parameter
from paiju.tournaments.bots import commands, host, placeholders, plays
from paiju.tournaments.bots.botzone.games import GAMES
from paiju.tournaments.bots.process import Process, Supervisor, module_command

PYTHON, RLCARD, DOUZERO, COMMAND, BOTZONE = "python", "rlcard", "douzero", "cmd", "botzone"

# Elsewhere there is no fork, or system libraries do not survive it.
_CAN_FORK = sys.platform == "linux"
_DIGEST_LENGTH = 16
_PARAMETERS = r"(?:\s*:\s*(?P<parameters>[\w-]+\s*=[^:]*))?"
_WITH_KIND = re.compile(
    rf"(?P<kind>{RLCARD}|{DOUZERO}|{COMMAND}|{BOTZONE})\s*:\s*(?P<target>.*?){_PARAMETERS}", re.I | re.S
)
_PYTHON_OBJECT = re.compile(rf"(?P<target>.+?\.py(?::[\w.]+)?|[\w.]+:[\w.]+){_PARAMETERS}", re.I)
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*=")
_INTERPRETERS = dict.fromkeys((".js", ".mjs", ".cjs", ".ts"), "node")
_INTERPRETERS |= {".pl": "perl", ".rb": "ruby", ".sh": "sh", ".lua": "lua", ".php": "php"}
_INTERPRETERS |= {".jar": "java -jar", ".java": "java"}
SCRIPT_SUFFIXES = {".py", *_INTERPRETERS}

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
    values: tuple[tuple[str, float], ...] = ()
    """Those of its placeholders. With other values it is another program, and so has other processes."""

    @property
    def name(self) -> str:
        return self.target if self.kind == PYTHON else f"{self.kind}:{self.target}"

    @property
    def is_hosted(self) -> bool:
        return self.kind not in (COMMAND, BOTZONE)

    def serves_many_games(self, keep: bool) -> bool:
        return self.kind != BOTZONE and (keep or (self.is_hosted and _CAN_FORK))

    def declared_parameters(self) -> list[Parameter]:
        """Those that the placeholders in its command stand for."""
        return [] if self.is_hosted else placeholders.declared_in(self._words())

    def with_values(self, parameters: Mapping[str, float]) -> "Program":
        names = (parameter.name for parameter in self.declared_parameters())
        return replace(self, values=tuple((name, parameters[name]) for name in names))

    def start(self, supervisor: Supervisor, keep: bool) -> Process:
        return supervisor.start(self.command(keep), self._working_folder(), self.environment())

    def command(self, keep: bool) -> list[str]:
        if self.is_hosted:
            mode = host.FORK if _CAN_FORK and not keep else host.SHARE
            return module_command(host.__name__, self.kind, self.target, mode)
        first, *rest = self._filled()[1]
        if script := self._python_script(first):
            return [sys.executable, str(script), *rest]
        if (script := self._script(first)) and not self._local(first):
            raise InputError(
                _(
                    '{script} is not executable. Give the command that runs it, as in "{example}".',
                    script=first,
                    example=self.kind + ":" + _INTERPRETERS[script.suffix.lower()] + " " + _as_word(first),
                )
            )
        return [str(self._local(first) or first), *rest]

    def environment(self) -> dict[str, str]:
        """The variables that its command sets."""
        return {} if self.is_hosted else self._filled()[0]

    def _working_folder(self) -> str:
        """Botzone's programs look for their data beside their source."""
        script = self._python_script(self._filled()[1][0]) if self.kind == BOTZONE else None
        return str(script.parent) if script else self.folder

    def _words(self) -> list[str]:
        # Shells take quotes off, so a lone path with spaces may well come without them.
        if self._file(self.target):
            return [self.target]
        try:
            return commands.split_words(self.target, commands.IS_WINDOWS)
        except ValueError:
            raise self._unreadable() from None

    def _filled(self) -> tuple[dict[str, str], list[str]]:
        """The leading variables, and the other words."""
        words, variables = placeholders.filled(self._words(), dict(self.values)), {}
        while words and _VARIABLE.match(words[0]) and not self._file(words[0]):
            name, _equals, value = words.pop(0).partition("=")
            variables[name] = value
        if not words:
            raise self._unreadable()
        return variables, words

    def _unreadable(self) -> InputError:
        return InputError(
            _(
                "cannot read the command {command}. Write it as in {kind}:./bot, and close every quote.",
                command=quote(self.target),
                kind=self.kind,
            )
        )

    def _path(self, name: str) -> Path:
        return Path(self.folder, os.path.expanduser(name))  # noqa: PTH111

    def _local(self, name: str) -> Path | None:
        return commands.find_program(self._path(name), commands.IS_WINDOWS)

    def _script(self, name: str) -> Path | None:
        path = self._path(name)
        return path if path.suffix.lower() in SCRIPT_SUFFIXES and os.path.isfile(path) else None  # noqa: PTH113

    def _file(self, name: str) -> Path | None:
        return self._local(name) or self._script(name)

    def _python_script(self, name: str) -> Path | None:
        """One for this Python to run. An executable one may name its own in its first line."""
        script = self._script(name)
        if not script or script.suffix.lower() != ".py":
            return None
        return None if self._local(name) and _names_interpreter(script) else script

    def named_files(self) -> list[Path]:
        """The program and the scripts that a command line names, but not its data, which it may write to.

        They are those of the default values, so that one fingerprint serves for all.
        """
        usual = replace(self, values=())
        first, *rest = usual._filled()[1]
        folder = usual._working_folder()
        scripts = [Path(folder, word) for word in rest if Path(word).suffix.lower() in SCRIPT_SUFFIXES]
        return [program, *scripts] if (program := self._file(first)) else scripts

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
                    "a {kind} bot plays {games}, not {game}.",
                    kind=self.kind,
                    games=listing(map(term, known), " or "),
                    game=term(game.spec.name),
                )
            )
        if not any(
            all(game.options[name] in values for name, values in rules.items())
            for rules in known[game.spec.name]
        ):
            raise InputError(_how_to_choose_rules(self.kind, f"{self.kind}2" in game.spec.presets))


def _how_to_choose_rules(kind: str, has_second: bool) -> str:
    if has_second:
        return _(
            "a {kind} bot knows only its own rules. Use --rule preset={kind}, or preset={kind}2 for its game "
            "with bidding.",
            kind=kind,
        )
    return _("a {kind} bot knows only its own rules. Use --rule preset={kind}.", kind=kind)


def _as_word(path: str) -> str:
    return f"'{path}'" if " " in path else path


def _names_interpreter(script: Path) -> bool:
    with suppress(OSError), script.open("rb") as file:
        return file.read(2) == b"#!"
    return False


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
