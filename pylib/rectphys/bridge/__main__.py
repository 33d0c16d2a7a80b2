"""`python -m rectphys.bridge`: the command that Godot runs."""

import sys

from rectphys.bridge.server import main

if __name__ == "__main__":
    sys.exit(main())
