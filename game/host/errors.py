"""The errors that a host is told of. Importing this costs no command the server's start-up."""

from game.engine.save_file import SaveError
from game.master.world_file import WorldFileError
from ttc_lib import ToolError


class HostError(Exception):
    """The message is for the one who is hosting."""


EXPECTED = HostError, SaveError, ToolError, WorldFileError
"""The errors whose messages say all that their reader needs."""
