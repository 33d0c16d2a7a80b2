"""A floor whose top is at y = 0, a hero 16 px square on it, and ways to watch them."""

from rectphys import Platformer, Tile, World


def stage(rate=60, at=0, floor=True, **settings):
    world = World(tick_rate=rate)
    if floor:
        world.add_body((0, 8), size=(4000, 16), kind="static", name="floor")
    hero = world.add_body((at, -8), controller=Platformer(**settings), name="hero")
    return world, hero


def piece(world, position, *parts, **properties):
    properties = {"kind": "static", "sensor": True} | properties
    return world.add_body(position, parts=list(parts), **properties)


def block(world, position, *parts, **properties):
    return piece(world, position, *parts, sensor=False, **properties)


def painted(world, cells, **tile):
    """A map of 16 px cells, whose row -1 stands on the floor."""
    tiles = world.add_tile_map([[0]], 16, {1: Tile(**tile)})
    tiles.set_cells(cells, 1)
    return tiles


def of(events, *kinds):
    return [event for event in events if event.kind in kinds]


def until(world, kind, ticks=600):
    for _ in range(ticks):
        if found := of(world.step(), kind):
            return found[0]
    raise AssertionError(f"no {kind} in {ticks} ticks")


def track(world, body, ticks):
    """Its position after each tick."""
    places = []
    for _ in range(ticks):
        world.step()
        places.append(body.position)
    return places


def apex(world, body, ticks=240):
    return min(y for _, y in track(world, body, ticks))


def feet(body):
    return body.bounds.position[1] + body.bounds.size[1] / 2


def is_at_rest(world, ticks=600):
    """Whether, after a while, a tick reports nothing as changed."""
    world.step(ticks)
    world._engine.changes()
    world.step()
    return not len(world._engine.changes()[0])
