"""Bring the Chinese catalogue up to date with the source, and compile it.

python scripts/messages.py

Run it after changing a message. Translate what it lists in games/text/locale/zh.po, and run it again.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from paiju.games.catalog import game_specs
from paiju.games.text.messages import COUNTED, NAME

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "games/text/locale/zh.po"
_FOLDERS = ("app", "games", "heuristics", "search", "solver", "tournaments")
_KINDS_OF_FILE = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS: dict[str, tuple[int, ...] | None] = {"_": None, "ngettext": (1, 2), "t": None, "later": None}
_OPTIONS = {"parse_template_string": True}

Key = tuple[str | None, str | tuple[str, ...]]
"""A context, and a message with its plural if it has one."""


def _extracted(keywords: dict[str, tuple[int, ...] | None]) -> Iterator[str | tuple[str, ...]]:
    for path in sorted(path for folder in _FOLDERS for path in (ROOT / folder).rglob("*")):
        if method := _KINDS_OF_FILE.get(path.suffix):
            yield from (
                found[1] for found in extract.extract_from_file(method, path, keywords, options=_OPTIONS)
            )


def _declared_names() -> Iterator[str]:
    for spec in game_specs().values():
        fields = (*spec.position_fields, *spec.notes_fields, *spec.score_fields)
        options = (name for option in spec.listed_options for name in (option.name, *option.choices))
        yield from (spec.name, *spec.roles, *spec.deal_fields, *options, *(field.name for field in fields))


def needed() -> list[Key]:
    """All that the source asks for. Names that it puts together as it runs are only in the catalogue."""
    names = (*_extracted({"term": (1,), "in_words": (1,)}), *_declared_names())
    words = (name for name in names if len(name) > 1 and not name[0].isdigit())
    return [
        *((None, message) for message in _extracted(_KEYWORDS)),
        *((COUNTED, noun) for noun in _extracted({"counted": (2,)})),
        *((NAME, name) for name in words),
    ]


def stored() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file)


def updated() -> Catalog:
    """Without the messages that are no longer used, and with the new ones left empty."""
    catalog, keys = stored(), dict.fromkeys(needed())
    for message in [each for each in catalog if each.id and each.context in (None, COUNTED)]:
        if (message.context, message.id) not in keys:
            catalog.delete(message.id[0] if message.pluralizable else message.id, message.context)
    for context, text in keys:
        if catalog.get(text, context) is None:
            catalog.add(text, context=context)
    return catalog


def untranslated(catalog: Catalog) -> list[object]:
    return [each.id for each in catalog if each.id and not (each.string and all(each.string))]


def compiled(catalog: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()


def main() -> None:
    catalog = updated()
    with SOURCE.open("wb") as file:
        pofile.write_po(file, catalog, width=0, sort_output=True, no_location=True)
    SOURCE.with_suffix(".mo").write_bytes(compiled(stored()))
    if missing := untranslated(catalog):
        sys.exit("\n".join(["To be translated:", *map(str, missing)]))


if __name__ == "__main__":
    main()
