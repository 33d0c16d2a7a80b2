"""The records of a search through a level. No file holds them. Lengths are in grid steps."""

from .fields import record

# What is searched for, and how. It is the leader's: see `_kernels/search/__init__.py`.
SEARCH_PROBLEM = record(
    f8="speed_unit rise_unit",
    i8="hero goal goal_x0 goal_y0 goal_x1 goal_y1 x0 y0 x1 y1 unit reach air_reach is_scripted"
    " has_few_keys is_guided guide_length most_cost claimed seen_count",
)
# One worker's present rollout: an action held from a kept state.
ROLL = record(
    i8="leader number job spot next_action is_running action hold ticks held flies has_left quiet"
    " still has_yielded first_key last_key last_motion last_area place along astray slots stamp"
    " memos played progress worth subset wear timers crates memory motion is_near key",
)
# A kept state. It is `ticks` of `action` after its parent, with the buttons down for `held`.
SPOT = record(
    i8="save place",
    i4="parent ticks held action level cost along astray memo x y is_place",
)
# A state to go on from, and where a worker's yields for it are.
JOB = record(i8="spot manner worker first last")
QUEUED = record(i8="priority job")  # `job` is a spot times MANNERS, plus a manner
# One way to tell states apart. A state is new if one of its keys is new, or has a better score.
NOVELTY_KEY = record(i8="key score level")
SEEN = record(i8="key score")
# A body other than the hero that can move, and the box that it keeps to.
WATCHED = record(i8="slot role x0 y0 x1 y1")
NEED = record(f8="channel", i8="count")  # the most that any part asks of a channel
FIND = record(i8="kind a b c")
# The hero after one tick of a run that is played through.
TRACE = record(i8="x y holds support key outcome")

# Watched.role: it moves by itself, only when the hero has it move, or only with its parent
MOVES_ITSELF, LOOSE, FOLLOWS = range(3)
# NoveltyKey.level: the lower, the sooner its state is gone on from.
PLACES, MOVES, PHASES, FINE, FINE_PHASES = range(5)
LEVELS = 5
# Job.manner: heeding only keys that are not fine, waiting long with no input, or heeding all
COARSELY, WAITING, FINELY = range(3)
MANNERS = 3
# Find.kind, and its a, b and c
AREA = 0  # x and y of a place that the hero has been
EDGE = 1  # the keys of a place, and of one that it leads to
TARGET = 2  # the id and the cell of a pickup, checkpoint or goal that the hero got to
FALL = 3  # x and y of where it fell out of the level
WIN = 4  # a spot
# How a tick ended. An edge to a place with one of these as its key leads to that end.
GOES_ON, WON, ENDED, LOST, AWAY = range(5)

# An action is x + 1, plus 3 times (y + 1), plus 9 times the buttons.
IDLE = 4
BUTTON_SCALE = 9
CHANGE_COST = 3  # ticks that a change of action counts as, so that runs are steady
# What `mark_keys` can say of a key.
GUIDE, BAN = 1, 2
# What `advance` asks of Python.
HAS_YIELDED, WANTS_STATE, IS_DONE = 1, 2, 4

SINGLES = {"problem": SEARCH_PROBLEM, "roll": ROLL}
GROWING = {
    "spots": SPOT,
    "jobs": JOB,
    "heap": QUEUED,
    "novelty_keys": NOVELTY_KEY,
    "watched": WATCHED,
    "needs": NEED,
    "finds": FIND,
}
LISTS = (
    "saves",  # the kept states, end to end
    "yields",  # what a worker found for its jobs
    "actions",  # those to try from the present job's state
    "workers",  # the address of each one's directory
)
FIXED = {"seen": SEEN, "lately": SEEN}  # a hash table; and what one job has seen, by its stamp
