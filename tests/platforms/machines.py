"""Stand-ins for other machines: Wine, a static web host, and a Mac export template."""

import contextlib
import functools
import http.server
import os
import plistlib
import re
import select
import shutil
import struct
import subprocess
import threading
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tests.godot.harness import ROOT, Godot, Run

RESULTS = ROOT / "build/platforms"


def web_template():
    return os.environ["RECTPHYS_WEB_TEMPLATE"]


def windows_template():
    return os.environ["RECTPHYS_WINDOWS_TEMPLATE"]


def unzip_addon(target, project):
    """As Explorer does it, with no run bits."""
    (path,) = ROOT.glob(f"dist/rectphys-addon-*-{target}.zip")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(project)


def without_python(folder):
    """Changes to the environment, for a machine with a system's own tools but no Python or npm."""
    for name in ("tar", "bzip2", "sh"):
        if not (folder / name).exists():
            (folder / name).symlink_to(shutil.which(name))
    return {"PATH": folder, "PYTHONPATH": None, "RECTPHYS_PYTHON": None}


def wins(output):
    return re.findall(r"\w+: won on tick \d+ \(state \w+", output)


def saved_file(output):
    """What the Save button told the tester to send."""
    assert "Send this file" in output, output
    return re.search(r"to the game's author: (.*)", output)[1]


def on_z(path):
    return f"Z:{path}" if isinstance(path, Path) and path.is_absolute() else str(path)


@dataclass
class Wine:
    prefix: Path
    overrides: str = "mscoree=;mshtml="

    def environment(self, **changes):
        ours = {"WINEPREFIX": self.prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": self.overrides}
        usual = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "RECTPHYS"))}
        usual |= {k: str(v) for k, v in ours.items()} | {"LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        return usual | {name: on_z(value) for name, value in changes.items() if value is not None}

    def run(self, *command, timeout=600, **changes):
        """Not to the end of its output, since Wine's own processes keep the pipe open."""
        output, end = b"", time.monotonic() + timeout
        with subprocess.Popen(
            ["wine", *map(on_z, command)],
            env=self.environment(**changes),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            while True:
                if time.monotonic() > end:
                    process.kill()
                has_ended = process.poll() is not None
                is_ready = select.select([process.stdout], [], [], 0.1)[0]
                output += (part := os.read(process.stdout.fileno(), 65536) if is_ready else b"")
                if has_ended and not part:
                    text = output.decode(errors="replace").replace("\r\n", "\n")
                    return Run(process.returncode, text)

    @contextlib.contextmanager
    def server(self):
        """Keep this prefix's server up between programs, and end all of them afterwards."""
        control = functools.partial(subprocess.run, env=self.environment())
        control(["wineserver", "-w"])
        control(["wineserver", "-p"])
        try:
            yield
        finally:
            control(["wineserver", "-k"])


@dataclass
class WindowsGodot(Godot):
    wine: Wine = None

    def run(self, *arguments, timeout=600, **environment):
        environment |= {"RECTPHYS_ENGINE": self.mode} if self.mode else {}
        command = [Path(self.executable), "--headless", "--path", self.project, *arguments]
        return self.wine.run(*command, timeout=timeout, **environment)


class _PlainHost(http.server.SimpleHTTPRequestHandler):
    """It knows the media types of pages and scripts, and sends no special headers."""

    def guess_type(self, path):
        known = {".html": "text/html", ".js": "text/javascript"}
        is_godots = path.endswith(".wasm") and "rectphys-engine" not in path
        return "application/wasm" if is_godots else known.get(Path(path).suffix, "text/plain")

    def log_message(self, *_):
        pass


class OneAtATime(http.server.HTTPServer):
    """As the editor's own, behind Run in Browser. It drops a connection that asks for nothing."""

    def verify_request(self, request, _):
        return bool(select.select([request], [], [], 1)[0])


@contextlib.contextmanager
def hosting(folder, server_class=http.server.ThreadingHTTPServer):
    handler = functools.partial(_PlainHost, directory=folder)
    with server_class(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def mac_template():
    """Enough for Godot's exporter to lay out and sign an app. Its program is not Godot."""
    from rectphys._packaging.export import cpython, targets

    target = targets.TARGETS["macos-arm64"]
    program = cpython.lay_out(target, ())[0][target.program]
    about = {"CFBundleExecutable": "$binary", "CFBundleIdentifier": "$bundle_identifier"}
    files = {"Info.plist": plistlib.dumps(about), "PkgInfo": b"APPL????"}
    for kind in ("release", "debug"):
        files |= {f"MacOS/godot_macos_{kind}.{name}": program for name in ("universal", "arm64")}
    return files


def mach_o(path):
    """A file's processor, the libraries that it loads, its search paths, and if it is signed."""
    data = path.read_bytes()
    magic, processor, _, _, count = struct.unpack_from("<5I", data)
    if magic != 0xFEEDFACF:
        return None
    at, found = 32, {0xC: [], 0x8000001C: [], 0x1D: []}
    for _ in range(count):
        kind, size, offset = struct.unpack_from("<3I", data, at)
        if kind in found:
            found[kind].append(data[at + offset : at + size].partition(b"\0")[0].decode())
        at += size
    name = {0x0100000C: "arm64", 0x01000007: "x86_64"}[processor]
    return name, found[0xC], found[0x8000001C], bool(found[0x1D])
