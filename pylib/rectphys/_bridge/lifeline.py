"""Ends the engine when Godot is gone, even while a compile or a behaviour keeps it from reading."""

import os
import sys
import threading
import time

_POLL_SECONDS = 0.2
# An engine that is reading sees the end of its input first, and gets this long to close its files.
_GRACE_SECONDS = 0.5


def exit_with(pid: int) -> None:
    """Watch a process from a background thread, and exit soon after it does."""

    def watch() -> None:
        _wait_for(pid)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if sys.platform == "win32":
    import _winapi

    def _wait_for(pid: int) -> None:
        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)

else:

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
