"""What the kernels and Godot's nodes tell each other directly, with no Python between.

The addon's constants and the extension's header are generated from this. Nodes go by Godot's own
slots, and lengths are in pixels.
"""

import numpy as np

from . import constants as c
from .fields import record

#: Each question's number is its place here. Its arguments follow it as one list of numbers.
#: `skips` are the slots to leave out. A `shape` is a position, a rotation, a size, a corner radius,
#: and a count of points with those points. With any points, the size and the radius do not count.
QUESTIONS = {
    "RAY": "start, end, mask, options, skips",
    "RAYS": "a count, the starts, the ends, each one's mask, options and count of skips, skips",
    "POINT": "point, mask, options, skips",
    "OVERLAPS": "shape, mask, options, skips",
    "CAST": "shape, mask, options, motion, skips",
    "TEST_MOVE": "slot, motion, mask or -1, skips",
    "CONTACTS": "slot",
    "SENSED": "slot",
    "FLAGS": "slot",
    "GRAVITY": "slot",
    "MOTION": "slot",
    "BODY_MOVE": "slot, start, motion, margin, options",
    "RIGID": "slot",
    "TRUE_CAST": "shape, mask, options, motion, margin, skips",
    "TRUE_SWEEP": "shape, mask, options, motion, margin, skips",
    "HEALTH": "slot",
    "ROOM": "slot",
    "OUTCOME": "nothing",
    "SHOTS": "nothing",
}
RAY, RAYS, POINT, OVERLAPS, CAST, TEST_MOVE, CONTACTS, SENSED, FLAGS, GRAVITY, MOTION = range(11)
#: The stand-ins ask these, which are answered by Godot's rules.
BODY_MOVE, RIGID, TRUE_CAST, TRUE_SWEEP = range(MOTION + 1, MOTION + 5)
HEALTH, ROOM, OUTCOME, SHOTS = range(TRUE_SWEEP + 1, len(QUESTIONS))
#: In place of a shape's count of points: Python has set the probe.
PROBE_IS_SET = -1

OPTIONS = {
    "BODIES": 1,
    "AREAS": 2,
    "FROM_INSIDE": 4,  # what a ray starts in counts
    "AS_IN_GODOT": 8,  # a ray meets one-ways from any side, true curves, and no seam
    "FLUSH_MISSES": 16,  # it is cast from a character, which in Godot touches nothing
    "COUNTS_TOUCH": 32,  # these two are those of `try_move`
    "KEEPS_LINE": 64,
}
BODIES, AREAS, FROM_INSIDE, AS_IN_GODOT, FLUSH_MISSES, COUNTS_TOUCH, KEEPS_LINE = OPTIONS.values()

# Most answers are rows of these numbers. A contact has its role in place of a fraction. The others:
#   RAYS       all slots, then all cells, all positions, all normals and all fractions
#   SENSED     slots
#   FLAGS      the flags of `shown`
#   GRAVITY    a vector
#   MOTION     the real velocity and the floor's normal
#   BODY_MOVE  how far it gets, and then its collision if it has one
#   RIGID      whether it is asleep, and a row for each contact, with its points for a fraction
#   TRUE_CAST  the fraction, and a collision with each body that it is then on or in
#   HEALTH     what is left, and the most; or nothing, with no Health
#   ROOM       the slot of a hero's room, and the left, top, right and bottom of that; or nothing
#   OUTCOME    the lives, whether the level is lost, and whether it is finished
#   SHOTS      a SHOT for each
ROW = ("slot", "cell_x", "cell_y", "x", "y", "normal_x", "normal_y", "fraction")
COLLISION = (
    *(*ROW[:-1], "depth", "velocity_x", "velocity_y"),
    *("travel_x", "travel_y", "remainder_x", "remainder_y"),
)
SHOT = ("shooter", "team", "x", "y", "velocity_x", "velocity_y", "size")
#: In place of a slot: a body that has no node; the miss of one of many rays; and the answer about
#: a polygon that Python must first check and split.
NO_NODE, MISS, NOT_CONVEX = -1, -2, -3

#: A slide's answer. Only a character's goes past `flags`, and has its collisions after the end.
SLIDE = (
    *("x", "y", "velocity_x", "velocity_y", "flags", "seconds"),
    *("travel_x", "travel_y", "last_motion_x", "last_motion_y", "platform_x", "platform_y"),
    *("floor_x", "floor_y", "wall_x", "wall_y"),
)
#: In a slide's outcome: it met something. A character's has ON_FLOOR, ON_WALL and ON_CEILING too.
IN_THE_WAY = 1
#: A port adds this if it could not move the node.
NOT_PLACED = 2

#: A part's event has a channel's key and its count in place of a normal.
EVENT = ("kind", "body", "other", "against", "cell_x", "cell_y", "normal_x", "normal_y")
#: With at least this many events, a port drops the hits that nobody listens to.
MANY_EVENTS = 16

#: An edit's target is `slot << SLOT_SHIFT | buttons << BUTTON_SHIFT | op`. Its value is a Vector2.
SLOT_SHIFT, BUTTON_SHIFT = 16, 8
VECTOR = record(f4="x y")

# A body that changed. Its flags are those of `take_changes`, and these.
SHOWN = record(i4="slot flags", f4="x y velocity_x velocity_y rotation")
CARRIED = 1 << 24  # it is attached, and has stayed where it was on its parent
TURNED = 1 << 25
RESTYLED = 1 << 26  # its looks changed
SLID = 1 << 27  # only in a port: a slide has put the node where `positions` says
LOOKS = c.REPORT_GONE | c.REPORT_ACTIVE | c.REPORT_FACES_LEFT | c.REPORT_CROUCHED
LOOKS |= 15 << c.REPORT_STATE_SHIFT
LOOKS |= c.REPORT_HURT | c.REPORT_ATTACKING | 7 << c.REPORT_WAY_SHIFT | c.REPORT_TEMPLATE
#: What stands for the looks of a body that Godot must hear about, whatever they are.
UNKNOWN_LOOKS = -1

# By Godot's slot: its body's id or 0, and what Godot last heard of it. A layer names a cell
# `(across_x * column + across_y * row) >> 1`, and likewise down.
BINDING = record(
    i8="body",
    f8="rotation local_rotation",
    i4="looks parent local_x local_y across_x across_y down_x down_y",
)
# By the engine's slot: Godot's, for the body that is there. One that has left stays for a step,
# whose events may name it.
NODE_SLOT = record(i8="body slot old_body old_slot old_step")
# Python keeps `needs_python` set while a tick has work for it, and `has_news` while it has
# something to tell the nodes.
BRIDGE = record(i8="needs_python has_news keeps_journal is_unsound steps", f8="channels")

# What Godot's direct calls did to a world that is being recorded: an edit's rows and then a row
# with the op EDITS_END, or one row with the op SLIDE_OP, or with TICK_OP and a digest's halves.
EDIT = record(f8="body op a b c")
EDITS_END, SLIDE_OP, TICK_OP = -1, -2, -3
#: The kernels gather poses for a recording, and it takes them after this many ticks.
POSE_TICKS = 32

#: What `step_nodes` returns: it is done; it did nothing; or Python must finish what it began.
STEP_RESULTS = ("STEPPED", "STEP_IN_PYTHON", "FINISH_IN_PYTHON")
STEPPED, STEP_IN_PYTHON, FINISH_IN_PYTHON = range(3)

SINGLES = {"bridge": BRIDGE}
FIXED = {"bindings": BINDING, "node_slots": NODE_SLOT}
GROWING = {
    "node_answers": np.dtype(np.float64),
    "node_events": record(f8=" ".join(EVENT)),
    "node_edits": EDIT,
    "shown": SHOWN,
    "journal": EDIT,
    "outline_points": record(i8="x y"),  # of the polygon in a question
    "outline_counts": np.dtype(np.int64),
}
