"""The tables of one server. Those in use are in memory, and all but puzzles are also on disk."""

from threading import Lock

from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.table import kept
from paiju.table.limits import Shelf
from paiju.table.sitting import Sitting


class Tables:
    def __init__(self) -> None:
        self._open: Shelf[Sitting] = Shelf("game")
        self._lock = Lock()

    def __contains__(self, key: str) -> bool:
        """Whether it is in memory."""
        return key in self._open

    def add(self, sitting: Sitting) -> str:
        key = self._open.add(sitting)
        self.keep(key, sitting)
        return key

    def get(self, key: str) -> Sitting:
        if key in self._open and kept.is_ahead(key, self._open.get(key)):
            self._open.discard(key)
        # Loading may compile, so it must not hold up the other tables.
        if key not in self._open and (sitting := kept.load(key)):
            with self._lock:
                if key not in self._open:
                    self._open.add(sitting, key)
        return self._open.get(key)

    def keep(self, key: str, sitting: Sitting) -> str:
        """Write what has changed. A game goes on where that fails, and the answer then says why."""
        progress = sitting.progress
        if sitting.is_puzzle or progress == sitting.saved or key not in self._open:
            return ""
        try:
            kept.save(key, sitting)
        except InputError as error:
            return _("This game will not outlast the server: {cause}", cause=error.message)
        sitting.saved = progress
        return ""

    def close(self, key: str) -> None:
        """The page has left it. Its file stays if there is something to come back to."""
        sitting = self.get(key) if key in self._open else kept.load(key)
        if sitting is None:
            return
        with sitting.lock:
            if sitting.is_puzzle or sitting.is_spent:
                self.delete(key)
            elif sitting.saved == sitting.progress:
                self._open.discard(key)

    def delete(self, key: str) -> None:
        self._open.discard(key)
        kept.delete(key)
