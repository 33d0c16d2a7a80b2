"""Parts through Playtest, recordings, the command line and behaviours."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageColor
from typer.testing import CliRunner

import rectphys
from rectphys import Behaviour, BehaviourError, Behaviours, Body, Pickup, Playtest, load_level
from rectphys._cli.app import app
from rectphys._state.parts import KINDS
from rectphys.behaviours._parameters import describe
from rectphys.drawing import draw
from rectphys.replay import Recorder, Recording
from tests.action.scenes import Cast
from tests.levels.samples import body, write
from tests.parts.kit import block, painted, piece, stage
from tests.parts.scenes import hero, level, part, resource

WALKER = body("Walker", (-100, 92), controller='SubResource("walk")'), resource("walk", "Patrol")
COURSE = [
    hero({"dash_distance": 60}),
    WALKER,
    part("Coin", (30, 92), "Pickup", {"channel": '"coins"'}),
    part("Goal", (100, 92), "Goal", {"channel": '"coins"'}),
]


def test_a_dash_is_held_recorded_replayed_and_followed(tmp_path):
    path = level(tmp_path, *COURSE)
    game = Playtest(load_level(path))
    game.hold("dash", at=3, ticks=1)
    game.hold("right", at=20)
    with Recorder.of_level(game.level, tmp_path / "a.rprec"):
        game.step(2)
        game.level.world.channels["extra"] = 7
        game.level.world.respawn_time = 2
        game["World/Walker"].parts = [Pickup("late")]
        game.until(lambda: game.level.world.finished)
    kinds = [event.kind for event in game.events if event.kind in ("dash", "pickup", "finish")]
    assert kinds == ["dash", "pickup", "finish"]
    recording = Recording(tmp_path / "a.rprec")
    replay = recording.replay()
    assert replay.first_difference is None
    assert replay.world.state_hash() == game.level.world.state_hash()
    assert dict(replay.world.channels) == {"coins": 1, "extra": 7, "late": 0}
    assert [each.dash for each in recording.inputs()[0]] == [True, False, False]
    again = Playtest(load_level(path))
    again.follow(recording)
    assert again.until(lambda: again.level.world.finished) == game.tick


def test_a_failed_wait_names_the_deaths(tmp_path):
    game = Playtest(load_level(level(tmp_path, hero(), part("Spikes", (50, 92), "Hazard"))))
    game.hold("right")
    with pytest.raises(AssertionError, match=r"Hero was killed by Spikes on tick \d+"):
        game.until(lambda: game["World/Hero"].position[0] > 80, within=100)


def run(*arguments):
    return CliRunner().invoke(app, ["run", *map(str, arguments)])


def test_run_reports_the_finish_and_the_channels(tmp_path):
    arguments = level(tmp_path, *COURSE), "--ticks", 60, "--hold", "right", "--hold", "dash@2+1"
    result = json.loads(run(*arguments, "--json", "--strict").stdout)
    assert (result["channels"], result["deaths"], result["unrun"]) == (
        {"World": {"coins": 1}},
        [],
        [],
    )
    assert f"Finished on tick {result['finished']}\nChannels: coins 1" in run(*arguments).stdout


def test_run_reports_a_lost_level(tmp_path):
    cast = Cast().add("Base", (300, 0), kind=0, Health={"points": 1, "vital": "true"})
    cast.add("Cannon", (200, 0), kind=0, Gun={}, body_team='"foes"')
    write(tmp_path, {"project.godot": "", "level.tscn": cast.level()})
    lost = json.loads(run(tmp_path / "level.tscn", "--json").stdout)["lost"]
    assert 0 < lost < 60 and f"Lost on tick {lost}\n" in run(tmp_path / "level.tscn").stdout


def test_pictures_show_each_part_in_its_colour_until_it_is_gone():
    world, _ = stage(floor=False)
    block(world, (40, -8), rectphys.Door("a"))
    painted(world, [(4, -1)], parts=[rectphys.Door("a")])

    def area():
        colours = {colour: number for number, colour in draw(world).getcolors(2**20)}
        return colours.get(ImageColor.getrgb(KINDS["Door"].colour), 0)

    closed = area()
    world.channels["a"] = 1
    world.step()
    assert closed > 20_000 > 10 * area()


SCRIPT = '[ext_resource type="Script" path="res://a.gd" id="a"]\n', ""
HUD = "extends Label\nfunc _process(_d):\n\ttext = str($/root/Level/World.channels['coins'])\n"
RULES = "extends Node\nfunc _ready():\n\t$/root/Level/World/Hero.position = Vector2.ZERO\n"


def node(name, kind, parent=".", **properties):
    lines = "".join(f"{key} = {value}\n" for key, value in properties.items())
    return f'\n[node name="{name}" type="{kind}" parent="{parent}"]\n{lines}'


def connection(to):
    return f'\n[connection signal="jumped" from="World/Hero" to="{to}" method="play"]\n'


def player(track):
    resources = (
        f'\n[sub_resource type="Animation" id="an"]\ntracks/0/path = NodePath("{track}")\n'
        '\n[sub_resource type="AnimationLibrary" id="lib"]\n_data = {&"go": SubResource("an")}\n'
    )
    return node(
        "Player", "AnimationPlayer", "World/Hero", **{"libraries/": 'SubResource("lib")'}
    ), ("", resources)


UNRUN = {
    "a HUD": ([node("Hud", "Label", script='ExtResource("a")')], HUD, False),
    "a sound": ([node("Beep", "AudioStreamPlayer"), connection("Beep")], None, False),
    "a sprite's animation": (
        [node("Art", "Sprite2D", "World/Hero"), player("Art:frame")],
        None,
        False,
    ),
    "a blink": ([player(".:modulate")], None, False),
    "a body's script": (
        [body("Box", script="a")],
        "extends RectBody\nfunc _ready():\n\tpass\n",
        True,
    ),
    "rules elsewhere": ([node("Rules", "Node", script='ExtResource("a")')], RULES, True),
    "a connection": ([connection(".")], None, True),
    "a moved body": ([player("../Floor:position:x")], None, True),
    "a remote": (
        [node("R", "RemoteTransform2D", remote_path='NodePath("../World/Floor")')],
        None,
        True,
    ),
}


@pytest.mark.parametrize("case", UNRUN)
def test_what_could_change_the_play_is_named_and_what_is_for_show_is_not(tmp_path, case):
    things, code, matters = UNRUN[case]
    extra = SCRIPT if code else ("", "")
    path = level(tmp_path, hero(), *things, files={"a.gd": code or ""}, extra=extra)
    assert len(load_level(path).unrun) == matters
    assert ("Warning: level.tscn may play differently" in run(path, "--ticks", 1).stdout) == matters
    assert run(path, "--ticks", 1, "--strict").exit_code == matters


USERS_TESTS = """
def test_plain(play):
    play("level.tscn").step()

def test_knowing(play):
    play("level.tscn", strict=False).step()
"""


def test_a_passing_test_says_what_was_not_run_and_an_option_fails_it(tmp_path):
    level(tmp_path, hero(), connection("."), files={"test_a.py": USERS_TESTS})
    environment = {**os.environ, "PYTHONPATH": str(Path(rectphys.__file__).parents[1])}
    for options, outcome in [
        ([], "2 passed, 1 warning"),
        (["--rectphys-strict"], "1 failed, 1 passed"),
    ]:
        command = [sys.executable, "-m", "pytest", "-q", "-p", "rectphys.pytest_plugin", *options]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert outcome in done.stdout
        assert "World/Hero: the connection of jumped is not made" in done.stdout


HUNTER = """import math
from rectphys import Behaviour, Body


class Base(Behaviour):
    #: How near is
    #: near.
    reach: float = 20
    angle = math.pi


class Hunter(Base):
    prey: Body | None = None  # Whom it watches.
    home: "Body"
    low, high = (0, 1.5), "top"
    _secret = 1

    def start(self):
        self.send("started", self.prey)

    def tick(self):
        if self.prey.input.jump and not self.channels["alarm"]:
            self.channels["alarm"] += 1
            self.send("alarm", {"at": self.prey.position})
"""


def test_parameters_are_described_without_running_the_file(tmp_path):
    write(tmp_path, {"a.py": "\ufeff" + HUNTER.replace("\n", "\r\n") + "1 / 0"})
    assert describe(tmp_path / "a.py") == (
        [
            ("reach", "float", 20, "How near is near."),
            ("angle", "any", None, ""),
            ("prey", "body", None, "Whom it watches."),
            ("home", "body", None, ""),
            ("low", "pair", (0, 1.5), ""),
            ("high", "str", "top", ""),
        ],
        True,
    )


def hunter(path):
    given = f'{{"prey": NodePath("{path}"), "home": NodePath("")}}'
    return body("Hunter", (-50, 92), behaviour='"res://a.py"', behaviour_parameters=given)


def test_a_behaviour_takes_a_later_node_reads_input_and_sends_events(tmp_path):
    game = Playtest(load_level(level(tmp_path, hunter("../Hero"), hero(), files={"a.py": HUNTER})))
    start = game.level.world.snapshot()
    game.jump(at=5)
    game.step(20)
    started, alarm = game.messages
    assert started == (game["World/Hunter"], "started", game["World/Hero"], 0)
    assert (alarm.name, alarm.tick, list(alarm.value)) == ("alarm", 5, ["at"])
    game.level.world.restore(start)
    assert game.level.behaviour("World/Hunter").prey is game["World/Hero"]
    assert game.level.behaviour("World/Hunter").home is None


@pytest.mark.parametrize("path", ["../Nobody", "../.."])
def test_a_parameter_that_leads_to_no_body_is_an_error(tmp_path, path):
    game = Playtest(load_level(level(tmp_path, hunter(path), files={"a.py": HUNTER})))
    with pytest.raises(BehaviourError, match="'prey' must lead to a body"):
        game.step()


def test_a_taken_pickup_has_a_last_word_and_old_names_stay_the_behaviours_own():
    class Coin(Behaviour):
        owner: Body = None

        def start(self):
            self.input, self.channels = "mine", "too"

        def on_pickup(self, event):
            self.send(event.channel, (event.value, event.other == self.owner, self.input))

    world, player = stage()
    behaviours = Behaviours(world)
    behaviours.attach(piece(world, (0, -8), Pickup("gold")), Coin, {"owner": player})
    world.step(3)
    assert [each[1:3] for each in behaviours.take_messages()] == [("gold", (1, True, "mine"))]
    assert not behaviours.take_messages()
