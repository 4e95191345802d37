"""Time the making of a new world, then walk 10,000 tiles east in it with a client's view kept up.

python -m bench.world_walk [SEED]
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from game.engine import motion
from game.engine.admission import usable
from game.host.hosting import TICK
from game.host.options import Options
from game.host.realm import Realm
from game.host.saves.keeper import SAVE_EVERY
from game.server import views
from game.server.sight import TERRAIN_WITHIN

TILES = 10_000
MAIN = Path(__file__).parent.parent / "main.py"


def time_new_world() -> float:
    """From starting Python to a saved world and a clean exit."""
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            str(MAIN),
            "simulate",
            "--minutes",
            "0",
            "--model",
            "none",
            "--world",
            folder,
        ]
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started


def megabytes_in_memory() -> float:
    """The most that the server's process has held so far, as Linux counts it."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def walk(realm: Realm) -> list[float]:
    """The seconds that each tick of the server took. The walker cannot faint, and hops what is in the way."""
    world, engine = realm.world, realm.engine
    me, sent = engine.join("walker"), ("", 0, 0)
    ticks: list[float] = []
    boots = usable(world, world.entities[me])[0].id
    while (walker := world.entities[me]).x < TILES:
        started = time.perf_counter()
        with engine.upkeep():
            if walker.stats["hp"] != 1000:
                walker = world.update(me, stats=walker.stats | {"hp": 1000, "max_hp": 1000})
            if stuck := not motion.is_moving(walker):
                hops = (
                    x for x in range(walker.x + 1, walker.x + 16) if engine.land.is_open(walker.place, x, 1)
                )
                if (x := next(hops, None)) is None:
                    engine.land.set_tile(walker.place, x := walker.x + 15, 1, "ice")
                motion.put_at(engine.land, walker, walker.place, x, 1)
        if stuck:
            engine.use(me, boots, {"direction": [1, 0]})
        engine.advance(world.clock.time + TICK)
        realm.minds.step()
        if walker.chunk != sent:
            place, cx, cy = sent = walker.chunk
            for row in range(cy - TERRAIN_WITHIN, cy + TERRAIN_WITHIN + 1):
                views.chunk_view(engine, place, cx + TERRAIN_WITHIN, row)
        if len(ticks) % round(SAVE_EVERY / TICK) == 0:
            realm.save()
        ticks.append(time.perf_counter() - started)
    return ticks


def main(seed: int) -> None:
    print(f"A new world: {median(time_new_world() for _ in range(5)):.2f} s, the median of 5")
    with TemporaryDirectory() as name:
        folder = Path(name)

        def megabytes_saved() -> float:
            return sum(file.stat().st_size for file in folder.iterdir()) / 1e6

        with Realm(Options(folder, seed=seed, model="none")):
            pass
        saved = megabytes_saved()
        with Realm(Options(folder, model="none")) as realm:
            realm.engine.advance(1)
            memory, ticks = megabytes_in_memory(), walk(realm)
            print(f"Memory: {memory:.0f} MB before, {megabytes_in_memory():.0f} MB after")
            print(f"Afterwards: {len(realm.world.souls())} souls, {len(realm.world.entities)} entities")
        print(f"The save: {saved:.2f} MB before, {megabytes_saved():.2f} MB after")
    figures = median(ticks), quantiles(ticks, n=1000)[-1], max(ticks)
    print(
        "Ticks: median {:.2f} ms, 99.9% under {:.1f} ms, longest {:.0f} ms".format(
            *(1000 * f for f in figures)
        )
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
