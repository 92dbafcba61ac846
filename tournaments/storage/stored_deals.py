"""The cards of an event whose deals came from a file."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paiju.games.game import Game
from paiju.games.text.files import check_format, read_bytes
from paiju.games.text.messages import _
from paiju.games.text.values import Fields
from paiju.tournaments.inputs.deal_file import FORMAT, MAX_BYTES, VERSION, write_deals
from paiju.tournaments.storage.checksums import MISSHAPEN, Checksums, changed
from paiju.tournaments.storage.folder import RunFolder, TakenError
from paiju.tournaments.storage.scorebook import GAMES_FILE

DEALS_FILE = "deals.json"


def stored_deals(folder: Path, checksums: Checksums) -> list[Any]:
    """As they were written. A deal must go through its game's reader before it is played."""
    checksums.check(path := folder / DEALS_FILE)
    # Our own JSON is strict, and the lenient reader would take seconds over many deals.
    data = read_bytes(path, 2 * MAX_BYTES)
    try:
        check_format(content := json.loads(data), FORMAT, VERSION)
        return [*content["deals"]]
    except MISSHAPEN:
        raise changed(path) from None


def has_lost_deals(folder: Path) -> bool:
    return os.path.lexists(folder / GAMES_FILE) and not os.path.lexists(folder / DEALS_FILE)


def keep_deals(folder: RunFolder, game: Game, deals: Sequence[Fields]) -> None:
    path = folder.path / DEALS_FILE
    stored = stored_deals(folder.path, folder.checksums) if os.path.lexists(path) else []
    if stored[: len(deals)] != deals[: len(stored)]:
        raise TakenError(
            _(
                "{path} holds a run on other deals. Add new deals at the end, or choose a new folder.",
                path=folder.path,
            )
        )
    if len(deals) > len(stored):
        with folder.checksums.replacing(path):
            write_deals(game, path, deals)
