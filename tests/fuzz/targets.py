"""Each target takes any bytes, and must refuse them with its own error or accept them soundly.

Checksums are put right first, or nothing would get past them.
"""

import contextlib
import struct

import numpy as np
import xxhash

from rectphys import LevelError, Playtest, load_level
from rectphys._bridge import server, worlds
from rectphys._bridge.dispatch import Session
from rectphys._bridge.variant import Rect2, Vector2, decode, encode
from rectphys._checking.rules import Rules
from rectphys._state.saved import SAVED, WORLD
from rectphys.replay import Recorder, Recording, RecordingError
from rectphys.replay._container import PREFIX, SIGNATURE, VERSION, Blocks, pack_block
from tests.fuzz.mutation import mutate
from tests.levels.samples import PROJECT, write
from tests.parts.playground import Playground
from tests.replay.busy import busy_play

SECTIONS = 1 + len(SAVED) + 4  # the list of contents, the tables, and what is no table
LAST_TICK = int(WORLD.fields["tick"].high)


def exercise(world):
    """Whatever was accepted must run, answer queries, and survive a snapshot."""
    world.step(min(3, LAST_TICK - world.tick))
    world.cast_ray((-300, -50), (300, 150), sensors=True)
    state_hash = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == state_hash


def split(data, count):
    """Parts between separators, so that a change of length stays inside one part."""
    return (data.split(b"\xfeSPLIT", count - 1) + [b""] * count)[:count]


def join(parts):
    return b"\xfeSPLIT".join(parts)


class Target:
    """Called with bytes, it says whether they were accepted."""

    def mutate(self, data, dice):
        return mutate(data, dice)


class Scenes(Target):
    """The first byte picks the file of the sample project that the rest replaces."""

    def __init__(self, folder):
        self.folder = write(folder, PROJECT)
        self.names = [name for name in PROJECT if not name.endswith(".py")]
        self.seeds = [bytes([n]) + PROJECT[name].encode() for n, name in enumerate(self.names)]

    def __call__(self, data):
        name = self.names[sum(data[:1]) % len(self.names)]
        write(self.folder, {name: data[1:]})
        try:
            level = load_level(self.folder / "inherited.tscn", behaviours=False)
        except LevelError as error:
            assert error.line is not None
            return False
        finally:
            write(self.folder, {name: PROJECT[name]})
        rules = Rules(level.world)
        for body in level.values():
            rules.check_body(body)
        exercise(level.world)
        return True


class Snapshots(Target):
    """The sections of a snapshot, restored into a level that has a behaviour. Some have parts."""

    def __init__(self, folder):
        self.world = load_level(write(folder, PROJECT) / "everything.tscn").world
        self.seeds = []
        for ticks in (0, 1, 60):
            self.world.step(ticks)
            self.good = self.world.snapshot()
            self.add_seed(self.good)
        for seed in (1, 2):
            game = Playground(seed)
            game.world.channels["a"] = 2
            game.world.step(90)
            game.heroes[0].kill()
            self.add_seed(game.world.snapshot())

    def add_seed(self, snapshot):
        lengths = struct.unpack_from(f"<{SECTIONS}Q", snapshot, 32)
        ends = np.cumsum([32 + 8 * SECTIONS, *lengths])
        self.seeds.append(join(snapshot[ends[n] : ends[n + 1]] for n in range(SECTIONS)))

    def mutate(self, data, dice):
        """Mostly, give fields values that are each in range but may contradict one another."""
        sections = split(data, SECTIONS)
        for _ in range(dice.choice((0, 1, 1, 2, 4, 12))):
            index = 1 + dice.choice((1, 1, 1, *range(len(SAVED))))
            saved = list(SAVED.values())[index - 1]
            count = len(sections[index]) // saved.dtype.itemsize
            records = np.frombuffer(sections[index], saved.dtype, count).copy()
            name, field = dice.choice(list(saved.fields.items()))
            if count:
                small = min(max(dice.randrange(-2, 18), field.low), field.high)
                values = (field.low, field.high, small, small, dice.uniform(field.low, field.high))
                records[name][dice.randrange(count)] = dice.choice(values)
                sections[index] = records.tobytes()
        return mutate(data, dice) if join(sections) == data else join(sections)

    def __call__(self, data):
        sections = split(data, SECTIONS)
        rest = struct.pack(f"<{SECTIONS + 1}Q", SECTIONS, *map(len, sections)) + b"".join(sections)
        self.world.restore(self.good)
        with contextlib.suppress(ValueError):
            self.world.restore(self.good[: len(data) % 24] + data)
        try:
            self.world.restore(
                self.good[:16] + struct.pack("<Q", xxhash.xxh3_64_intdigest(rest)) + rest
            )
        except ValueError:
            assert self.world.snapshot() == self.good
            return False
        exercise(self.world)
        return True


class Recordings(Target):
    """The heading and the play of a recording, unpacked. The start is that of the seeds."""

    def __init__(self, folder):
        self.path = folder / "fuzz.rprec"
        busy_play(self.path, pace=1)
        busy = self.path.read_bytes(), Blocks(self.path)
        self.starts, self.seeds = [], []
        game = Playtest(load_level(write(folder, PROJECT) / "everything.tscn"))
        with Recorder.of_level(game.level, self.path):
            game.hold("right", "jump", ticks=2)
            game.step(4)
        for number, blocks in enumerate([busy[1], Blocks(self.path)]):
            self.starts.append(pack_block(blocks[1]))
            self.seeds.append(bytes([number]) + join([blocks[0], blocks[2]]))
        self.seeds.append(b"\x02" + busy[0])

    def __call__(self, data):
        kind = sum(data[:1]) % 3
        if kind == 2:
            self.path.write_bytes(data[1:])
        else:
            heading, play = map(pack_block, split(data[1:], 2))
            prefix = PREFIX.pack(SIGNATURE, VERSION)
            self.path.write_bytes(prefix + heading + self.starts[kind] + play)
        try:
            recording = Recording(self.path)
            world = recording.replay().world
            recording.inputs()
            recording.trails()
        except RecordingError:
            return False
        exercise(world)
        return True


def _node(name, **more):
    return {"name": name, "chain": np.array([0, 0, 0, 1, 1, 0], np.float32), **more}


_TRIANGLE = np.array([[-8, 8], [8, -8], [8, 8]], np.float32)
_CELLS = bytes(2) + struct.pack("<hhHHHH", 0, 2, 0, 0, 0, 0)
_SHAPE = {"one_way": False, "collision_layer": 1, "linear_velocity": Vector2(0, 0), "grip": 0.0}
_HERO = {"controller": {"type": "RectPlatformer", "properties": {"run_speed": 99.0}}}
_OPENING = [
    ["open", 1, "res://a.tscn", "World", 60],
    ["add", 1, 0, _node("Hero", properties=_HERO)],
    ["add", 1, 1, _node("Sword", properties={"sensor": True, "polygon": _TRIANGLE}, parent=0)],
]


def _requests(session):
    saved = decode(session.answer(encode([["snapshot", 1]])))[0][0]
    tiles = {Rect2(0, 0, 0, 0): [{"points": _TRIANGLE, **_SHAPE}]}
    layer = _node(
        "Map", cells=_CELLS, tiles=tiles, tile_size=Vector2(16, 16), tile_shape=0, solid=True
    )
    nobody, down, box = np.array([1], np.int32), Vector2(0, 40), Rect2(-9, -9, 30, 30)
    moves = np.int64([5, 16, 18, 2, 3, 17, 19]), np.ones((7, 2), np.float32)
    gone, template = ["remove_all", 1, nobody], encode(_node("", properties={"sensor": True}))
    batch = np.int64([2, 0, -1, 70, 3, 0, 2, 71]), np.ones((6, 2), np.float32), "Ball/Eye", []
    return [
        [["spawn", 1, [template], *batch], ["step", 1, 2], ["set_channel", 1, "keys", 2]],
        [["add", 1, 2, layer], ["paint", 1, 2, _CELLS, False], ["step", 1, 20], ["bounds", 1, 2]],
        [["add", 1, 2, layer], ["replace", 1, 2, layer], gone, ["close", 1]],
        [["edit", 1, *moves], ["knock_back", 1, 0, down, 0.2], ["step", 1, 1], ["flags", 1, 0]],
        [["configure", 1, "gravity", down], ["configure", 1, "active_region", box]],
        [["set", 1, 0, "polygon", _TRIANGLE], ["set", 1, 1, "drag", 1.5], ["set", 1, 0, "kind", 1]],
        [["set", 1, 0, "waypoints", _TRIANGLE], ["place", 1, 1, _node("Sword"), 7]],
        [["reparent", 1, 1, _node("Sword", properties={"kind": 1})], ["state_hash", 1]],
        [["query_point", 1, down, 1, nobody, True], ["query_shape", 1, box, 1, nobody, False]],
        [["sensed", 1, 0], ["floor_normal", 1, 0]],
        [
            ["cast_shape", 1, _TRIANGLE, down, 1, nobody, True],
            ["test_move", 1, 0, down, -1, nobody],
        ],
        [
            ["snapshot", 1],
            gone,
            ["restore", 1, saved],
            ["properties", 1, 0],
            ["finish_restore", 1],
        ],
    ]


class Messages(Target):
    """A message from Godot, to a session that has a world with a few bodies."""

    def __init__(self, folder):
        server.load_requests()
        self.opening = encode(_OPENING)
        self.seeds = [encode(calls) for calls in _requests(self._session())]

    def _session(self):
        session = Session()
        assert decode(session.answer(self.opening))[1] == []
        return session

    def __call__(self, data):
        session = self._session()
        # A long step is a legal request, and no hang.
        limit, worlds.MAX_TICKS = worlds.MAX_TICKS, 50
        try:
            problems = decode(session.answer(data))[1]
        finally:
            worlds.MAX_TICKS = limit
        for problem in problems:
            assert not problem[2].startswith("internal error"), problem[2]
        for linked in session.worlds.values():
            exercise(linked.world)
        return not problems


TARGETS = {"scenes": Scenes, "snapshots": Snapshots, "recordings": Recordings, "messages": Messages}
