"""`delete`: remove a world for good."""

from argparse import Namespace

from game.cli.asking import confirm
from game.host.saves import rescue


def run(asked: Namespace) -> None:
    rescue.check_is_world(asked.world)
    confirm(
        f"Delete the world in {asked.world}, with all its wishes and backups? This cannot be undone.", asked
    )
    rescue.delete(asked.world)
    print("Deleted.")
