import sqlite3
from collections.abc import Hashable


class Ledger:
    """What an import has met so far. It spills to a temporary file, so memory stays flat."""

    def __init__(self) -> None:
        self.store = sqlite3.connect("")
        self.store.execute("PRAGMA cache_size = -16000")
        self.store.execute("CREATE TABLE met (thing INTEGER PRIMARY KEY, note)")

    def is_first(self, thing: Hashable, note: str = "") -> bool:
        entry = hash(thing), note
        return bool(self.store.execute("INSERT OR IGNORE INTO met VALUES (?, ?)", entry).rowcount)

    def note_on(self, thing: Hashable) -> str:
        """The note from when it was first met."""
        query = "SELECT note FROM met WHERE thing = ?"
        return self.store.execute(query, [hash(thing)]).fetchone()[0]

    def close(self) -> None:
        self.store.close()
