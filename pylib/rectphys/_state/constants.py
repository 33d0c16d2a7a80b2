"""Units, limits and bit flags. They are plain integers so that kernels fold them."""

#: Counts corrections that change what a world does. A recording holds the one that made it.
PHYSICS_REVISION = 3

GRID = 256  # grid steps to the pixel; "steps" below are these

MAX_COORDINATE = 4_000_000  # px
MAX_EXTENT = 1_000_000  # px
MIN_EXTENT = 2 / GRID  # px
MAX_SPEED = 1_000_000  # px/s
LEAST_SPEED = 1e-6  # px/s: drag stops what is slower, so that it can rest
MAX_ACCELERATION = 1e12  # px/s²
MAX_ANGLE = 1e6  # rad
MAX_TURN_RATE = 1000  # rad/s
MAX_FACTOR = 1e6
MAX_SECONDS = 1e6
MAX_POINTS = 1024
MAX_BODIES = 1_000_000
MAX_PAIRS = 2_000_000  # of a sensor and a body whose paths come close in one tick
MAX_CELLS = 4_000_000
MAX_NESTING = 128
MAX_COUNT = 1_000_000_000  # of a channel
MAX_HEALTH = 1_000_000
MAX_SHOTS = 10_000  # in flight in one world
MAX_COPIES = 10_000  # that spawners have made, and that are alive in one world
MAX_GENERATIONS = 8  # a copy's copy is of the second
MAX_FILE_BYTES = 256 * 1024 * 1024

EDGE = MAX_COORDINATE * GRID  # a body past this has escaped
FAR = 1_500_000_000  # no position passes this, which keeps every dot product inside 63 bits
INT_MAX = 2**31 - 1

SLOT_BITS = 20  # an id is serial << SLOT_BITS | slot
SLOT_MASK = (1 << SLOT_BITS) - 1
MAX_SERIAL = 2**33 - 1  # so that a float64 holds any id
NOBODY = -1

# Snapshots and recordings store the numbers from here to Body.flags, so those never change.
# Body.kind
FREE, STATIC, KINEMATIC, DYNAMIC = range(4)
# Body.outline
RECTANGLE, POLYGON, TILE_MAP = range(3)
# Controller.controller, Route.path_mode, Zone.gravity_zone
NO_CONTROLLER, PLATFORMER, TOP_DOWN, PATROL, CHASE, TANK = range(6)
PING_PONG, LOOP, ONCE = range(3)
NO_ZONE, DIRECTION_ZONE, POINT_ZONE = range(3)
# Slider.slide_mode
NO_SLIDING, GROUNDED, CONSTANT_SPEED, FLOATING = range(4)
# Controller.seeks_floor
SETTLED, FALLING, JUST_STARTED = range(3)
PATROLS_DOWN = 2  # Controller.patrol_direction: this one and the next ignore gravity
# Parts.standing. From WAITING_RESIDENT on, a body is frozen.
AT_LARGE, RESIDENT, WAITING_RESIDENT, TEMPLATE, IN_TEMPLATE = range(5)
# A tile map's cells are kept in squares with a side of 1 << CHUNK_BITS.
CHUNK_BITS = 2
CHUNK_AREA = 1 << 2 * CHUNK_BITS
INDEX_ROOM = 8  # entries of `chunk_index` for each of `chunks`
# Pose.flags
POSE_CONTROLLED, POSE_POLYGON, POSE_MAP, POSE_GONE = 1, 2, 4, 8

# Body.touching
LEFT, RIGHT, TOP, BOTTOM, ON_FLOOR, ON_WALL, ON_CEILING = (1 << bit for bit in range(7))
SIDES = LEFT | RIGHT | TOP | BOTTOM
WALL_AHEAD = 128  # the wall is on the side that `across` gravity points to
ON_SOLID = 256  # some of the floor is not one-way
STANDING = BOTTOM | ON_FLOOR | ON_SOLID  # upright, on a solid and level floor
# In `take_changes`, beside the low seven bits of Body.touching
REPORT_MOVED, REPORT_NOT_SIMULATED = 128, 256
REPORT_GONE = 1 << 16  # an open door, a crumbled floor or a dead hero
REPORT_ACTIVE = 1 << 10  # a switch that is on, an open goal, a hero's checkpoint, a shaking floor
REPORT_CROUCHED = 1 << 17
REPORT_FACES_LEFT = 1 << 11
REPORT_STATE_SHIFT = 12  # four bits: an index of `controls.STATES`
REPORT_HURT = 1 << 18  # a hero that is safe after a blow
REPORT_ATTACKING = 1 << 19
REPORT_WAY_SHIFT = 20  # three bits: where it points, in eighths of a turn from its own x axis
REPORT_TEMPLATE = 1 << 23
REPORT_RESIZED = 512  # its growth stopped short

# Body.flags: settings and orders for the next tick
SIMULATED = 1 << 0
ONE_WAY = 1 << 1
SENSOR = 1 << 2
PUSHABLE = 1 << 3
FRESH = 1 << 4  # has not had its first tick
HAS_ADDED = 1 << 5
HAS_IMPULSE = 1 << 6
HAS_RESET_X = 1 << 7
HAS_RESET_Y = 1 << 8
HAS_TARGET = 1 << 9
DROPPING = 1 << 10
CRUSHED = 1 << 11
HAS_CONTROLLER = 1 << 12  # its row of `controllers` is in use
RESTING = 1 << 13  # a tick would leave it as it is
STALE = 1 << 14  # its surroundings were edited: check overlap and contacts before it moves
PLACED = 1 << 15  # it was edited itself, so it is the one that gives way
UNSENSED = 1 << 16  # sensors have not seen its last edit
COMPANY = 1 << 17  # another dynamic body is adjacent
LEADS_DYNAMIC = 1 << 18  # may be the parent of a body that moves on its own
HAS_ROUTE = 1 << 19
HAS_ZONE = 1 << 20
HAS_STAND_IN = 1 << 28
HAS_SLIDER = 1 << 29
HAS_EXCEPTIONS = 1 << 30  # may be in `exceptions`
STOPS_AT_CEILING = 1 << 21
DISABLED = 1 << 22
HAS_FORM = 1 << 23
HAS_PARTS = 1 << 24
GONE = 1 << 25  # a row of `part_states` has taken it out of play
TOUCHES_PART = 1 << 26  # may have rows in `touches`
WAS_HOME = 1 << 27  # may be some controller's `checkpoint` or `home_floor`
ABSENT = DISABLED | GONE
ALL_FLAGS = (1 << 31) - 1
#: The rest say what work is due, and stay out of the hash.
PHYSICAL_FLAGS = (1 << 12) - 1 | STOPS_AT_CEILING | DISABLED
ORDERS = HAS_ADDED | HAS_IMPULSE | HAS_RESET_X | HAS_RESET_Y | HAS_TARGET | DROPPING

# No file holds what follows.
# Broad-phase groups, as bits. Unyielding means static, kinematic or attached.
UNYIELDING_SOLIDS, DYNAMIC_SOLIDS, UNYIELDING_SENSORS, DYNAMIC_SENSORS = 1, 2, 4, 8
SOLIDS = UNYIELDING_SOLIDS | DYNAMIC_SOLIDS
SENSORS = UNYIELDING_SENSORS | DYNAMIC_SENSORS
DYNAMICS = DYNAMIC_SOLIDS | DYNAMIC_SENSORS
ANY_LAYER = 16  # with the groups of a search: ignore layers and masks

# Traits, in the low bits of Node.key and in Piece.traits
SHAPED = 1  # not a plain box: look at its hulls
IS_ONE_WAY = 2
ATTACHED = 4
SURFACED = 8  # has grip or surface velocity of its own
HIDDEN = 16  # searches skip it for now
IS_DYNAMIC = 32
IS_SENSOR = 64
GROUP_SHIFT = 5  # those two bits are the number of its group
TRAITS = 127
HAS_CACHE = 128  # Node only: see `broad_phase/neighbour_cache.py`
CELL_SHIFT = 8  # the rest of Node.key is the hash of its cell
BLOCKS = 128  # Piece only: it stops the viewer
IGNORED = 256  # Piece only: the viewer stops it, but it does not stop the viewer
UPSIDE_DOWN = 512  # Piece only: a ladder's end that is a floor from below

# A cell of `cells` is first hull << CELL_COUNT_BITS | number of hulls.
CELL_COUNT_BITS = 11

CONTACTS_KEPT = 6  # lasting contacts that a body remembers

MOST_NEIGHBOURS = 27  # that a cache lists
LEVELS = 12  # cell sizes per axis in the broad phase
ADJACENT = 2  # steps between bounding boxes within which two bodies can affect each other at rest

# Work.limits_met
TOO_MANY_PAIRS, TOO_MANY_SHOTS, TOO_MANY_COPIES, TOO_MANY_GENERATIONS = 1, 2, 4, 8

# Move.turn
DONE, WAITING, MOVING = range(3)
# Move.marks, cleared after each tick
ENLISTED = 1 << 0
RESTLESS = 1 << 1  # this tick changed it, or what it leans on
MOVED = 1 << 2
WEIGHED = 1 << 3  # its gravity is up to date
RADIAL = 1 << 4  # that gravity comes from a point zone
OWED = 1 << 5  # has a carry to make
CARRIED = 1 << 6  # by a kinematic body, so by nothing else
SHOVING = 1 << 7  # part of the chain of shoves under way
SUSPECT = 1 << 8  # something that it cannot stop came close
PINCHED = 1 << 9  # a shove that it could not refuse fell short
DRIVEN = 1 << 10  # unyielding, and on the list of drivers
QUEUED = 1 << 11  # on the list of contacts to read
DROPPED = 1 << 12
SHIFTED = 1 << 13  # moved or edited, so sensors must look at it
HAD_TURN = 1 << 14  # felt forces, so it is neither unyielding, frozen nor resting
AWAKE_ISLAND = 1 << 15  # on the first body of an island
SLID = 1 << 16  # its trail begins with its slides
AFLOAT = 1 << 17  # water or wind holds it up, so it bears riders as on a floor
SHOVED = 1 << 23  # `shoved_x`, `shoved_y` and `allowance` are this tick's
JAMMED = 1 << 25  # a shove fell short, in a crowd with slants
IN_HEAP = 1 << 26  # it is to move with the others in `shift_heap`
IN_TURNER = 1 << 24  # it was inside a one-way before that turned

# MoveFrame.mode
OWN, SHOVE, CARRY = range(3)
# Work.driving: unyielding bodies move before dynamic ones, and those attached to dynamic ones after
NOT_DRIVING, FIRST_DRIVE, SECOND_DRIVE = range(3)
CACHE_LINE = 64  # bytes
MAX_REACH = 16 * GRID  # a body looks this far, at most, for others that are coming to meet it
LEVERAGE = 2.7  # a shove moves a body at most this many times as far as its pusher went
MAX_SHOVES = 64  # per body and tick, which bounds the work in a jammed heap
