@tool
extends RefCounted
## The numbers in packets, questions and answers, which `_state/questions.py` explains.
## `tools/generate.py` writes it.

# generated: wire numbers
enum Packet {
	HELLO,
	PROGRESS,
	READY,
	BUSY,
	CALLS,
	REPLY,
	QUIT,
	OFFER,
	OUTPUT,
	JOURNAL,
	POSES,
	END,
	GARBAGE,
 }
enum Question {
	RAY,
	RAYS,
	POINT,
	OVERLAPS,
	CAST,
	TEST_MOVE,
	CONTACTS,
	SENSED,
	FLAGS,
	GRAVITY,
	MOTION,
	BODY_MOVE,
	RIGID,
	TRUE_CAST,
	TRUE_SWEEP,
 }

const SLOT_SHIFT := 16
const CARRIED := 16777216
const TURNED := 33554432
const RESTYLED := 67108864
const NOT_PLACED := 2
const MANY_EVENTS := 16
const OTHER_THREAD := 14
const SLIDE_X := 0
const SLIDE_Y := 1
const SLIDE_VELOCITY_X := 2
const SLIDE_VELOCITY_Y := 3
const SLIDE_FLAGS := 4
const SLIDE_SECONDS := 5
const SLIDE_TRAVEL_X := 6
const SLIDE_TRAVEL_Y := 7
const SLIDE_LAST_MOTION_X := 8
const SLIDE_LAST_MOTION_Y := 9
const SLIDE_PLATFORM_X := 10
const SLIDE_PLATFORM_Y := 11
const SLIDE_FLOOR_X := 12
const SLIDE_FLOOR_Y := 13
const SLIDE_WALL_X := 14
const SLIDE_WALL_Y := 15
const EVENT_KIND := 0
const EVENT_BODY := 1
const EVENT_OTHER := 2
const EVENT_AGAINST := 3
const EVENT_CELL_X := 4
const EVENT_CELL_Y := 5
const EVENT_NORMAL_X := 6
const EVENT_NORMAL_Y := 7
const EVENT_WIDTH := 8
const STEPPED := 0
const STEP_IN_PYTHON := 1
const FINISH_IN_PYTHON := 2
const PROTOCOL := 3
const BUTTON_SHIFT := 8
const IN_THE_WAY := 1
const MISS := -2
const NOT_CONVEX := -3
const PROBE_IS_SET := -1
const BODIES := 1
const AREAS := 2
const FROM_INSIDE := 4
const AS_IN_GODOT := 8
const FLUSH_MISSES := 16
const COUNTS_TOUCH := 32
const KEEPS_LINE := 64
const ROW_SLOT := 0
const ROW_CELL_X := 1
const ROW_CELL_Y := 2
const ROW_X := 3
const ROW_Y := 4
const ROW_NORMAL_X := 5
const ROW_NORMAL_Y := 6
const ROW_FRACTION := 7
const COLLISION_SLOT := 0
const COLLISION_CELL_X := 1
const COLLISION_CELL_Y := 2
const COLLISION_X := 3
const COLLISION_Y := 4
const COLLISION_NORMAL_X := 5
const COLLISION_NORMAL_Y := 6
const COLLISION_DEPTH := 7
const COLLISION_VELOCITY_X := 8
const COLLISION_VELOCITY_Y := 9
const COLLISION_TRAVEL_X := 10
const COLLISION_TRAVEL_Y := 11
const COLLISION_REMAINDER_X := 12
const COLLISION_REMAINDER_Y := 13
const COLLISION_WIDTH := 14
const SNAP := -1.0
const ROW_WIDTH := 8
const SLIDE_WIDTH := 16
const SLIDE := 15
const PLACE_POSITION := 1
const PLACE_ROTATION := 2
const PLACE_SHAPE := 4
## By a kernel's status, why it gave up.
const REFUSALS := {
	1:
	"the engine met a value that it has no rule for; please report this",
	2:
	"the engine ran out of memory; use fewer bodies",
	3:
	"the engine read past the end of a table; please report this",
	4:
	"a question is cut short, or of no known kind",
	5:
	"a ray's start and end must be within 4,000,000 px of the origin",
	6:
	"a point or a shape's position must be finite, and within 4,000,000 px of the "
	+ "origin",
	7:
	"a shape's size must be from 0.0078125 to 1,000,000 px",
	8:
	"motion must be finite, and at most 8,000,000 px",
	9:
	"mask must be from 0 to 4,294,967,295",
	10:
	"a tile map cannot make a trial move; cast a shape instead",
	11:
	"move_and_slide takes a velocity of up to 1,000,000 px/s, for up to 1 s",
	12:
	"move_and_slide needs a dynamic body; use move_to for any other",
	13:
	"this world is unsound after an error of the engine. Restore a snapshot",
	14:
	"physics can be used only from the main thread; use call_deferred",
}
# end generated
