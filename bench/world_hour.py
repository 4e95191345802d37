"""Play the first hour with a scripted player, and print what was new in each ten minutes.

python -m bench.world_hour [SEED]
"""

import sys
from collections import defaultdict
from itertools import pairwise
from statistics import median

from bench.world_player import Player
from game.engine import stats
from game.engine.commits import Commit, Outcome, Use
from game.host.options import Options
from game.host.realm import Realm, scratch_realm


class Diary:
    """What a player met for the first time, and when."""

    def __init__(self, realm: Realm, player: Player) -> None:
        self._world, self._player = realm.world, player
        self.firsts: dict[str, float] = {}
        self.wishes: list[float] = []
        self.failures: list[str] = []
        self.goalless = 0
        realm.engine.on_commit.append(self._notice)
        realm.engine.on_outcome.append(self._count)

    def _notice(self, commit: Commit) -> None:
        me, now = self._player.me, self._world.clock.time
        news = [
            f"{e.emoji} {e.text}"
            for e in commit.events
            if e.effect in ("goal", "discovery", "event", "weather")
        ]
        for old, new in commit.entities:
            if new and new.holder == me.id and not old:
                news.append(f"🎁 {new.name}")
            if old and not new and "breed" in old.stats and stats.number(old, "hp") <= 0:
                news.append(f"⚔️ {old.stats['breed']}")
            if old and new and new.id == me.id and stats.number(new, "level") > stats.number(old, "level"):
                self.wishes.append(now)
        for text in news:
            self.firsts.setdefault(text.replace(f"{me.name} ", ""), now)
        self.goalless += not me.stats.get("goal")

    def _count(self, use: Use, outcome: Outcome) -> None:
        if outcome.failed:
            self.failures.append(f"{use.tool}: {outcome.message}")


def main(seed: int) -> None:
    with scratch_realm(Options(seed=seed, model="none")) as realm:
        player = Player(realm)
        diary = Diary(realm, player)
        player.play(until=3600)
    tens = defaultdict(list)
    for text, time in diary.firsts.items():
        tens[int(time // 600)].append(f"{int(time // 60):3}  {text}")
    for ten, lines in sorted(tens.items()):
        print(f"Minutes {ten * 10} to {ten * 10 + 10}", *lines, sep="\n")
    gaps = [(later - earlier) / 60 for earlier, later in pairwise([0, *diary.wishes])]
    print(f"{len(gaps)} wishes, {min(gaps):.1f} to {max(gaps):.1f} minutes apart, median {median(gaps):.1f}")
    print(f"{player.faints} faints, {diary.goalless} moments with no goal, {len(diary.failures)} tool errors")
    print(*sorted(set(diary.failures)), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
