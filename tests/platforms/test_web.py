"""A real web export, from a plain static host, in headless Chromium."""

import contextlib
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageChops

from rectphys._packaging.export import cache
from rectphys.replay import Recording
from tests.platforms import machines

PATIENCE = 240


@pytest.fixture(scope="module")
def site(export):
    return export("web", "index.html").parent


class Visit:
    def __init__(self, page, address):
        self.page, self.address, self.lines, self.requests = page, address, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", lambda message: self.lines.append(message.text))
        page.on("pageerror", lambda error: self.lines.append(f"ERROR: {error}"))
        page.on("request", lambda request: self.requests.append((request.method, request.url)))

    def open(self):
        self.page.goto(self.address + "index.html", wait_until="commit")

    def until(self, text, count=1, seconds=PATIENCE):
        end = time.monotonic() + seconds
        while "\n".join(self.lines).count(text) < count:
            assert time.monotonic() < end, "\n".join(self.lines)
            self.page.wait_for_timeout(100)

    def picture(self, name):
        self.page.screenshot(path=machines.RESULTS / f"web-{name}.png")
        return Image.open(machines.RESULTS / f"web-{name}.png").convert("RGB")

    def hold(self, key, seconds):
        self.page.keyboard.down(key)
        self.page.wait_for_timeout(1000 * seconds)
        self.page.keyboard.up(key)

    def start_the_platformer(self):
        self.page.wait_for_selector("#status", state="detached")
        self.page.wait_for_timeout(1000)
        self.page.keyboard.press("ArrowDown")
        self.page.wait_for_timeout(1000)
        self.hold("Enter", 0.5)
        self.page.wait_for_timeout(2000)

    def errors(self):
        return [line for line in self.lines if "ERROR" in line]


@pytest.fixture
def visit(browser, site, tmp_path):
    """Of a copy of the site in a subfolder, which `change` may alter first."""

    def begin(change=None, size=(960, 544), server=http.server.ThreadingHTTPServer, **device):
        copy = shutil.copytree(site, tmp_path / "some game")
        if change:
            change(copy)
        address = stack.enter_context(machines.hosting(tmp_path, server))
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = stack.enter_context(browser.new_context(viewport=viewport, **device))
        return Visit(context.new_page(), address + "some%20game/")

    with contextlib.ExitStack() as stack:
        yield begin


def test_a_tester_plays_with_the_keys_and_downloads_the_recording(visit, note, tmp_path):
    tester = visit()
    waiting = []
    tester.page.route("**/game.zip*", lambda route: waiting.append(route))
    tester.open()
    tester.page.get_by_text(re.compile(r"Loading the physics engine: 99%")).wait_for()
    tester.picture("loading")
    start = time.perf_counter()
    waiting[0].continue_()
    tester.page.wait_for_selector("#rectphys-status", state="detached")
    note("web: seconds for the engine to start", time.perf_counter() - start)
    tester.start_the_platformer()
    before = tester.picture("start")
    tester.page.keyboard.down("ArrowRight")
    tester.hold("Space", 1.5)
    tester.page.keyboard.up("ArrowRight")
    assert ImageChops.difference(before, tester.picture("played")).getbbox()

    with tester.page.expect_download() as download:
        tester.page.mouse.click(900, 18)
    first = tmp_path / "tester_recordings" / download.value.suggested_filename
    download.value.save_as(first)
    tester.picture("saved")
    recording = Recording(first)
    assert recording.replay().first_difference is None
    steered = [each for each in recording.inputs()[0] if each.body == "World/Hero"]
    assert any(each.jump for each in steered) and any(each.move[0] > 0 for each in steered)
    (hero,) = [trail for trail in recording.trails() if trail.name == "World/Hero"]
    assert hero.positions[-1, 0] > hero.positions[0, 0] + 8

    tester.hold("r", 0.5)
    tester.hold("ArrowLeft", 1)
    with tester.page.expect_download() as download:
        tester.hold("F9", 0.5)
    download.value.save_as(first.with_name(download.value.suggested_filename))
    picture = machines.RESULTS / "web-tester-recordings.png"
    render = [sys.executable, "-m", "rectphys", "render", first.parent, "-o", picture, "--json"]
    (scene,) = json.loads(subprocess.run(render, capture_output=True, check=True).stdout)["scenes"]
    assert (scene["scene"], scene["plays"]) == ("res://scenes/platformer.tscn", 2)

    assert not tester.errors()
    own = (tester.address, "blob:", "data:")
    assert all(method == "GET" and url.startswith(own) for method, url in tester.requests)


def set_arguments(folder, *arguments):
    page = folder / "index.html"
    page.write_text(page.read_text().replace('"args":[]', f'"args":{json.dumps(arguments)}'))


def start_in_a_level(folder):
    set_arguments(folder, "--", "--level")


def test_plays_are_kept_across_a_reload(visit, tmp_path):
    tester = visit(start_in_a_level, size=(480, 272))
    for number, key in enumerate(["ArrowRight", "ArrowLeft"], 1):
        tester.open()
        tester.until("ticks are played", count=number)
        tester.hold(key, 0.7)
    with tester.page.expect_download() as download:
        tester.hold("F9", 0.5)
    download.value.save_as(tmp_path / "sent.zip")
    replay = [sys.executable, "-m", "rectphys", "replay", tmp_path / "sent.zip", "--json"]
    plays = json.loads(subprocess.run(replay, capture_output=True, check=True).stdout)["recordings"]
    assert [(each["complete"], each["ticks"] > 30) for each in plays] == [(True, True)] * 2
    assert not tester.errors() and "does not keep" not in "\n".join(tester.lines)


def test_on_a_phone_a_finger_can_save_and_the_recording_is_announced(visit):
    phone = {"device_scale_factor": 2, "has_touch": True, "is_mobile": True}
    tester = visit(start_in_a_level, size=(360, 640), **phone)
    tester.open()
    tester.until("ticks are played")
    tester.until("This build records your moves")
    tester.picture("phone")
    top = (640 - 360 * 272 / 480) / 2 + 8
    for y in (top + 2, top + 42):
        with tester.page.expect_download(timeout=30_000):
            tester.page.touchscreen.tap(300, y)
    tester.page.wait_for_timeout(1000)
    tester.picture("phone-saved")


class Phone:
    """Fingers on the page, at the places where onlooker.gd says that the controls are."""

    def __init__(self, visit):
        self.page, self.screen = visit.page, visit.page.context.new_cdp_session(visit.page)
        self.lines = visit.lines

    def until(self, condition):
        end = time.monotonic() + 30
        while not self.page.evaluate(f"Boolean(window.seen && {condition})"):
            assert time.monotonic() < end, (condition, self.page.evaluate("seen"), self.lines)
            self.page.wait_for_timeout(50)
        return self.page.evaluate("seen")

    def place_of(self, button):
        x, y = self.until(f"seen.buttons.{button}")["buttons"][button]
        assert 0 < x < self.page.viewport_size["width"]
        assert 0 < y < self.page.viewport_size["height"]
        return x, y

    def touch(self, kind, *places):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, button):
        self.place_of(button)
        self.page.wait_for_timeout(300)  # for a notice to be laid out
        self.page.touchscreen.tap(*self.place_of(button))


# Each game's button in the menu, the way to steer, how far that goes, and its own button.
BY_TOUCH = {
    "Lamplighter": ((1, 0), 8, "Jump"),
    "Platformer": ((1, 0), 8, "Jump"),
    "Dungeon": ((1, 0), 96, "Attack"),  # the sword lies on the way
    "Tanks": ((0, -1), 8, "Attack"),
    "TanksForTwo": ((0, -1), 8, "Attack"),
}


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=["upright", "sideways"])
def test_each_game_is_played_restarted_and_left_by_touch(visit, size):
    def watch(folder):
        set_arguments(folder, "--", "--watch")

    player = visit(watch, size=size, device_scale_factor=1.5, has_touch=True, is_mobile=True)
    player.open()
    player.page.wait_for_selector("#status", state="detached")
    phone, name = Phone(player), f"touch-{size[0]}"
    player.picture(f"{name}-menu")
    for game, ((dx, dy), far, button) in BY_TOUCH.items():
        phone.tap(game)
        start = phone.until("seen.tick > 10")
        (x, y), (hero_x, hero_y) = phone.place_of("Stick"), start["hero"]
        thumb = x + 30 * dx, y + 30 * dy
        phone.touch("touchStart", (x, y))
        phone.touch("touchMove", thumb)
        phone.until(f"(seen.hero[0] - {hero_x}) * {dx} + (seen.hero[1] - {hero_y}) * {dy} > {far}")
        assert phone.until("true")[button] == 0
        phone.touch("touchStart", thumb, phone.place_of(button))
        phone.until(f"seen.{button} > 0")
        picture = player.picture(f"{name}-{game}").resize(size)
        middle = (size[0] // 2 - 90, size[1] // 2 - 50, size[0] // 2 + 90, size[1] // 2 + 50)
        assert len(picture.crop(middle).getcolors(10**6)) > 20, "the game is in view"
        assert min(picture.getpixel(thumb)) > 80, "the stick is drawn under the thumb"
        phone.touch("touchEnd")

        phone.tap("Pause")
        phone.place_of("Resume")
        player.picture(f"{name}-paused")
        phone.tap("Restart")
        again = phone.until(f"seen.id != '{start['id']}' && seen.tick > 10")
        assert again["scene"] == start["scene"] and again["hero"][0] == hero_x
        phone.tap("Pause")
        phone.tap("Menu")
        phone.until("seen.scene.endsWith('menu.tscn')")

    player.page.evaluate("window.wanted = ['res://scenes/lamplighter/sound.tscn']")
    phone.until("seen.tick > 10")
    start = phone.until("true")["hero"]
    phone.tap("Dash")
    phone.until(f"Math.hypot(seen.hero[0] - {start[0]}, seen.hero[1] - {start[1]}) > 8")
    player.page.evaluate("window.wanted = ['res://scenes/lamplighter/ending.tscn']")
    phone.tap("Menu")
    phone.until("seen.scene.endsWith('menu.tscn')")
    assert not player.errors(), "\n".join(player.lines)


@pytest.mark.parametrize(
    ("host", "said"), [("127.0.0.1", "Not saved: this site blocks"), ("localhost", "If play-test")]
)
def test_a_sandboxed_frame_claims_no_download(visit, host, said):
    tester = visit(start_in_a_level)
    game = tester.address.replace("127.0.0.1", host) + "index.html"
    frame = f'<iframe sandbox="allow-scripts allow-same-origin" src="{game}" width=640 height=362>'
    tester.page.goto(tester.address + "rectphys-engine/web/licences/")
    tester.page.set_content(frame)
    tester.until("ticks are played")
    tester.page.mouse.click(600, 40)
    tester.until(said)
    panel = tester.page.frames[1].get_by_role("alert")
    assert "blocks" in panel.inner_text() and panel.get_by_role("link").inner_text().endswith(
        ".rprec"
    )
    tester.page.wait_for_timeout(1000)
    tester.picture(f"frame-{host}")


def test_a_browser_that_cannot_keep_plays_says_so(visit):
    tester = visit(start_in_a_level, size=(480, 272))
    tester.page.add_init_script(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    tester.open()
    tester.until("Save before you close or reload")


def test_a_large_game_starts_from_a_server_that_answers_one_request_at_a_time(visit):
    def enlarge(folder):
        start_in_a_level(folder)
        with (folder / "index.pck").open("ab") as pack:
            pack.write(os.urandom(30_000_000))

    player = visit(enlarge, size=(120, 68), server=machines.OneAtATime)
    player.open()
    player.until("ticks are played", seconds=90)


def test_a_page_without_its_engines_folder_says_so_and_starts_no_game(visit):
    player = visit(lambda folder: shutil.rmtree(folder / "rectphys-engine"))
    player.open()
    assert "folder rectphys-engine is missing" in player.page.get_by_role("alert").inner_text()
    player.page.wait_for_timeout(3000)
    player.picture("no-folder")
    assert not any("Godot Engine" in line for line in player.lines)


def autoplay(folder):
    set_arguments(folder, "--disable-render-loop", "--fixed-fps", "60", "--", "--autoplay")


# Godot draws a frame for each of the browser's. This lets it run as fast as it can.
UNTHROTTLED = """
const channel = new MessageChannel(), waiting = [];
channel.port1.onmessage = () => waiting.shift()(performance.now());
window.requestAnimationFrame = (call) => (waiting.push(call), channel.port2.postMessage(0), 1);
"""
WITHOUT_FILES = """
let engine;
Object.defineProperty(window, "rectphys", {
  get: () => engine,
  set: (value) => (engine = { ...value, listen: () => (console.log("as text"), false) }),
});
"""


@pytest.mark.parametrize("script", ["", WITHOUT_FILES], ids=["through a file", "as text"])
def test_the_games_are_won_with_the_hashes_of_linux(visit, linux_wins, script):
    player = visit(autoplay, size=(120, 68))
    player.page.add_init_script(UNTHROTTLED + script)
    player.open()
    player.until("on tick", count=len(linux_wins), seconds=900)
    assert machines.wins("\n".join(player.lines)) == linux_wins
    assert ("as text" in player.lines) == bool(script)


def remove_a_file(folder):
    (folder / "rectphys-engine/web/pyodide.asm.wasm").unlink()


def cut_a_file(folder):
    (folder / "rectphys-engine/web/packages.zip.xz").write_bytes(b"PK")


def with_game_files(change):
    def rewrite(folder):
        path, script = (
            folder / "rectphys-engine/web/game.zip",
            folder / "rectphys-engine/web/rectphys.js",
        )
        old = path.read_bytes()
        path.write_bytes(cache.zip_of(change(cache.unzip(old))))
        script.write_text(
            script.read_text().replace(
                f'"game.zip": {len(old)}', f'"game.zip": {path.stat().st_size}'
            )
        )

    return rewrite


def spoil_the_library(files):
    return files | {"lib/rectphys/_native/libraries/rectphys-wasm32.wasm": b"junk"}


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("missing", remove_a_file, "pyodide.asm.wasm did not download (HTTP 404)"),
        ("damaged", cut_a_file, "packages.zip.xz is damaged"),
        ("broken", with_game_files(spoil_the_library), "wasm magic number"),
    ],
)
def test_an_engine_that_cannot_start_says_so(visit, name, change, cause):
    player = visit(change)
    player.open()
    message = player.page.get_by_role("alert").inner_text()
    player.picture(name)
    assert "physics engine could not start" in message and cause in message


def test_an_endless_loop_in_a_behaviour_is_stopped_and_shown(visit):
    frog = (
        b"from rectphys import Behaviour\nclass Frog(Behaviour):\n def tick(self):\n  while 1: pass"
    )
    player = visit(
        with_game_files(lambda files: files | {"project/scenes/platformer/frog.py": frog})
    )
    player.open()
    player.start_the_platformer()
    player.until("did not answer for 4 s")
    player.page.wait_for_timeout(1000)
    player.picture("hang")
