"""The program in an exported game: the bridge, on kernels that were compiled for any CPU."""

import os
import sys
from pathlib import Path

KERNELS = "kernels"


def generic_environment(cache: Path) -> dict[str, str]:
    """This process's environment, without any setting that would call for other kernels."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return kept | {"NUMBA_CPU_NAME": "generic", "RECTPHYS_CACHE": str(cache)}


def main() -> int:
    environment = generic_environment(Path(sys.executable).resolve().parent / KERNELS)
    os.environ.clear()
    os.environ.update(environment)
    if sys.argv[1:] == ["--check"]:
        return _check()
    from rectphys.bridge import server

    return server.main()


def _check() -> int:
    """Prove at export time that the player's machine will have nothing to compile or miss."""
    from rectphys import World, _kernels
    from rectphys.bridge import server

    if not _kernels.is_cached():
        print("The packed engine does not find its compiled kernels.")
        return 1
    server.load_requests()
    World().step()
    return 0


if __name__ == "__main__":
    sys.exit(main())
