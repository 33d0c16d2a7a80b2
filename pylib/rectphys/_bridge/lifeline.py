"""Ends the engine when Godot is gone, even while a compile or a behaviour keeps it from reading."""

import os
import sys
import threading
import time

_POLL_SECONDS = 0.2
# An engine that is reading sees the end of its input first, and gets this long to close its files.
_GRACE_SECONDS = 0.5


def exit_with(godot: int, launcher: int) -> None:
    """Exit soon after either process does. A launcher stands between Godot and the engine."""

    def watch(pid: int) -> None:
        _wait_for(pid)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    for pid in (godot, launcher):
        if pid > 0 and pid != os.getpid():
            threading.Thread(target=watch, args=(pid,), daemon=True).start()


if sys.platform == "win32":
    import _winapi
    import contextlib
    import ctypes
    from collections.abc import Callable
    from typing import Any

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

    def own_descendants() -> None:
        """Join a job that ends all its members when this process ends, however that happens."""
        _new_job()(_winapi.GetCurrentProcess())

    def own_programs() -> None:
        """The same for those that Python starts. What the game itself starts may outlive it."""
        join, create = _new_job(), _winapi.CreateProcess

        def create_in_job(*arguments: Any) -> Any:
            handles = create(*arguments)
            join(handles[0])
            return handles

        _winapi.CreateProcess = create_in_job

    def _new_job() -> Callable[[int], object]:
        """What adds a process to it, by its handle."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[4] = _KILL_ON_CLOSE
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        return lambda process: kernel.AssignProcessToJobObject(job, ctypes.c_void_p(process))

    def _wait_for(pid: int) -> None:
        with contextlib.suppress(OSError):  # it has ended already
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)

else:

    def own_descendants() -> None:
        """Godot ends the engine's whole process group."""

    def own_programs() -> None:
        """`subprocess` keeps those that still run, so the engine ends them as it stops."""

    def _wait_for(pid: int) -> None:
        parent = os.getppid()
        # Behind a launcher Godot is not the parent, and in a sandbox its pid may not be visible.
        visible = _exists(pid)
        while os.getppid() == parent and (not visible or _exists(pid)):
            time.sleep(_POLL_SECONDS)

    def _exists(pid: int) -> bool:
        try:
            os.kill(pid, 0)
        except (OSError, OverflowError):
            return False
        return True
