"""From a command line to a call of a command's function, and the help on both."""

import optparse
import shutil
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event

from rich.cells import cell_len

import paiju
from paiju.arguments import Flag, FlagParser, in_capitals
from paiju.cli.exit_status import BAD_INPUT
from paiju.cli.language import LANGUAGE
from paiju.cli.layout import padded
from paiju.games.errors import InputError, quote
from paiju.games.text.messages import _, localised
from paiju.games.text.values import read_name

_WIDEST_HELP, _HELP_COLUMN = 110, 28
_ABOUT = _("Search, exact solvers and bot tournaments for Chinese card games.")
_ALIASES = {"analyze": "analyse"}


@dataclass(frozen=True)
class Argument:
    """A word that belongs to no flag."""

    name: str
    help: str
    is_optional: bool = False
    repeats: bool = False

    @property
    def usage(self) -> str:
        name = in_capitals(self.name) + "..." * self.repeats
        return f"[{name}]" if self.is_optional else name


@dataclass(frozen=True)
class Command:
    run: Callable[..., None]
    """It gets the event that Ctrl-C sets, the arguments in order, and by name the flags that are set."""
    summary: str
    arguments: Sequence[Argument]
    flags: Sequence[Flag]
    examples: Sequence[str]

    @property
    def name(self) -> str:
        return self.run.__name__.removesuffix("_")


def command(
    summary: str, *arguments: Argument, flags: Sequence[Flag], examples: Sequence[str]
) -> Callable[[Callable[..., None]], Command]:
    """Make a function a command of the same name."""
    return lambda run: Command(run, summary, arguments, flags, examples)


def dispatch(commands: Iterable[Command], args: Sequence[str], stop: Event) -> None:
    by_name = {each.name: each for each in commands}
    name, *rest = _read_top_level(by_name, args)
    chosen = by_name[read_name("command", _ALIASES.get(name, name), by_name)]
    flags, words = _command_parser(chosen).read(rest)
    _check_count(chosen, words)
    flags.pop("lang", None)
    chosen.run(stop, *words, **flags)


def _read_top_level(commands: Mapping[str, Command], args: Sequence[str]) -> list[str]:
    """The command's name, and all that follows it."""
    summaries = _section(_("Commands:"), {name: each.summary for name, each in commands.items()})
    parser = FlagParser(
        [LANGUAGE],
        prog="paiju",
        usage=in_capitals("%prog [OPTIONS] COMMAND [ARGS]..."),
        version=f"paiju {paiju.__version__}",
        description=f"  {localised(_ABOUT)}\n",
        epilog=summaries + _examples(["solve doudizhu --hands 3455KK 345522"]),
        formatter=_Layout(),
    )
    parser.disable_interspersed_args()
    _flags, words = parser.read(args)
    if not words:
        parser.exit(BAD_INPUT, parser.format_help())
    return words


def _command_parser(chosen: Command) -> FlagParser:
    arguments = _section(_("Arguments:"), {in_capitals(each.name): each.help for each in chosen.arguments})
    return FlagParser(
        [*chosen.flags, LANGUAGE],
        prog=f"paiju {chosen.name}",
        usage=" ".join([in_capitals("%prog [OPTIONS]"), *(each.usage for each in chosen.arguments)]),
        description=f"  {localised(chosen.summary)}\n{arguments}",
        epilog=_examples(chosen.examples),
        formatter=_Layout(),
    )


def _check_count(chosen: Command, words: Sequence[str]) -> None:
    missing, extra = chosen.arguments[len(words) :], words[len(chosen.arguments) :]
    fix = _("Write it as in: paiju {example}", example=chosen.examples[0])
    if missing and not missing[0].is_optional:
        raise InputError(
            _("the argument {name} is missing. {fix}", name=in_capitals(missing[0].name), fix=fix)
        )
    if extra and not any(each.repeats for each in chosen.arguments):
        raise InputError(_("{extra} is an argument too many. {fix}", extra=quote(extra[0]), fix=fix))


class _Layout(optparse.IndentedHelpFormatter):
    """It keeps the lines of the description and the examples as they are."""

    def __init__(self) -> None:
        super().__init__(max_help_position=_HELP_COLUMN, width=_help_width())
        self.set_long_opt_delimiter(" ")

    def format_usage(self, usage: str) -> str:
        heading = localised(_("Usage:"))
        return f"{heading} {usage}\n"

    def format_heading(self, heading: str) -> str:
        return str(localised(_("Options:"))) + "\n"

    def format_option(self, option: optparse.Option) -> str:
        """optparse counts characters, where a terminal counts columns."""
        name = " " * self.current_indent + self.option_strings[option]
        is_long = cell_len(name) + 2 > self.help_position
        text = _wrapped("" if is_long else name, option.help or "", self.help_position)
        return f"{name}\n{text}\n" if is_long else f"{text}\n"

    def format_description(self, description: str | None) -> str:
        return description or ""

    def format_epilog(self, epilog: str | None) -> str:
        return epilog or ""


def _help_width() -> int:
    return max(min(shutil.get_terminal_size().columns, _WIDEST_HELP) - 2, 2 * _HELP_COLUMN)


def _wrapped(name: str, text: str, column: int) -> str:
    """A name, and its help in a column beside it."""
    text = localised(text)
    room = (_help_width() - column) * len(text) // max(cell_len(text), 1)
    return padded(name, column) + ("\n" + " " * column).join(textwrap.wrap(text, max(room, 1)))


def _section(title: str, entries: Mapping[str, str]) -> str:
    if not entries:
        return ""
    column = max(map(cell_len, entries)) + 4
    lines = (_wrapped(f"  {name}", text, column) for name, text in entries.items())
    return "\n".join(["", localised(title), *lines, ""])


def _examples(examples: Iterable[str]) -> str:
    return "\n".join(["", localised(_("Example:")), *(f"  paiju {example}" for example in examples), ""])
