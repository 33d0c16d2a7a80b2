"""The program in an exported game."""

import os
import sys


def main() -> int:
    from rectphys import World
    from rectphys._bridge import server

    os.environ.pop("RECTPHYS_BOUNDS_CHECKS", None)
    if sys.argv[1:] != ["--check"]:
        return server.main()
    server.load_requests()  # proves at export time that the player's machine will miss nothing
    World().step()
    return 0


if __name__ == "__main__":
    sys.exit(main())
