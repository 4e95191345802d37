"""The engine's tuning values. Distances are in tiles and times in seconds."""

CHUNK = 16  # the side of the squares in which land is made and entities are indexed
FARTHEST = 1_000_000  # no coordinate lies beyond this
LARGEST = 10**12  # nor any stat

# One use with local reach, together with all that it leaves behind.
RADIUS = 16  # how far from its user it may change anything
CHANGE = 500  # the sum of its changes to stats that souls care about
SPAWNS = 12  # entities, timers and definitions made, and entities removed
TILES = 64
RUNS = 2000  # calls into the sandbox
SLOW_RUN = 0.025  # a call that takes this long...
SLOW_RUN_COUNTS = 100  # ...counts as so many
LIFETIME = 600

# One act of the director, which has world reach.
ACT_SPAWNS = 48  # entities made, with what they hold
ACT_TILES = 900
ACT_CHANGE = 300  # the sum of what it adds to the stats that players care about

# Any use.
TOOL_SECONDS = 0.05
DECREE_SECONDS = 2.0  # for the Game Master's own uses: a slow machine must still make a world
CALLS = 5000  # to the API
EVENTS = 64  # things shown, said and recorded
LAW_DEPTH = 6  # laws set off by laws
LOCAL_LAW_DEPTH = 3  # less, so that the world's own laws always have the last word
LAW_FIRINGS = 200  # in all, after one commit
SHORTEST_WAIT = 0.1  # for timers and repeating laws

NAME = 60  # characters
TEXT = 400
STATS_EACH = 96  # on one entity
DEFINITIONS = 512  # of stats, and of terrains
CHOICES = 32  # for one parameter
PLAYERS_FOUND = 12  # by one call
SCENERY = 24  # looks of one terrain
HELD = 256  # by one entity
PATTERNS = 4096  # held by the Game Master
CHRONICLE = 2000  # lines kept
MEMORIES = 32  # of one soul
OPINIONS = 64  # of one person
EARSHOT = 6  # within which souls witness what is recorded
WITNESSES = 8
LONGEST_TASK = 60  # for which a soul can be engaged
FASTEST = 20  # tiles a second
LONGEST_PATH = 48
