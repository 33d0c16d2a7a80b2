"""The records of a search through a level. No file holds them. Lengths are in grid steps."""

from .fields import record

# What is searched for, and how. It is the leader's: see `_kernels/search/__init__.py`.
SEARCH_PROBLEM = record(
    f8="speed_unit rise_unit",
    i8="hero goal goal_x0 goal_y0 goal_x1 goal_y1 x0 y0 x1 y1 unit reach air_reach is_scripted"
    " has_many_keys has_many_losses tracks_checkpoint may_die seeks_poorest"
    " has_fights has_copies rooms_reset"
    " most_worth pitch grid_x grid_y columns first_tick has_sleepers"
    " is_guided guide_length most_cost claimed seen_count",
)
# One worker's present rollout: an action held from a kept state.
ROLL = record(
    i8="leader number job spot next_action is_running action hold ticks held flies has_left quiet"
    " still has_yielded first_key last_key last_motion last_area place along astray slots stamp"
    " memos offered work deaths memory motion is_near key",
)
# What matters wherever the hero is: see `_kernels/search/situations.py`. Most are digests.
SITUATION = record(
    i8="progress worth keys key_marks stomped subset crates fine_crates losses lost wear timers"
    " home wounds peril blow blow_tick streak",
)
# Where a worker steers the hero, in a step or at the end of a trial: see `search/steering.py`.
AIM = record(i8="x y support action tick after index is_on phase stuck last_x last_y")
# A kept state. At `save` are the inputs since its parent, and then the state itself.
SPOT = record(
    i8="save place keys key_marks stomped blow",
    i4="parent action level cost along astray memo x y is_place is_dead deaths tick region waits"
    " worth loss distance progress crates losses home peril blow_tick streak",
)
# A state to go on from, and where a worker's yields for it are.
JOB = record(i8="spot manner worker first last")
QUEUED = record(i8="priority job")  # `job` is a spot times MANNERS, plus a manner
# One way to tell states apart. A state is new if one of its keys is new, or has a better score.
NOVELTY_KEY = record(i8="key score level")
SEEN = record(i8="key score")
# A body other than the hero that can move, and the box that it keeps to.
WATCHED = record(i8="slot role may_sleep x0 y0 x1 y1")
# The most that any part asks of a channel. Of a ranked one, more is never worse. `weight` is what
# one count is worth, which for a defeat is more than all its blows.
NEED = record(f8="channel", i8="count is_ranked weight is_timed")
# A timer, a gun or a spawner that runs by itself, and a box in which its time matters to the hero.
CLOCK = record(i8="owner cell_x cell_y kind x0 y0 x1 y1")
# A part that play can take away, in the order of `part_states`. `mark` is a key's bit, or 0.
REMOVABLE = record(i8="mark", i4="owner cell_x cell_y kind is_inert")
BOX = record(i8="x0 y0 x1 y1")
# A watched body during one frame of the level's play with no hero: see `search/sleeping.py`.
FRAME = record(i8="save digest", i4="x0 y0 x1 y1 is_anchored")
# Something that a search may not do: in a box, or to a body or a cell.
BAN = record(i8="kind x0 y0 x1 y1 body cell_x cell_y")
FIND = record(i8="kind a b c")
# The hero after one tick of a run that is played through.
TRACE = record(i8="x y holds support support_x support_y key ground outcome")

# Watched.role: it moves by itself, only when the hero has it move, or only with its parent
MOVES_ITSELF, LOOSE, FOLLOWS = range(3)
# NoveltyKey.level: the lower, the sooner its state is gone on from. The last two stand apart.
PLACES, MOVES, PHASES, FINE, FINE_PHASES, LEVELS, GRID_CELLS = range(7)
# Job.manner: heeding only keys that are not fine, waiting long with no input, heeding all keys, or
# stepping from cell to cell of the crates' grid
COARSELY, WAITING, FINELY, STEPPING = range(4)
MANNERS = 4
# Ban.kind: to press a button with the feet in the box, to overlap the box, to take or touch a part
NO_PRESS, NO_ENTRY, NO_TOUCH = range(3)
# Find.kind, and its a, b and c
AREA = 0  # x and y of a place that the hero has been
EDGE = 1  # the keys of a place, and of one that it leads to
TARGET = 2  # the id and the cell of a pickup, checkpoint, goal or switch that was set off
FALL = 3  # a spot in which the hero has fallen out of the level
WIN = 4  # a spot
COUNT = 5  # the key of a needed channel, and a value that it has had
# How a tick ended. An edge to a place with one of these as its key leads to that end. The last two
# end only a trial.
GOES_ON, WON, ENDED, LOST, AWAY, DEAD, ARRIVED = range(7)
# In `pushes`, in place of a number of pushes: no switch can be reached, or the crate cannot move.
STRANDED, CORNERED = -1, -2

# An action is x + 1, plus 3 times (y + 1), plus 9 times the buttons.
IDLE = 4
BUTTON_SCALE = 9
STEER = -1  # in a trial: whatever leads to the aim
CHANGE_COST = 3  # ticks that a change of action counts as, so that runs are steady
TICKS_BITS = 16  # a held input is its action shifted by this, plus its ticks
FRAME_TICKS = 8
KEY_MARKS = 36  # bits of `key_marks`
# What `search_mark` can say of a key.
GUIDE, FOOTHOLD = 1, 2
# What `advance` asks of Python.
HAS_YIELDED, WANTS_STATE, IS_DONE = 1, 2, 4

SINGLES = {"problem": SEARCH_PROBLEM, "roll": ROLL, "situation": SITUATION, "aim": AIM}
GROWING = {
    "spots": SPOT,  # a worker's are those that it has yielded
    "jobs": JOB,
    "heap": QUEUED,
    "novelty_keys": NOVELTY_KEY,
    "watched": WATCHED,
    "needs": NEED,
    "clocks": CLOCK,
    "removables": REMOVABLE,
    "anchors": BOX,  # round what a sleeping body could be changed by, or could change
    "wakers": BOX,  # round what wakes a sleeping body in this frame
    "timeline": FRAME,  # one for each watched body, frame after frame
    "bans": BAN,
    "finds": FIND,
}
LISTS = (
    "saves",  # the kept states, end to end
    "timeline_saves",  # the bodies of `timeline`
    "inert",  # a bit for each slot that has a pickup which changes nothing
    "pushes",  # for each cell of the crates' grid, how far it is from a switch
    "yields",  # what a worker found for its jobs
    "actions",  # those to try from the present job's state
    "held_inputs",  # those of the present rollout
    "wanted",  # for each watched body, whether it is to be awake
    "gone_parts",  # the removables that are gone, while a state is written
    "workers",  # the address of each one's directory
)
FIXED = {"seen": SEEN, "lately": SEEN}  # a hash table; and what one job has seen, by its stamp
