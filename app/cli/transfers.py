"""The commands that bring games from other programs, and take them there."""

import json
from threading import Event

import paiju
from paiju.arguments import Flag
from paiju.cli.flags import JSON, NUMBER
from paiju.cli.layout import Lines, show
from paiju.cli.parser import Argument, command
from paiju.games.errors import InputError
from paiju.games.text.files import check_unused, encode, user_path, write_whole
from paiju.games.text.messages import _, ngettext

_LISTED_REFUSALS = 20


def _imported(result: "paiju.Import") -> Lines:
    yield from (each.error for each in result.refused[:_LISTED_REFUSALS])
    if len(result.refused) > _LISTED_REFUSALS:
        yield _("More were refused. --json lists them all.")
    if result.records:
        yield ngettext(
            "Wrote {count:,} game, as {first}.",
            "Wrote {count:,} games, from {first} on.",
            len(result.records),
            first=result.records[0],
        )
    if result.refused:
        yield ngettext("{count:,} game was refused.", "{count:,} games were refused.", len(result.refused))


@command(
    _("Turn the games of another program's log into records."),
    Argument("FILE", _("Another program's log, or your notes. The format is told from the content.")),
    flags=[
        Flag("--out", "DIR", _("The folder for the records: by default FILE's name with -records.")),
        Flag("--keep-names", help=_("Keep the players' names, ids and addresses.")),
        JSON,
    ],
    examples=["import data.txt --out games"],
)
def import_(stop: Event, file: str, out: str = "", keep_names: bool = False, as_json: bool = False) -> None:
    folder = out or user_path(file).name.partition(".")[0] + "-records"
    show(paiju.import_games(file, out=folder, keep_names=keep_names, stop=stop), as_json, _imported)


@command(
    _("Write a record as another program's log."),
    Argument("FILE", _("A record of a finished game.")),
    flags=[
        Flag("--format", "NAME", _("botzone or rlcard-showdown.")),
        Flag("--out", "FILE", _("Save it here, and do not print it.")),
        NUMBER,
        JSON,
    ],
    examples=["export game.json --format botzone --out log.json"],
)
def export(
    stop: Event, file: str, format: str = "", out: str = "", number: str | None = None, as_json: bool = False
) -> None:
    from paiju.cli.sources import read_file
    from paiju.logs.reading import record_in

    if not format:
        raise InputError(_("name the format, as in --format botzone or --format rlcard-showdown."))
    text = json.dumps(paiju.export_game(record_in(read_file(file, number)), format=format))
    if not out:
        print(text)
        return
    check_unused(out)
    write_whole(out, encode(text + "\n"))
    show({"path": out}, as_json, lambda _result: [_("Wrote {path}.", path=out)])
