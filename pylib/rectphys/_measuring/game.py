"""Runs a copy of a project in headless Godot, where it can harm none of the user's files."""

import contextlib
import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Self

from rectphys._words import printable

_MARK = "@@rectphys "
_PUPPET = Path(__file__).with_name("puppet.gd")
OLDEST_GODOT = 0x040600
#: How long a game may take over one request, and an import without a word.
PATIENCE_SECONDS, _IMPORT_SECONDS = 20.0, 120.0
_LONGEST_IMPORT = 1800.0
_OVERRIDES = """
[application]
run/disable_stdout=false
run/disable_stderr=false
run/flush_stdout_on_print=true
[debug]
file_logging/enable_file_logging.pc=false
"""
#: Where Godot puts `user://` and its own settings, on one system or another.
_HOMES = ("HOME", "APPDATA", "LOCALAPPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")


class GameError(ValueError):
    """The game ended, or stopped answering."""


class CancelledError(Exception):
    """Nobody waits for the game any more."""


def find_godot(given: str | os.PathLike[str] | None, option: str = "--godot") -> str:
    """The program to run. `option` is what names it on the command line."""
    wanted = given or os.environ.get("GODOT")
    found = shutil.which(wanted) if wanted else shutil.which("godot") or shutil.which("godot4")
    if found is None:
        what = f"there is no program at {wanted}" if wanted else "Godot is not on PATH"
        raise ValueError(f"{what}; name Godot 4.6 or later with {option}, or in the variable GODOT")
    return os.path.abspath(found)


class GameCopy:
    """It is made on first use. Leaving it ends its game and deletes it."""

    def __init__(
        self,
        program: str,
        project: Path,
        tick_rate: int,
        cancel: Callable[[], object] | None = None,
        is_imported: bool = False,
    ) -> None:
        """`is_imported` says that an open editor keeps the project's cache fresh."""
        self._program, self._project, self.tick_rate = program, project, tick_rate
        self._cancel, self._is_imported = cancel, is_imported
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._game: Game | None = None
        #: Files that stand in for the project's own, such as a scene that is not saved.
        self.replaced: dict[Path, Path] = {}
        #: The folder to make it in, if not the system's own for that.
        self.parent: Path | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._game is not None:
            self._game.close()
        if self._folder is not None:
            self._folder.cleanup()

    def launch(self) -> "Game":
        """In place of the last game, and with nothing that one has saved."""
        if self._game is not None:
            self._game.close()
        if self._folder is None:
            self._folder = tempfile.TemporaryDirectory(
                prefix="rectphys-", dir=self.parent, ignore_cleanup_errors=True
            )
            self._fill(Path(self._folder.name))
        rate, script = str(self.tick_rate), Path(self._folder.name, _PUPPET.name).as_posix()
        self._game = self._start("--fixed-fps", rate, "--script", script)
        described = self._game.ask("describe")
        if described["version"] < OLDEST_GODOT:
            raise ValueError(f"{self._program} is older than Godot 4.6; name a later one")
        self._game.actions = described["actions"]
        return self._game

    def _fill(self, folder: Path) -> None:
        if not (self._project / "project.godot").is_file():
            raise ValueError(f"{self._project} has no project.godot, so Godot cannot play it")
        copy = folder / "game"
        shutil.copytree(self._project, copy, ignore=_unused, ignore_dangling_symlinks=True)
        for path in (copy, *copy.rglob("*")):
            path.chmod(path.stat().st_mode | 0o200)
        for path, stand_in in self.replaced.items():
            shutil.copyfile(stand_in, copy / path.relative_to(self._project))
        for script in _PUPPET.parent.glob("*.gd"):
            shutil.copyfile(script, folder / script.name)
        with (copy / "override.cfg").open("a", encoding="utf-8") as overrides:
            overrides.write(_OVERRIDES)
        if not self._is_imported:
            self._game = self._start("--import")
            self._game.wait()

    def _start(self, *arguments: str) -> "Game":
        import platformdirs  # which an export lacks

        assert self._folder is not None
        home = tempfile.mkdtemp(dir=self._folder.name)
        cache = os.environ.get("RECTPHYS_CACHE") or platformdirs.user_cache_dir("rectphys", False)
        environment = os.environ | dict.fromkeys(_HOMES, home)
        environment |= {"RECTPHYS_PYTHON": sys.executable, "RECTPHYS_CACHE": cache}
        project = str(Path(self._folder.name, "game"))
        command = [self._program, "--headless", "--path", project, *arguments]
        return Game(command, environment, self._cancel)


def _unused(folder: str, names: list[str]) -> list[str]:
    def is_unused(path: Path) -> bool:
        is_hidden = path.name.startswith(".") and path.name != ".godot" and path.is_dir()
        return is_hidden or (path / "pyvenv.cfg").is_file() or path.is_fifo() or path.is_socket()

    return [name for name in names if is_unused(Path(folder, name))]


class Game:
    """One process of Godot. Its requests are the methods of `puppet.gd`."""

    def __init__(
        self, command: list[str], environment: dict[str, str], cancel: Callable[[], object] | None
    ) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self._cancel = cancel
        self._answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._last_lines: deque[str] = deque(maxlen=3)
        self._heard = time.monotonic()
        #: The project's own input actions.
        self.actions: list[str] = []
        #: The first error of a script, with its place.
        self.script_error = ""
        self._reader = threading.Thread(
            target=self._read, args=(self._process.stdout,), daemon=True
        )
        self._reader.start()

    def ask(self, *request: object) -> Any:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError, ValueError):  # which the end of its output tells of
            self._process.stdin.write(json.dumps(request) + "\n")
            self._process.stdin.flush()
        deadline = time.monotonic() + PATIENCE_SECONDS
        answer = self._next(lambda: deadline, f"the game hung for {PATIENCE_SECONDS:g} s")
        if answer is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(2)
            self.close()
            has_quit = self._process.returncode == 0
            last = "" if has_quit else f", after: {' '.join(self._last_lines)}"
            raise GameError(f"the game {'quit' if has_quit else 'crashed'}{printable(last, 400)}")
        return json.loads(answer)

    def has_action(self, action: str) -> bool:
        """A key counts too."""
        return action in self.actions or action.startswith(("key ", "ui_"))

    def open(self, scene: str, hero: str) -> list[Any]:
        """Start a level. A `hero` of "" is none. See `open` in `puppet.gd` for the answer."""
        opened: list[Any] | None = self.ask("open", scene, hero)
        if opened is None or (hero and not opened):
            reason = "Godot cannot load it" if opened is None else "the game removed the hero"
            raise GameError(f"{reason}; {self.script_error}" if self.script_error else reason)
        return opened

    def wait(self) -> None:
        """Until it ends by itself."""
        latest = time.monotonic() + _LONGEST_IMPORT
        self._next(
            lambda: min(self._heard + _IMPORT_SECONDS, latest), "Godot hung importing the project"
        )
        self.close()

    def close(self) -> None:
        """It has nothing to save, so it is given no time."""
        assert self._process.stdin is not None
        if self._process.returncode is None:
            with contextlib.suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
            self._process.wait()
        self._reader.join(1)
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _next(self, deadline: Callable[[], float], complaint: str) -> str | None:
        while time.monotonic() < deadline():
            if self._cancel and self._cancel():
                raise CancelledError
            with contextlib.suppress(queue.Empty):
                return self._answers.get(timeout=0.1)
        self.close()
        raise GameError(f"{complaint}, and was ended")

    def _read(self, output: IO[str]) -> None:
        with output:
            for line in output:
                self._heard = time.monotonic()
                if line.startswith(_MARK):
                    self._answers.put(line.removeprefix(_MARK))
                elif line := line.strip():
                    self._note(line)
        self._answers.put(None)

    def _note(self, line: str) -> None:
        before = self._last_lines[-1] if self._last_lines else ""
        place = re.fullmatch(r"at: .*\((res://.*)\)", line)
        if place and before.startswith("SCRIPT ERROR: ") and not self.script_error:
            self.script_error = printable(f"{place[1]}: {before.partition(': ')[2]}", 300)
        self._last_lines.append(line)
