"""Controllers: settings, in a designer's terms, by which the engine turns inputs into motion."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from . import _checks
from ._state import controls
from ._state.names import key_of
from ._state.setting import Form, Setting


class _Controller:
    _SETTINGS: ClassVar[list[Setting]]

    def __post_init__(self) -> None:
        for each in self._SETTINGS:
            vars(self)[each.name] = _checks.setting(each, vars(self)[each.name])


@dataclass(frozen=True, kw_only=True)
class Platformer(_Controller):
    """Runs and jumps. Lengths are in pixels and times in seconds.

    `jump_height` and `time_to_apex` set the body's gravity. Zones and `gravity_scale` scale it.
    """

    _SETTINGS = controls.PLATFORMER

    # generated: Platformer fields
    #: The top running speed.
    run_speed: float = 160
    #: How quickly it speeds up on a floor. The floor's grip multiplies this.
    acceleration: float = 1200
    #: How quickly it stops on a floor. The floor's grip multiplies this.
    deceleration: float = 1600
    #: How well it steers in the air, compared with on a floor.
    air_control: float = 0.7
    #: How high a held jump rises.
    jump_height: float = 64
    #: How long a held jump takes to reach its top.
    time_to_apex: float = 0.35
    #: How high the shortest tap rises.
    min_jump_height: float = 16
    #: Multiplies gravity on the way down.
    fall_gravity_scale: float = 1.0
    #: The top falling speed.
    max_fall_speed: float = 600
    #: Extra jumps in the air. 1 gives a double jump.
    air_jumps: int = 0
    #: If set, it has its `air_jumps` only while this channel is on.
    air_jump_channel: str | None = None
    #: How long after leaving a ledge a jump still works.
    coyote_time: float = 0.1
    #: How long before landing a press of jump still counts.
    jump_buffer: float = 0.1
    #: How far it slips sideways to miss a ceiling's corner.
    corner_correction: float = 4
    #: The top falling speed while pressing on a wall. 0 turns sliding off.
    wall_slide_speed: float = 0
    #: The speed of a jump away from a wall. 0 turns wall jumps off.
    wall_jump_speed: float = 0
    #: If set, it jumps off walls only while this channel is on.
    wall_jump_channel: str | None = None
    #: How far a dash goes. 0 turns dashing off.
    dash_distance: float = 0
    #: How long a dash takes.
    dash_time: float = 0.15
    #: The wait from the end of one dash to the next.
    dash_cooldown: float = 0.3
    #: If set, it dashes only while this channel is on.
    dash_channel: str | None = None
    #: How often it can dash before it lands.
    air_dashes: int = 1
    #: Lets up and down aim a dash. If off, a dash is always level.
    dash_any_way: bool = True
    #: The body's height while down is held on a floor. 0 turns crouching off.
    crouch_height: float = 0
    #: The top speed while crouched.
    crouch_speed: float = 60
    #: In the air, it keeps the sideways speed of the lift or conveyor that it left.
    inherit_floor_speed: bool = False
    #: The speed that a run starts with.
    start_speed: float = 0
    #: How quickly it brakes when it turns round. 0 uses the greater of `acceleration` and
    #: `deceleration`.
    turn_acceleration: float = 0
    #: Multiplies its braking in the air. At 0, it keeps its speed when nothing is pressed.
    air_braking: float = 1
    #: Extra acceleration that fades near the top speed, like `lerp` in a script.
    easing: float = 0
    #: Extra braking that fades as the body slows, like `lerp` in a script.
    stop_easing: float = 0
    #: Uses `time_to_apex` without rounding it to whole ticks.
    exact_apex: bool = False
    #: What happens when the player lets go of jump early.
    jump_cut: str = "height"
    #: The share of upward speed that is left when jump is let go.
    cut_share: float = 0.5
    #: Upward speed that is added to `cut_share`. Letting go never speeds a jump up, and sends it
    #: down only if that share is 0.
    cut_speed: float = 0
    #: Multiplies gravity on the way up, once jump is let go.
    cut_gravity_scale: float = 2
    #: The height of an air jump, as a share of `jump_height`.
    air_jump_share: float = 1
    #: An air jump multiplies the sideways speed by this.
    air_jump_boost: float = 1
    #: Lets down plus jump drop through a one-way floor.
    can_drop_through: bool = True
    # end generated


@dataclass(frozen=True, kw_only=True)
class TopDown(_Controller):
    """Walks in any direction, no faster on a diagonal, and ignores gravity."""

    _SETTINGS = controls.TOP_DOWN

    # generated: TopDown fields
    #: The top speed, in any direction.
    speed: float = 120
    #: How fast it gains speed.
    acceleration: float = 1200
    #: How fast it stops.
    deceleration: float = 1600
    #: How far it slips sideways to get round a corner, such as a door's.
    corner_nudge: float = 4
    #: How far a dash goes. 0 turns dashing off.
    dash_distance: float = 0
    #: How long a dash takes.
    dash_time: float = 0.15
    #: The wait from the end of one dash to the next.
    dash_cooldown: float = 0.3
    #: If set, it dashes only while this channel is on.
    dash_channel: str | None = None
    #: Extra acceleration that fades near the top speed, like `lerp` in a script.
    easing: float = 0
    #: Extra braking that fades as the body slows, like `lerp` in a script.
    stop_easing: float = 0
    #: What happens when two directions are held.
    diagonals: str = "even"
    # end generated


@dataclass(frozen=True, kw_only=True)
class Patrol(_Controller):
    """Walks with no input, and turns at walls. Its body is no hero."""

    _SETTINGS = controls.PATROL

    # generated: Patrol fields
    #: How fast it walks.
    speed: float = 40
    #: The direction that it starts in.
    direction: str = "right"
    #: It turns back where its floor ends.
    turn_at_ledges: bool = False
    #: It picks a random direction at each wall, and about once a second. Without gravity, it can go
    #: up and down too.
    wander: bool = False
    # end generated


@dataclass(frozen=True)
class Chase(_Controller):
    """Goes for the nearest hero that no solid hides, and then to where it last saw one.

    It walks where there is gravity, unless it `flies`. Its body is no hero.
    """

    _SETTINGS = controls.CHASE

    # generated: Chase fields
    #: How fast it goes.
    speed: float = 60
    #: How far it sees, from its centre to a hero's.
    sight: float = 160
    #: It ignores gravity, and goes straight for the hero.
    flies: bool = False
    #: It does not walk off a ledge.
    stops_at_ledges: bool = False
    # end generated


@dataclass(frozen=True)
class Tank(_Controller):
    """Up drives along the body's rotation, down reverses, and left and right turn the hull."""

    _SETTINGS = controls.TANK

    # generated: Tank fields
    #: The top speed, forward and in reverse.
    speed: float = 70
    #: How fast left and right turn the hull.
    turn_speed: float = 3
    #: How fast it gains speed.
    acceleration: float = 1200
    #: How fast it stops.
    deceleration: float = 1600
    # end generated


Controller = Platformer | TopDown | Patrol | Chase | Tank
#: In the order of `controls.CONTROLLERS`.
_CLASSES: tuple[Any, ...] = (Platformer, TopDown, Patrol, Chase, Tank)
_STEERED = tuple(each for each in _CLASSES if each.__name__ in controls.STEERED)


def _takes_input(controller: Controller | None) -> bool:
    return isinstance(controller, _STEERED)


def _to_edits(controller: object) -> list[tuple[int, float, float, float]]:
    if controller is not None and not isinstance(controller, _Controller):
        kinds = ", ".join(f"a {name}" for name in controls.CONTROLLERS)
        raise TypeError(f"controller must be {kinds} or None, not {controller!r}")
    values = {each.op: each.blanks[0] for each in controls.STORED}
    for number, kind in enumerate(_CLASSES, 1):
        if isinstance(controller, kind):
            for each in kind._SETTINGS:
                value = getattr(controller, each.name)
                value = key_of(value) if each.form is Form.CHANNEL else value
                values[each.op] = _checks.edit_values(each, value)[0]
            values[controls.KIND.op] = number
    return [(op, value, 0, 0) for op, value in values.items()]


def _channel_names(controller: Controller | None) -> list[str]:
    settings = () if controller is None else controller._SETTINGS
    names = (getattr(controller, each.name) for each in settings if each.form is Form.CHANNEL)
    return list(filter(None, names))


def _from_record(record: Any, name_of: Callable[[float], str | None]) -> Controller | None:
    if not record["controller"] >= 1:
        return None
    kind = _CLASSES[int(record["controller"]) - 1]
    settings = {each.name: _checks.stored(each, record) for each in kind._SETTINGS}
    for each in kind._SETTINGS:
        if each.form is Form.CHANNEL:
            settings[each.name] = name_of(settings[each.name])
    controller: Controller = kind(**settings)
    return controller
