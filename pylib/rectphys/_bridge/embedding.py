"""Whether Godot can load this Python into its own process, and what it needs for that.

The child process answers this, since only a running Python knows its library and its environment.
"""

import os
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from rectphys._bridge.protocol import Offer
from rectphys._native import extension, targets

# An exception that left this would print nowhere, and SystemExit would end the game.
_PROGRAM = """
import sys
try:
    import os
    vars(sys).update({settings!a})
    sys.path[:] = {path!a}
    _folders = [os.add_dll_directory(each) for each in {folders!a}]
    import site
    site.main()
    sys.path[:] = {path!a}
    from rectphys._bridge import inside
    inside.main({extension!a})
except BaseException:
    import traceback
    traceback.print_exc()
"""
_CARRIED_OVER = (
    *("executable", "_base_executable", "argv", "dont_write_bytecode", "pycache_prefix"),
    *("prefix", "exec_prefix", "base_prefix", "base_exec_prefix"),
)


def offer(launcher: int) -> Offer:
    """`launcher` is the process that Godot started, or 0."""
    # A virtual environment on Windows always has a launcher, which changes nothing that matters.
    if sys.platform != "win32" and launcher not in (0, os.getpid()):
        return _declined("a script stands between Godot and Python, and cannot run inside the game")
    python = next((path for path in _libraries() if path.is_file()), None)
    if python is None:
        return _declined(f"{sys.executable} has no shared library")
    try:
        library, configuration = extension.files(targets.host())
    except (targets.LibraryError, OSError) as error:
        return _declined(str(error))
    if not (library.is_file() and configuration.is_file()):
        return _declined(f"{library} or its .cfg file is missing")
    folders = [python.parent, python.parent / "Library/bin"] if sys.platform == "win32" else []
    path = [os.path.abspath(each) for each in sys.path]
    program = _PROGRAM.format(
        settings={name: getattr(sys, name) for name in _CARRIED_OVER if hasattr(sys, name)},
        path=path,
        folders=[str(each) for each in folders if each.is_dir()],
        extension=str(library),
    )
    search_path = os.pathsep.join(each for each in path if os.pathsep not in each)
    return Offer("", str(configuration), str(python), sys.executable, search_path, program)


def _declined(obstacle: str) -> Offer:
    return Offer(obstacle, "", "", "", "", "")


def _libraries() -> Iterator[Path]:
    """Where its shared library may be. One that is linked statically can have it too."""
    if sys.platform == "win32":
        import _winapi

        yield Path(_winapi.GetModuleFileName(sys.dllhandle))
        return
    version = "{}.{}{}".format(*sys.version_info[:2], sys.abiflags)
    name = f"libpython{version}{'.dylib' if sys.platform == 'darwin' else '.so.1.0'}"
    folder = Path(sys.executable).resolve().parent.parent / "lib"
    yield folder / name
    yield Path(sys.base_prefix, "lib", name)
    if not sys.flags.isolated:  # which a runtime that we ship is, and it uses nothing of the system
        built = Path(sysconfig.get_config_var("LIBDIR") or folder)
        yield built / name
        yield built / (sysconfig.get_config_var("MULTIARCH") or "") / name
