"""Random levels with every part, played at random, and judged by geometry and counting alone.

python -m tests.parts.playground 200000  # that many ticks; three levels in four have only the twins
"""

import functools
import itertools
import random
import sys
import traceback
from collections import Counter

import shapely

import rectphys as r
from tests.engine.judge.kit import RATES, local_outline

CHANNELS = "abc"
NEAR = 0.3  # px: rounded outlines are only that exact
SENSORS = ("Checkpoint", "Goal", "Pickup", "Ladder", "Water", "Wind", "Portal", "Raft")


@functools.lru_cache(256)
def _outline(body, place, *shape):
    return shapely.Polygon(local_outline(body) + place)


def outline(body):
    record = body._record()
    return _outline(body, body.position, record["rotation"], record["half_y"])


def find(parts, kind):
    return next((part for part in parts if isinstance(part, kind)), None)


def told(events):
    return [
        (e.kind, e.body._id, e.other and e.other._id, e.cell, e.channel, e.value) for e in events
    ]


class Playground:
    def __init__(self, seed):
        self.pick = pick = random.Random(seed)
        self.is_top_down = pick.random() < 0.25
        gravity = (0, 0 if self.is_top_down else 900)
        self.world = r.World(gravity, pick.choice(RATES), respawn_time=pick.choice([0, 0.1, 0.5]))
        for centre in [(0, 108), (0, -108), (168, 0), (-168, 0)]:
            self.world.add_body(centre, size=(16, 232) if centre[0] else (352, 16), kind="static")
        self.palette = {
            n: r.Tile(parts=self.parts(), one_way=pick.random() < 0.1) for n in range(1, 9)
        }
        self.map = self.world.add_tile_map([[0]], 16, self.palette)
        self.walls = list(self.world.bodies)
        self.counts = Counter()
        self.heroes = [self.add_hero(x) for x in (-140, 140)[: pick.choice([1, 1, 2])]]
        for _ in range(14):
            self.add()
            self.paint()
        self.homes, self.deaths, self.safe_until = {}, {}, {}
        self.shut_out = set()  # places that events have said are open or crumbled

    def place(self):
        return self.pick.uniform(-110, 110), self.pick.choice([92, self.pick.uniform(-60, 92)])

    def parts(self):
        pick, channel = self.pick, self.pick.choice(CHANNELS)
        ends = [body for body in self.world.bodies if body.sensor]
        options = [
            r.Hazard(),
            r.Hazard(sides=pick.randrange(16), stompable=pick.random() < 0.7),
            r.Hazard(only_crushing=True),
            r.Checkpoint(),
            r.Goal(channel, 4),
            r.Pickup(channel),
            r.Switch(
                channel, mode=pick.choice(["hold", "hold", "toggle", "timed", "once"]), time=0.3
            ),
            r.Door(channel, pick.choice([1, 2]), inverted=pick.random() < 0.3),
            r.Spring(
                pick.uniform(5, 150), direction=pick.choice([(0, -1), (0, -1), (1, -1), (-1, 0)])
            ),
            r.Ladder(),
            r.Water(buoyancy=pick.choice([0.5, 1.4])),
            r.Wind(pick.choice([(90, 0), (0, -120)])),
            r.Crumbling(pick.choice([0, 0.2]), regrow_time=pick.choice([0, 0.3])),
            r.Portal(pick.choice(ends) if ends else None),
            r.Raft(),
        ]
        return list(
            {type(part): part for part in pick.sample(options, pick.choice([1, 1, 1, 2]))}.values()
        )

    def add_hero(self, x):
        pick = self.pick
        dash = {"dash_distance": pick.choice([0, 50])}
        controller = r.Platformer(
            crouch_height=pick.choice([0, 8]),
            inherit_floor_speed=pick.random() < 0.5,
            wall_slide_speed=50,
            wall_jump_speed=pick.choice([0, 150]),
            **dash,
        )
        return self.world.add_body(
            (x, 80),
            size=(10, 15),
            corner_radius=pick.choice([0, 0, 5]),
            shape_offset=pick.choice([(0, 0), (0, -7.5)]),
            controller=r.TopDown(**dash) if self.is_top_down else controller,
        )

    def add(self):
        pick, parts = self.pick, self.parts()
        if pick.random() < 0.15:
            return self.world.add_body(self.place(), size=(12, 12), pushable=True, friction=0.5)
        is_sensor = any(type(part).__name__ in SENSORS for part in parts) or pick.random() < 0.3
        motion = pick.choice(
            [
                *[{"kind": "static"}] * 4,
                {"kind": "static", "rotation": pick.uniform(-3, 3)},
                {"kind": "kinematic", "waypoints": [(pick.uniform(-40, 40), -30)]},
                {
                    "kind": "kinematic",
                    "waypoints": [(30, 0)],
                    "path_channel": pick.choice(CHANNELS),
                },
                {"controller": r.Patrol(turn_at_ledges=pick.random() < 0.5)},
            ]
        )
        size = pick.choice([(16, 16), (16, 16), (40, 6), (8, 60), (50, 40)])
        return self.world.add_body(
            self.place(), size=size, sensor=is_sensor, parts=parts, user_data=parts, **motion
        )

    def paint(self):
        x, y = (int(each // 16) for each in self.place())
        self.map[x, y] = self.pick.randrange(10)
        return self.map, (x, y)

    def act(self):
        pick, world = self.pick, self.world
        for hero in self.heroes:
            move = pick.choice([-1, 0, 1, 1, -1]), pick.choice([0, 0, -1, 1])
            hero.control(move, pick.random() < 0.5, pick.random() < 0.3)
        body = pick.choice([b for b in world.bodies if b not in self.walls + self.heroes] or [None])
        choice = pick.randrange(40)
        if choice < 3 or body is None:
            self.add()
        elif choice == 3:
            place = self.paint()
            self.shut_out = {each for each in self.shut_out if each[:2] != place}
        elif choice == 4:
            body.remove()
        elif choice == 5:
            body.teleport(self.place())
        elif choice == 6:
            body.simulated = not body.simulated
        elif choice == 7:
            world.channels[pick.choice(CHANNELS)] = pick.randrange(3)
        elif choice == 8:
            pick.choice(self.heroes).launch((pick.uniform(-900, 900), pick.uniform(-900, 0)))
        elif choice == 9:
            body.enabled = not body.enabled
        elif choice == 10 and pick.random() < 0.3:
            pick.choice(self.heroes).kill()

    def things(self):
        """The place, parts, outline and solidity of each body and cell that has parts."""
        for body in self.world.bodies:
            if body.user_data:
                yield (body, None), body.user_data, outline(body), not body.sensor and body.enabled
        for (x, y), number in zip(*(each.tolist() for each in self.map.used_cells()), strict=True):
            if tile := self.palette.get(number):
                is_sensor = any(type(part).__name__ in SENSORS for part in tile.parts)
                box = shapely.box(16 * x, 16 * y, 16 * x + 16, 16 * y + 16)
                yield (self.map, (x, y)), tile.parts, box, not is_sensor

    def step(self):
        world = self.world
        before = {name: world.channels[name] for name in CHANNELS}
        starts = {hero: (hero.position, outline(hero)) for hero in self.heroes}
        events = world.step()
        self.counts.update(["ticks", *(e.kind for e in events), *(h.state for h in self.heroes)])
        for event in events:
            if event.kind in ("open", "crumble"):
                self.shut_out.add((event.body, event.cell, event.kind))
            elif event.kind in ("close", "regrow"):
                was = {"close": "open", "regrow": "crumble"}[event.kind]
                self.shut_out.remove((event.body, event.cell, was))
        things = list(self.things())
        self.judge_channels(events, before)
        self.judge_doors(events, things)
        for hero in self.heroes:
            own = [event for event in events if event.body == hero]
            self.judge_life(hero, own, *starts[hero])
            self.judge_touches(hero, events, things)
        return events

    def is_out(self, place):
        return not place[0].enabled or any(
            (*place, how) in self.shut_out for how in ("open", "crumble")
        )

    def judge_channels(self, events, counts):
        """Unless a switch went with its body, each change is a step of 1 that an event tells."""
        for event in events:
            if event.kind == "pickup":
                assert not event.other.alive if event.cell is None else self.map[event.cell] == 0
        if not any(event.kind in ("pickup", "stomp") for event in events):
            for event in (event for event in events if event.kind == "channel"):
                assert abs(event.value - counts[event.channel]) == 1 or event.value == 0
                counts[event.channel] = event.value
            assert counts == {name: self.world.channels[name] for name in CHANNELS}

    def judge_doors(self, events, things):
        movers = [b for b in self.world.bodies if b.kind == "dynamic" and b.enabled]
        closed = {(e.body, e.cell) for e in events if e.kind == "regrow"}
        for place, parts, shape, is_solid in things:
            door = find(parts, r.Door)
            if door is None and place not in closed:
                continue
            present = [
                b
                for b in movers
                if b != place[0] and b.state != "dead" and not self.is_out((b, None))
            ]
            if door is not None:
                opens = (self.world.channels[door.channel] >= door.count) != door.inverted
                is_open = (*place, "open") in self.shut_out
                assert is_open or not opens, "a door with its count is shut"
                is_settled = any(e.kind in ("death", "crumble", "open") for e in events)
                if is_open and not opens and not is_settled:
                    assert any(outline(b).distance(shape) < NEAR for b in present), "it stays open"
            if (
                place in closed
                and is_solid
                and not any(
                    e.kind in ("respawn", "regrow", "close") and (e.body, e.cell) != place
                    for e in events
                )
            ):
                assert not any(outline(b).buffer(-NEAR).intersects(shape) for b in present)

    def judge_life(self, hero, events, start, start_shape):
        world = self.world
        for event in events:
            if event.kind == "checkpoint":
                self.homes[hero] = event.other, event.cell
            elif event.kind == "death":
                assert hero not in self.deaths
                self.deaths[hero] = event.tick
            elif event.kind == "respawn":
                wait = max(round(world.respawn_time * world.tick_rate), 1)
                assert event.tick == self.deaths.pop(hero) + wait
                self.safe_until[hero] = event.tick + world.tick_rate
                assert (hero.velocity, hero.size) == ((0, 0), (10, 15))
                self.judge_respawn(hero)
        assert (hero.state == "dead") == (hero in self.deaths)
        if self.deaths.get(hero, world.tick) < world.tick:
            assert hero.position == start and outline(hero) == start_shape, "the dead do not move"

    def judge_respawn(self, hero):
        """It is at its place, or on a floor below or beside that, or on one that has moved."""
        owner, cell = self.homes.get(hero, (None, None))
        if owner is not None and not owner.alive:
            return
        x = owner.position[0] if owner is not None else 140 * (1, -1)[hero == self.heroes[0]]
        x = 16 * cell[0] + 8 if cell is not None else x
        is_carried = any(
            outline(body).distance(outline(hero)) < NEAR
            for body in self.world.bodies
            if body not in self.walls + self.heroes
        )
        assert is_carried or abs(hero.position[0] - x) <= 3 * hero.is_on_floor() * hero.size[0]

    def judge_touches(self, hero, events, things):
        """A hero who has not just been put somewhere is in no pickup and no plain hazard."""
        moves = ("respawn", "portal", "spring", "close", "regrow")
        if hero in self.deaths or any(event.kind in moves for event in events):
            return
        x0, _, x1, y1 = outline(hero).bounds
        core = outline(hero).buffer(-NEAR) & shapely.box(
            x0, y1 - 7, x1, y1 - 0.5
        )  # crouched or not
        is_new = self.world.tick <= self.safe_until.get(hero, 0)
        there = [
            (parts, shape, place[0].kind != "static")
            for place, parts, shape, solid in things
            if not self.is_out(place) and not solid
        ]
        on_raft = any(
            find(parts, r.Raft) and shape.distance(outline(hero)) < 8 for parts, shape, _ in there
        )
        for parts, shape, moves in there:
            if shape.intersects(core):
                assert not find(parts, r.Pickup), "a pickup was not taken"
                is_safe = on_raft or self.world.finished or (moves and is_new)
                assert is_safe or find(parts, r.Hazard) != r.Hazard(), "a hazard did not kill"


def play(seed, ticks, judges=True):
    """Its twins are restored on every tick, never rest, and run in bursts of ticks."""
    game = Playground(seed)
    world, twin, restless, burst = game.world, r.World(), r.World(), r.World()
    restless._engine.store.work["simulate_resting"] = 1
    while world.tick < ticks:
        game.act()
        length, all_events = game.pick.choice([1, 3, 10, 30]), []
        for each in (restless, burst):
            each.restore(world.snapshot())
        for _ in range(length):
            twin.restore(world.snapshot())
            events = told(game.step() if judges else world.step())
            all_events += events
            assert told(twin.step()) == events, "the restored twin's events differ"
            assert twin.state_hash() == world.state_hash(), "the restored twin's hash differs"
        assert told(burst.step(length)) == all_events
        restless.step(length)
        assert burst.state_hash() == world.state_hash(), "a burst of ticks differs"
        assert restless.state_hash() == world.state_hash(), "resting changed the result"
    return game.counts | Counter(ticks=world.tick)


if __name__ == "__main__":
    total, failures = Counter(), 0
    for seed in itertools.count(int(sys.argv[2]) if sys.argv[2:] else 0):
        if total["ticks"] >= int(sys.argv[1]) or failures >= 12:
            break
        try:
            total += play(seed, 400, judges=seed % 4 == 0)
        except AssertionError as error:
            failures += 1
            line = traceback.extract_tb(error.__traceback__)[-1].lineno
            print(f"seed {seed}, line {line}: {error}", flush=True)
    print(dict(total))
    sys.exit(failures > 0)
