"""The messages that the editor and the engine exchange. A key is a node's instance id."""

from typing import Any, NamedTuple

from rectphys._bridge.messages import (
    Float32s,
    Int32s,
    Int64s,
    Points,
    Rect2,
    Vector2,
    Vector2i,
    message,
)
from rectphys._bridge.protocol import LevelDescription

#: A run, as `runs.py` lays it out.
Holds = list[list[Any]]


@message
class NodeWarning(NamedTuple):
    """What a rule finds wrong with a node."""

    rule: str
    text: str


@message
class Checked(NamedTuple):
    """The warnings of some of a world's nodes, by key."""

    warnings: dict[int, list[NodeWarning]]
    #: The number of the node to go on from, or 0 once all are checked.
    next: int


@message
class Ignored(NamedTuple):
    """The warnings for nodes that no world simulates."""

    #: For each of Godot's physics classes.
    by_class: dict[str, str]
    #: For a RectBody that has no world.
    outside_world: str


@message
class ParameterField(NamedTuple):
    """A behaviour's parameter, as the inspector shows it."""

    name: str
    kind: str
    default: Any
    help: str


@message
class Flight(NamedTuple):
    """One fall, jump or throw, in the world's space."""

    points: Points
    landed: bool
    #: The indices of the points that a portal led to.
    leaps: list[int]
    #: What ends it other than a landing, in a word, or "".
    ending: str
    direction: int = 0
    running: bool = False
    dashes: bool = False


@message
class Flights(NamedTuple):
    """A body's fall and jumps, or a spring's throws with nothing, left and right held."""

    fall: Flight
    arcs: list[Flight]
    is_throw: bool = False
    #: The key of the body that is thrown, or 0 for a plain box.
    thrown: int = 0


@message
class SimulatedWorld(NamedTuple):
    """A world whose simulation has begun."""

    #: The bodies that can move, in the order of a frame's poses.
    keys: Int64s
    last_tick: int
    #: Why each node that has no body was left out.
    refusals: dict[int, str]


@message
class GoneCell(NamedTuple):
    """A cell whose tile is out of play."""

    layer: int
    x: int
    y: int


@message
class Frame(NamedTuple):
    """A simulated world on one tick. A body that is out of play has a pose of NaN."""

    positions: Points
    rotations: Float32s
    trails: list[Points]
    cells: list[GoneCell]
    channels: dict[str, int]
    #: The low and the high corner of each spawner's copy, and of each shot.
    copies: Points
    shots: Points


@message
class BodyTrail(NamedTuple):
    """Where a body of a play-test was on each tick on which it moved."""

    name: str
    outline: Points
    ticks: Int32s
    positions: Points
    rotations: Float32s
    #: The first tick on which it is gone.
    end: int


@message
class TestPlay(NamedTuple):
    """A recording, replayed."""

    world: str
    ticks: int
    #: Whether today's physics goes another way after those ticks.
    cut_short: bool
    #: How many bodies moved and have no trail.
    left_out: int
    trails: list[BodyTrail]


@message
class TesterFolder(NamedTuple):
    """How many recordings a folder has of the edited scene, and of the commonest others."""

    recordings: int
    others: dict[str, int]


@message
class TesterPlay(NamedTuple):
    """One play-tester's attempt at the edited scene."""

    world: str
    outcome: str
    #: Why the outcome is "unknown".
    doubt: str
    paths: list[Points]
    deaths: Points
    ends: Points


@message
class TesterReading(NamedTuple):
    """The next play of a folder, which a bad file lacks. After the last come the problems."""

    play: TesterPlay | None
    is_done: bool
    problems: list[str]


@message
class Budget(NamedTuple):
    """How long a search may take: seconds, or states for the same result on any machine."""

    seconds: float | None = None
    states: int | None = None


@message
class SceneCopy(NamedTuple):
    """The edited scene, with what is not yet saved."""

    file: str
    #: The scene's own file, or "" if it has none yet.
    saved_as: str


@message
class ScriptedOrder(NamedTuple):
    """How to explore a level whose hero a script moves. Nodes go by their paths, or are ""."""

    scene: SceneCopy
    selected: str
    #: Those of the last search.
    hero: str
    goal: str
    #: Whether the real game is to play the run, and the program that plays it.
    confirms: bool
    godot: str
    #: The key of each node that a fix may change.
    keys: dict[str, int]


@message
class Mover(NamedTuple):
    """A node that an animation, a path or a script takes through some places, at even times."""

    node: str
    places: Points
    seconds: float
    loops: bool


@message
class Cast(NamedTuple):
    """Who plays a part in the run of a scripted hero."""

    hero: str
    #: From the hero's position.
    outline: Points
    goal: str
    movers: list[Mover]
    #: Whether the real game won by the run, if it has tried.
    is_confirmed: bool | None


@message
class ScriptedJumps(NamedTuple):
    """The jump preview of a scripted hero."""

    is_measured: bool
    outline: Points
    flights: Flights | None


@message
class SearchOrder(NamedTuple):
    """What to explore. It has a `level` or is `scripted`."""

    level: LevelDescription | None
    hero: int
    #: A run to try first.
    previous: Holds
    #: The file to list scripts from.
    scene: str
    budget: Budget
    scripted: ScriptedOrder | None = None


@message
class SearchProgress(NamedTuple):
    """How far a search has got."""

    fraction: float
    states: int
    #: What is being done, if that is no search.
    activity: str = ""


@message
class LevelEdit(NamedTuple):
    """One change of a fix: see `_exploring/edits.py`. Lengths are in the world's space."""

    action: str
    #: The node that is changed, or 0 for a new block; and its cells, if it is a layer.
    key: int
    cells: list[Vector2i]
    box: Rect2
    offset: Vector2
    holder: str
    setting: str
    value: Any


@message
class Finding(NamedTuple):
    """A line of the list of what a search found."""

    #: One of those in `finding_styles.gd`, such as "soft_lock" or "fix".
    kind: str
    text: str
    #: What is ringed. A click goes to the first.
    places: Points
    #: The run that a click plays, the tick that it starts on, and the hero's path if it is not the
    #: level's own run.
    run: Holds
    tick: int
    path: Points
    edits: list[LevelEdit]


@message
class Marks(NamedTuple):
    """What a finished search shows of the level."""

    has_goal: bool
    #: The corners of triangles that cover where the hero can get to, and the lines around them.
    area: Points
    border: Points
    #: For each tick of the run, how often a player fails the stretch that it is in.
    risks: Float32s
    findings: list[Finding]


@message
class News(NamedTuple):
    """What a search has learned. Each field that is not null replaces that of earlier news."""

    progress: SearchProgress | None = None
    verdict: str | None = None
    run: Holds | None = None
    path: Points | None = None
    marks: Marks | None = None
    notes: list[str] | None = None
    #: The scripts and animations that the search does not play.
    unrun: list[str] | None = None
    #: For a scripted hero.
    cast: Cast | None = None
    error: str | None = None
    is_done: bool = False
