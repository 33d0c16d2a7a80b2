"""`python -m rectphys.bridge`: the command that Godot runs."""

import sys

from rectphys import _editor
from rectphys._bridge import server

if __name__ == "__main__":
    sys.exit(server.main(_editor.load_requests))
