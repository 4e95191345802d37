"""The versions of the saved format, and the way from each to the next.

Any change to a stored record, even a new field, needs a new format: an older Wishforge must refuse such a
world as newer, and not take it for damaged. docs/architecture.md gives the steps.
"""

from collections.abc import Callable
from typing import Any

FORMAT = 2
CHECKSUMS_SINCE = 2

Plain = dict[tuple[str, str], Any]
"""A saved world as JSON values, by table and key."""


def only_additions(records: Plain) -> Plain:
    """New tables start empty, and new fields take their defaults."""
    return records


MIGRATIONS: dict[int, Callable[[Plain], Plain]] = {1: only_additions}
"""By the format that each one reads. It returns the records of the next."""


def migrated(records: Plain, found: int) -> Plain:
    for version in range(found, FORMAT):
        records = MIGRATIONS[version](records)
    return records
