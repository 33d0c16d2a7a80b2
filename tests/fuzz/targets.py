"""Each target takes any bytes, and must refuse them with its own error or accept them soundly.

Checksums are put right first, or nothing would get past them.
"""

import contextlib
import struct

import numpy as np
import xxhash

from rectphys import LevelError, Playtest, load_level
from rectphys._bridge import server, stepping
from rectphys._bridge.dispatch import Session
from rectphys._bridge.messages import Rect2, Vector2
from rectphys._bridge.variant import decode, encode
from rectphys._checking.rules import Rules
from rectphys._engine.snapshots import Snapshot
from rectphys._state import questions as q
from rectphys._state import status
from rectphys._state.saved import SAVED, WORLD
from rectphys.replay import Recorder, Recording, RecordingError
from rectphys.replay._container import PREFIX, SIGNATURE, VERSION, Blocks, pack_block
from tests.bridge.descriptions import CELLS, TRIANGLE, body, layer, question
from tests.fuzz.mutation import mutate
from tests.levels.samples import PROJECT, write
from tests.parts.playground import Playground
from tests.replay.busy import busy_play

SECTIONS = len(SAVED) + len(Snapshot._fields)  # the tables, what is no table, and the contents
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
        for each in level.values():
            rules.check_body(each)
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


_HERO = {"controller": ["RectPlatformer", {"run_speed": 99.0}]}
_OPENING = [
    ["open", 1, "res://a.tscn", "World", 60],
    ["add_body", 1, 0, body("Hero", _HERO)],
    ["add_body", 1, 1, body("Sword", {"sensor": True, "polygon": TRIANGLE}, parent=0)],
    ["add_body", 1, 2, body("Character", {"stands_for": 1, "slide_mode": 1})],
    ["add_body", 1, 3, body("Rigid", {"stands_for": 5, "max_contacts_reported": 2})],
]
_QUESTIONS = [
    question(q.RAY, -40, 0, 40, 0, 1, 7, 1),
    question(q.RAYS, 2, -40, 0, 0, -40, 40, 0, 0, 40, 1, 1, 1, 1, 3, 0, 0),
    question(q.POINT, 0, 0, 1, 3, 1),
    question(q.OVERLAPS, 0, 0, 0.5, 30, 20, 4, 0, 1, 3),
    question(q.CAST, -40, 0, 0, 0, 0, 0, 3, *TRIANGLE.ravel(), 1, 15, 80, 0, 1),
    question(q.TEST_MOVE, 0, 0, 40, -1, 1),
    *(question(each, 0) for each in (q.CONTACTS, q.SENSED, q.FLAGS, q.GRAVITY, q.MOTION)),
    question(q.BODY_MOVE, 2, 40, 0, -40, 9, 0.08, q.COUNTS_TOUCH),
    question(q.RIGID, 3),
    question(q.TRUE_CAST, -40, 0, 0.5, 30, 20, 4, 0, 1, 3, 80, 0, 0.1, 1),
    question(q.TRUE_SWEEP, -40, 0, 0, 0, 0, 0, 3, *TRIANGLE.ravel(), 1, 3, 80, 0, 0.1),
    question(len(q.QUESTIONS), 2, 60, 9, 1 / 60),
    question(len(q.QUESTIONS), 0, 60, 9, 1 / 60),
]


def _requests(session):
    saved = decode(session.answer(encode([["snapshot", 1]])))[0][0]
    down, box = Vector2(0, 40), Rect2(-9, -9, 30, 30)
    moves = np.int64([5, 16, 18, 2, 3, 17, 19]), np.ones((7, 2), np.float32)
    gone, template = ["remove_all", 1, np.int32([1])], encode(body("", {"sensor": True}))
    batch = np.int64([4, 0, -1, 70, 5, 0, 4, 71]), np.ones((6, 2), np.float32), "Ball/Eye", []
    tiles, change = ["add_layer", 1, 4, layer()], ["set_property", 1]
    overlaps = np.float64([0, 0, 0, 0, 0, 0, q.PROBE_IS_SET, 1, 3])
    return [
        [["spawn", 1, [[template], *batch]], ["step", 1, 2], ["set_channel", 1, "keys", 2]],
        [tiles, ["paint", 1, 4, CELLS, False], ["step", 1, 20], ["bounds", 1, 4]],
        [tiles, ["replace_layer", 1, 4, layer()], gone, ["close", 1]],
        [["edit", 1, *moves], ["knock_back", 1, 0, down, 0.2], ["finish_step", 1, 1]],
        [["configure", 1, "gravity", down], ["configure", 1, "active_region", box]],
        [[*change, 0, "polygon", TRIANGLE], [*change, 1, "drag", 1.5], [*change, 0, "kind", 1]],
        [[*change, 0, "waypoints", TRIANGLE], ["place", 1, 1, body("Sword").placement, 7]],
        [["reparent", 1, 1, body("Sword", {"kind": 1})], ["state_hash", 1]],
        [["ask_of_polygon", 1, q.OVERLAPS, TRIANGLE, overlaps], ["exceptions", 1, 0]],
        [["snapshot", 1], gone, ["restore", 1, saved], ["claimed", 1, 0], ["finish_restore", 1]],
    ]


class Messages(Target):
    """A message from Godot, to a session that has a world with a few bodies."""

    def __init__(self, folder):
        server.load_requests()
        self.opening = encode(_OPENING)
        self.seeds = [encode(calls) for calls in _requests(self._session())] + _QUESTIONS

    def _session(self):
        session = Session()
        assert decode(session.answer(self.opening))[1] == []
        return session

    def __call__(self, data):
        session = self._session()
        # A long step is a legal request, and no hang.
        limit, stepping.MAX_TICKS = stepping.MAX_TICKS, 50
        try:
            reply = decode(session.answer(data))
        finally:
            stepping.MAX_TICKS = limit
        problems = reply[1] if isinstance(reply, list) else []
        for text, _ in problems:
            assert not text.startswith("internal error"), text
        is_refused = isinstance(reply, int)
        assert not (is_refused and reply in status.FAILURES), reply
        for linked in session.worlds.values():
            exercise(linked.world)
        return not (problems or is_refused)


TARGETS = {"scenes": Scenes, "snapshots": Snapshots, "recordings": Recordings, "messages": Messages}
