"""The messages that a game and the engine exchange. A slot is Godot's number for a node."""

from typing import Any, NamedTuple

from rectphys._bridge.messages import (
    Float32s,
    Float64s,
    Int32s,
    Int64s,
    Points,
    Vector2,
    Vector2i,
    message,
)


@message
class Greeting(NamedTuple):
    """What Godot tells a new engine. It travels as JSON, which needs no NumPy."""

    pid: int
    launcher: int
    is_editor: bool
    #: Whether Godot would like to load the engine into its own process.
    wants_inside: bool
    project: str
    recordings: str


@message
class Offer(NamedTuple):
    """How Godot can load this engine's Python into its own process. It travels as JSON."""

    #: Why it cannot, or "".
    obstacle: str
    #: The file for `GDExtensionManager.load_extension`.
    extension: str
    #: Python's shared library, program and module search path, and the code that starts the engine.
    library: str
    executable: str
    search_path: str
    program: str


@message
class Progress(NamedTuple):
    """How far a checkout's first compile has got. It travels as JSON."""

    fraction: float
    label: str


@message
class Settings(NamedTuple):
    """A controller or a part. A node is named by its instance id."""

    type: str
    properties: dict[str, Any]


@message
class Placement(NamedTuple):
    """Transforms laid end to end: see `_nodes/placement.py`."""

    chain: Float32s
    origin: Float32s


@message
class BodyDescription(NamedTuple):
    """A RectBody. Properties that are at their default may be left out."""

    name: str
    placement: Placement
    properties: dict[str, Any]
    #: The key or the slot of the nearest body above it.
    parent: int | None
    #: Its instance id, by which parts and behaviours name it.
    identity: int | None
    #: Whom each NodePath among its behaviour's parameters names.
    links: dict[Any, int]
    #: From the scene's root, for a recording.
    path: str


@message
class TileOutline(NamedTuple):
    """One collision polygon of a tile. With no points, it fills the cell."""

    points: Points
    one_way: bool
    collision_layer: int
    linear_velocity: Vector2
    grip: float
    parts: list[Settings]
    sensor: bool
    one_way_direction: Vector2


@message
class LayerDescription(NamedTuple):
    """A TileMapLayer, and what its TileSet says about collision."""

    name: str
    placement: Placement
    cells: bytes
    #: By source, atlas x, atlas y and alternative.
    tiles: dict[Any, list[TileOutline]]
    tile_size: Vector2i
    tile_shape: int
    #: `tile_layout` and `tile_offset_axis`.
    arrangement: Vector2i
    solid: bool
    #: Counts changes of TileSet and scale, which a restore cannot undo.
    revision: int
    use_kinematic_bodies: bool = False


@message
class NodeDescription(NamedTuple):
    """A body or a layer, under its instance id."""

    key: int
    body: BodyDescription | None
    layer: LayerDescription | None


@message
class TemplateDescription(NamedTuple):
    """A scene that spawners copy, which is in no tree."""

    #: The instance id of the PackedScene.
    identity: int
    #: Its bodies in tree order. The `path` of each identifies it in a snapshot.
    nodes: list[NodeDescription]


@message
class LevelDescription(NamedTuple):
    """A world's properties, and its nodes in tree order."""

    properties: dict[str, Any]
    nodes: list[NodeDescription]
    templates: list[TemplateDescription]


@message
class Spawn(NamedTuple):
    """Plain bodies, which differ from their templates only in place and velocity."""

    #: Each is a BodyDescription as bytes, which is also its key in the engine's cache.
    templates: list[bytes]
    #: For each body: its slot, its template, its parent's slot and its instance id.
    numbers: Int64s
    #: For each body: its position, its velocity, and its rotation as an x.
    vectors: Points
    #: Joined by slashes, which no node's name has.
    names: str
    paths: list[str]


@message
class Pose(NamedTuple):
    """Where a body is, and its flags."""

    position: Vector2
    rotation: float
    flags: int


@message
class LayerState(NamedTuple):
    """What a tile layer's node must show."""

    #: Given when its map was swapped for another, or for none.
    solid: bool | None
    revision: int | None
    position: Vector2 | None
    #: As `Describe.cells` writes them.
    cells: bytes


@message
class Correction(NamedTuple):
    """What a node must take on to match the engine. Slot -1 is the world."""

    slot: int
    properties: dict[str, Any]
    #: The engine would not add its body.
    is_refused: bool = False
    pose: Pose | None = None
    layer: LayerState | None = None


@message
class Problem(NamedTuple):
    """A refusal, and what the node that it concerns must go back to."""

    text: str
    correction: Correction


@message
class Reply(NamedTuple):
    """The answer to a list of calls, with a result for each."""

    results: list[Any]
    problems: list[Problem]


@message
class Events(NamedTuple):
    """Rows, as `_state/questions.py` lays them out."""

    all: Float64s
    #: When there are many: the slots that had a hit, and the rows without the hits.
    hit_slots: Int32s
    others: Float64s


@message
class Report(NamedTuple):
    """The kernels' report of a step, for an addon that cannot read it from their memory."""

    #: The bodies that changed.
    slots: Int32s
    #: With an item for each of `slots`, or if `is_by_slot`, for every slot of the world.
    positions: Points
    velocities: Points
    flags: Int32s
    is_by_slot: bool
    #: Those whose nodes may have to move.
    moved: Int32s
    #: Those that turned or look different, and their rotations.
    restyled: Int32s
    rotations: Float32s
    events: Events


@message
class Sent(NamedTuple):
    """What a behaviour gave to `send`. A Vector2i in the value stands for the body in a slot."""

    slot: int
    name: str
    value: Any


@message
class Copy(NamedTuple):
    """What a spawner made, which waits for nodes to claim it."""

    #: Its own id, and then those of the bodies that are attached to it.
    ids: list[int]
    #: The instance id of the node that each is a copy of.
    originals: list[int]
    #: The slot of the spawner, or -1.
    maker: int
    pose: Pose


@message
class Update(NamedTuple):
    """What a step changed."""

    tick: int
    #: None if there is nothing to report, or if Godot reads it from the kernels.
    report: Report | None
    #: By slot, the id of each body that a part or a behaviour removed.
    removed: dict[int, int]
    #: All counts, if any changed.
    channels: dict[str, int] | None
    #: By key, the channels that events name.
    channel_names: dict[int, str]
    corrections: list[Correction]
    sent: list[Sent]
    copies: list[Copy]


@message
class Orphan(NamedTuple):
    """A restored body that has no node."""

    id: int
    name: str
    #: Its path, if the saved level began with it and this one has no such node.
    lost_path: str


@message
class Restored(NamedTuple):
    """What the nodes must do after a restore."""

    world: dict[str, Any]
    #: By slot, the id of each body that the snapshot lacks.
    gone: dict[int, int]
    corrections: list[Correction]
    orphans: list[Orphan]
    #: Those among the orphans that spawners made.
    copies: list[Copy]


@message
class Claimed(NamedTuple):
    """What follows once the copies of a tick have their nodes."""

    corrections: list[Correction]
    #: The events of that tick again, which now name them.
    events: Float64s


@message
class Sensed(NamedTuple):
    """The slots of a sensor and of a body in it."""

    sensor: int
    other: int


@message
class LastSlide(NamedTuple):
    """What a character's last slide left it on or against."""

    slot: int
    surfaces: int
    floor_normal: Vector2
    wall_normal: Vector2


@message
class SavedPlay(NamedTuple):
    """A file for a play-tester to send."""

    file_name: str
    content: bytes
