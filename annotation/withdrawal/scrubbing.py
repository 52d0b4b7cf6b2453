"""A database keeps the bytes of deleted rows until something overwrites them."""

import time

from django.db import connection
from django.utils.translation import gettext as _

from aparsin.errors import Refusal

CHECKPOINT_TRIES = 150


def scrub_store() -> None:
    if connection.in_atomic_block:
        return  # nothing is committed yet, and neither database vacuums inside a transaction
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # the planner's statistics hold sample values
            return
        cursor.execute("VACUUM")
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        # A checkpoint that waits for a long reader keeps every writer waiting behind it.
        cursor.execute("PRAGMA busy_timeout=1000")
        try:
            for _try in range(CHECKPOINT_TRIES):
                if not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    return
                time.sleep(1)
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
    raise Refusal(_("The database was too busy to be cleaned. Try again."))
