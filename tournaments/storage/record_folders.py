"""A folder of records, such as an import fills."""

from pathlib import Path

from paiju.games.errors import InputError
from paiju.games.record import FORMAT
from paiju.games.text.files import change_file, read_object
from paiju.games.text.messages import _, counted
from paiju.games.text.notices import warn


def records_in(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json")
    records = [path for path in files if _may_be_record(path)]
    if not records:
        raise InputError(
            _(
                "there is no record in {folder}. `paiju import` makes them of logs that show every hand.",
                folder=folder,
            )
        )
    if others := len(files) - len(records):
        warn(_("Left out of {folder}, as no records: {files}.", folder=folder, files=counted(others, "file")))
    return records


def _may_be_record(path: Path) -> bool:
    """A damaged record counts, so that it is refused and not passed over."""
    try:
        return read_object(path).get("format") == FORMAT
    except InputError:
        return path.is_file() and FORMAT.encode() in change_file(path, path.read_bytes)
