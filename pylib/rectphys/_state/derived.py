"""Records that follow from the saved ones, or that last for one tick. Lengths are in grid steps."""

from .constants import MOST_NEIGHBOURS
from .fields import joined, record

# The broad phase: a body's bounding box, in the list of the cell that holds its low corner.
NODE = record(i4="x0 y0 x1 y1 layer mask next key")
# That box, stretched along the move that the body has yet to make. A sensor's is empty.
PATH = record(i4="x0 y0 x1 y1")
# The rest of a body's bookkeeping. `size_class` is 0 while it is out of the broad phase.
LINK = record(i4="previous size_class class_next class_previous child sibling report lifted is_new")
# A box round a moving body, and all that could be in it: see `broad_phase/neighbour_cache.py`.
NEIGHBOUR_CACHE = record(
    i4="x0 y0 x1 y1 count " + " ".join(f"near_{n}" for n in range(MOST_NEIGHBOURS))
)
# Bodies of one group and of like width and height share a grid with cells of that size.
SIZE_CLASS = record(i8="members first width height shift_x shift_y group layers masks salt")

# Where a body's hulls, route and cells are. Bounds are relative to its position.
# It lies within `radius` of their middle.
SHAPE = record(
    i4="x0 y0 x1 y1 is_box first_hull hulls first_vertex vertices first_stop stops"
    " first_chunk chunks index_width columns rows column0 row0 overhang tile_layers"
    " radius tile_kinds first_part"
    " listed_kinds has_patch patch_x0 patch_y0 patch_x1 patch_y1",
    f8="pitch_x pitch_y",
)
# A square of a map's cells: see `_kernels/geometry/cells.py`.
CHUNK = record(i8="key first_cell")
# A hull is one convex part of a shape.
# For a tile, `layer` is -1, `grip` and `surface_x` NaN, and the one-way's side 0 to follow the map.
# Hulls of one outline have one digest, in two words. It is 0 for one that rounding has flattened.
HULL = record(i8="layer digest digest_2", f8="grip surface_x surface_y side_x side_y",
              i4="first sources count one_way is_box x0 y0 x1 y1 kinds part")  # fmt: skip
# A corner as given and as turned, the outward normal of the edge that starts there, and their dot.
VERTEX = record(i8="reach", i4="source_x source_y x y normal_x normal_y")
# A freed block of `hulls` or `vertices`.
BLOCK = record(i8="start next")

# A hull in place: what the narrow phase works on. `hull` is -1 for a box.
PIECE = record(i8="x0 y0 x1 y1 x y", i4="hull source body cell traits")
# A candidate separating axis. The normal is whole and reduced; `gap` is scaled by its length.
AXIS = record(i8="x y gap")
# The faces between two outlines: see `_kernels/geometry/faces.py`.
OUTLINE_PAIR = record(i8="key key_2", i4="first blocks extent")
# Four of those faces, roughly: a vector each of their unit normals' x and y, and of their reach.
FACE_BLOCK = record(f4=" ".join(f"{name}_{n}" for name in ("x", "y", "reach") for n in range(4)))
# One of the pieces that a sweep meets first. At a corner it has a second normal.
CONTACT = record(i8="x y gap x2 y2 gap2 piece grazes")
# An offset tried while moving a body out of a solid.
EXIT = record(i8="x y open face other_face", f8="distance")
# The offsets that clear one face: those at least `distance` along its unit normal.
FACE = record(f8="x y distance")

# A body's part in the current tick, in three cache lines. A plain move needs only the first two.
MOVE = joined(
    record(f8="x y start_velocity_x start_velocity_y"),
    record(i4="start_x start_y marks last_hit trail trail_points frame", i2="shoves",
           i1="turn stuck"),
    record(f8="up_x up_y gravity gravity_x gravity_y", i8="owed_x owed_y",
           i4="tried_by trail_start"),
    record(f8="turn_to spin foot allowance", i8="shoved_x shoved_y"),
    record(i4="lift_x lift_y island against"),  # only while it is QUEUED
)  # fmt: skip
# A move under way. Moves wait on each other, to any depth, so they live on a stack.
MOVE_FRAME = record(
    f8="x y aim_x aim_y push_x push_y reach",
    i8="from_x from_y went_x went_y plane_x plane_y gap depth normal_x normal_y",
    i4="body mode forced grounded stalls steps serial lifts ghost bounced pusher slanted"
    " is_limited lips ignores had_company has_view",
)
ANSWER = record(i8="body cell_x cell_y has_cell", f8="x y normal_x normal_y fraction")  # px
# Where a body was before a leg of its path, or before a teleport between two legs.
TRAIL = record(i8="x y previous is_teleport")
EVENT = record(
    i8="kind tick body other against cell_x cell_y has_cell previous channel value",
    f8="normal_x normal_y",
)

# How one kind of edit is checked and stored: see ops.py.
RULE = record(
    f8="low_a high_a low_b high_b low_c high_c",
    i8="category whole is_speed table offset_a offset_b effect",
)

# Whose eyes `pieces` was gathered with, and the box that it covers.
VIEW = record(i8="body only ghost groups mask layer x0 y0 x1 y1 own_x0 own_y0 own_x1 own_y1 seen"
              " solid_only frame seeks floor", f8="floor_x floor_y floor_reach")  # fmt: skip
# What the last sweep met first.
STRIKE = record(f8="time", i8="x y gap piece")
# A platformer while it is steered: see `_kernels/control/platformer.py`.
STANCE = record(
    f8="right_x right_y speed rise wall pull take_off", i8="on_floor has_hold is_under is_held_up"
)
# The water, wind, ladder and raft that a body is in: see `_kernels/control/media.py`.
# `above` and `below` are how far the ladder goes on from its feet.
MEDIUM = record(
    f8="wet buoyancy drag swim_speed windy wind_x wind_y wind_strength climb_speed raft_area"
    " carry_x carry_y",
    i8="ladder above below is_sheltered",
)
# What a body met of one body's or cell's parts in a tick: see `_kernels/gameplay/meetings.py`.
MEETING = record(
    f8="time",
    i8="actor owner cell_x cell_y x y kinds sides lasting_kinds lasting_sides old_kinds old_sides",
)
# A body, or one cell of a map, and a point of it.
PLACE = record(i8="owner cell_x cell_y x y")
# A body or a cell, and a kind of part.
PART_KEY = record(i4="owner cell_x cell_y kind")
# A body that is being moved out of solids: where it was, and its core then and now.
ORIGIN = record(
    i8="core_x core_y own_x own_y size floor is_carried touching",
    f8="floor_x floor_y floor_reach",
)
# What a body touches.
FEEL = record(f8="floor_x floor_y", i8="touching floor inside company")
# Counters of the engine as a whole.
WORK = record(
    f8="floor_cosine floor_tangent",
    i8="first_free bodies next_serial sensors zones attached"
    " caches always_caches last_movers last_reach"
    " has_removed has_slants reach driving follows frame_serial digest keeps_digest"
    " keeps_outlines skips_sensors skips_shortcuts simulate_resting"
    " crowd_x crowd_y crowd_width crowd_height crowd_index crowd_misses"
    " early_events logs_poses pose_frame pose_credit logged_slots"
    " areas monitors lag lag_layers"
    " parts parts_for_any dynamic_parts ladders doors doors_due states_due"
    " chasers farthest_sight crates workers spawners templates copies rooms"
    " door_channels weapon_channels wakes_due has_arrivals limits_met ticks_owed",
)
# Where a body was after a tick of a recording. Recordings store this record.
POSE = record(i8="body", i4="frame flags x y half_x half_y", f8="rotation")
