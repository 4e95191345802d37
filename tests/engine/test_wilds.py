from game.engine.records import Biome
from game.engine.wilds import grow_chunk

PLAIN = Biome("plain", "grass", (0.5, 0.5, 0.5))
GROVE = Biome("grove", "moss", (0.5, 0.5, 0.5), heart=(8, 8, 30))
RIVER = Biome("river", "water", (0.5, 0.5, 0.5), winding=4)


def test_a_biome_with_a_heart_grows_there_on_every_seed_and_nowhere_else():
    for seed in range(20):
        assert set(grow_chunk(seed, (GROVE, PLAIN, RIVER), 0, 0)) == {"moss"}
        assert "moss" not in grow_chunk(seed, (GROVE, PLAIN, RIVER), 5, 0)


def test_a_winding_biome_is_a_thin_band():
    tiles = [tile for x in range(20) for y in range(20) for tile in grow_chunk(1, (RIVER, PLAIN), x, y)]
    assert 0.005 < tiles.count("water") / len(tiles) < 0.08
