"""`restore`: put a backup in a world's place."""

from argparse import Namespace

from game.cli.asking import confirm
from game.engine.save_file import SaveError
from game.host.options import Options
from game.host.saves import backups, rescue


def run(asked: Namespace) -> None:
    folder = Options(asked.world).folder()
    if asked.list:
        rescue.check_is_world(folder)
        lines = [f"{backup.when}  {backup.path}" for backup in backups.listed(folder)]
        print(*lines or [f"{folder} has no backup."], sep="\n")
        return
    if asked.backup:
        path, which = asked.backup, str(asked.backup)
    elif latest := rescue.last_good(folder):
        path, which = latest.path, f"its backup of {latest.when}"
    else:
        raise SaveError(f"{folder} has no good backup.")
    confirm(f"Take the world in {folder} back to {which}? Its present files are kept aside.", asked)
    aside = rescue.restore(folder, path)
    print(f"Restored. The earlier files are in {aside}." if aside else "Restored.")
