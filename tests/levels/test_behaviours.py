import dataclasses
import json
import textwrap

import pytest

from rectphys import Behaviour, Behaviours, World, load_level
from tests.levels.samples import HOPPER, PROJECT, write


@pytest.fixture
def world():
    world = World()
    world.add_body((0, 108), size=(400, 16), kind="static", name="floor")
    return world


@pytest.fixture
def source(tmp_path):
    def save(body, name="thing.py"):
        head = "import enum, random\nfrom rectphys import Behaviour\nclass Thing(Behaviour):\n"
        write(tmp_path, {name: head + textwrap.indent(textwrap.dedent(body).strip(), "    ")})
        return tmp_path / name

    return save


class Listener(Behaviour):
    def start(self):
        self.heard = []
        self.ticks = 0

    def tick(self):
        self.ticks += 1

    def on_event(self, event):
        assert event.body == self.body
        self.heard.append((event.kind, event.other.name, event.normal))


def test_both_bodies_hear_a_hit_from_their_own_side(world):
    behaviours = Behaviours(world)
    floor = behaviours.attach(world.bodies[0], Listener)
    box = behaviours.attach(world.add_body((0, 0), name="box"), Listener)
    bystander = behaviours.attach(world.add_body((900, 0)), Listener)
    world.step(60)
    assert box.heard == [("hit", "floor", (0, -1))]
    assert floor.heard == [("hit", "box", (0, 1))]
    assert (bystander.heard, bystander.ticks) == ([], 60)


def test_a_body_hears_of_the_sensor_that_it_crosses(world):
    world.add_body((0, 40), kind="static", sensor=True, name="coin")
    box = Behaviours(world).attach(world.add_body((0, 0)), Listener)
    world.step(60)
    assert [heard[:2] for heard in box.heard][:2] == [("enter", "coin"), ("exit", "coin")]


def test_grouping_of_ticks_makes_no_difference(tmp_path):
    levels = [load_level(write(tmp_path, PROJECT) / "everything.tscn") for _ in range(2)]
    levels[0].step(300)
    for _ in range(300):
        levels[1].step()
    assert levels[0].world.state_hash() == levels[1].world.state_hash()
    assert levels[0].behaviour("World/Hopper").landings > 2


def test_state_is_part_of_a_snapshot(world, source):
    path = source("""
        def start(self):
            self.dice, self.mood, self.seen = random.Random(4), Mood.CALM, {1: [(2, {3})]}
            self.felt = self.body.touching
            self.friend = self.world.bodies[0]
        def tick(self):
            self.mood = Mood.CROSS
            self.seen[1].append(self.world.tick)
            self.body.add_velocity((self.dice.uniform(-9, 9), 0))
    """)
    path.write_text(path.read_text() + "\nMood = enum.Enum('Mood', 'CALM CROSS')\n")
    behaviours, box = Behaviours(world), world.add_body((0, 0))
    behaviours.attach(box, path)
    saved = world.snapshot()
    world.step(50)
    later = world.snapshot()
    world.restore(saved)
    thing = behaviours[box]
    assert (thing.mood.name, thing.seen, thing.friend) == ("CALM", {1: [(2, {3})]}, world.bodies[0])
    assert world.snapshot() == saved
    world.step(50)
    assert world.snapshot() == later


def test_a_restore_brings_back_and_takes_away_behaviours(world):
    behaviours, old = Behaviours(world), world.add_body((0, 0))
    behaviours.attach(old, Listener)
    world.step(3)
    saved = world.snapshot()
    old.remove()
    new = behaviours.attach(world.add_body((50, 0)), Listener)
    world.step(2)
    world.restore(saved)
    world.step(1)
    assert (behaviours[old].ticks, new.ticks) == (4, 2)


def test_a_snapshot_never_loads_code(world, source):
    Behaviours(world).attach(world.add_body((0, 0)), source("pass"))
    other = World()
    Behaviours(other)
    before = other.snapshot()
    with pytest.raises(ValueError, match=r"thing\.py:Thing is not loaded"):
        other.restore(world.snapshot())
    assert other.snapshot() == before


def test_version_1_of_the_saved_state_is_read(world, tmp_path):
    behaviours, box = Behaviours(world), world.add_body((0, 0))
    behaviours.attach(box, write(tmp_path, {"hopper.py": HOPPER}) / "hopper.py")
    state = {"speed": 5.0, "push": ["tuple", 1.0, 2.0], "landings": 9}
    behaviours._world._saves.prepare(
        json.dumps([1, [[box._id, "hopper.py:Hopper", False, state]]]).encode()
    )()
    assert vars(behaviours[box]) == {"speed": 5.0, "push": (1.0, 2.0), "landings": 9}


def test_state_that_cannot_be_saved_is_named(world, source):
    Behaviours(world).attach(world.add_body((0, 0)), source("def start(self): self.f = print"))
    with pytest.raises(TypeError, match=r"thing\.py: self\.f: .*cannot hold"):
        world.snapshot()


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit", "self.body.drag = -1"])
def test_an_exception_stops_that_behaviour_alone(world, source, capsys, fault):
    behaviours = Behaviours(world)
    path = source(f"def tick(self):\n    print('once')\n    {fault}")
    broken = world.add_body((0, 0), name="broken")
    behaviours.attach(broken, path)
    sound = behaviours.attach(world.add_body((50, 0)), Listener)
    world.step(60)
    output = capsys.readouterr()
    assert output.out == "once\n" and output.err.startswith(f"{path}:6: ")
    assert (len(behaviours.errors), sound.ticks, broken.position) == (1, 60, (0, 92))


@pytest.mark.parametrize(
    ("code", "parameters", "message"),
    [
        ("def tick(self:", {}, "thing.py:4: SyntaxError"),
        ("speed = 1.0", {"sped": 2}, "did you mean 'speed'"),
        ("speed = 1.0", {"speed": "fast"}, "'speed' must be like its default"),
        ("def start(self): self.nothing", {}, "thing.py:4: AttributeError"),
    ],
)
def test_one_that_cannot_start_says_why(world, source, code, parameters, message):
    behaviours = Behaviours(world)
    assert behaviours.attach(world.add_body((0, 0)), source(code), parameters) is None
    assert message in str(behaviours.errors[0])


def test_a_dataclass_gets_its_parameters(world):
    @dataclasses.dataclass
    class Walker(Behaviour):
        speed: float = 1.0
        steps: list = dataclasses.field(default_factory=list)

    walker = Behaviours(world).attach(world.add_body((0, 0)), Walker, {"speed": 3})
    assert vars(walker) == {"speed": 3.0, "steps": []}


def test_a_missing_file_says_so(world, tmp_path):
    behaviours = Behaviours(world)
    behaviours.attach(world.add_body((0, 0)), tmp_path / "none.py")
    assert "no such .py file" in str(behaviours.errors[0])


def test_bodies_do_not_share_a_default_list(world, source):
    behaviours, path = Behaviours(world), source("seen = []\ndef tick(self): self.seen.append(1)")
    things = [behaviours.attach(world.add_body((x, 0)), path) for x in (0, 50)]
    world.step()
    assert [thing.seen for thing in things] == [[1], [1]]


def test_a_behaviour_may_remove_bodies_and_spawn_others(world, source):
    behaviours = Behaviours(world)
    path = source("""
        lives = 2
        def on_hit(self, event):
            self.body.remove()
            if self.lives:
                self.attach(self.world.add_body((0, 0)), type(self), {"lives": self.lives - 1})
        def tick(self):
            assert self.body.alive
    """)
    behaviours.attach(world.add_body((0, 0)), path)
    assert len(list(world.step(200))) == 3
    assert (behaviours.errors, len(world.bodies)) == ([], 1)
