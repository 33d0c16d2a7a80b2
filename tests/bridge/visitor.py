"""A behaviour for the tests, which does what any Python program might."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from rectphys import Behaviour


class Visitor(Behaviour):
    does = "visit"

    def tick(self):
        if self.does == "raise":
            raise LookupError("the visitor is lost")
        if self.does == "exit":
            sys.exit(3)
        if self.does == "visit":
            self.does = "nothing"
            self._visit()

    def _visit(self):
        import shapely  # which has native code of its own

        self.send("area", shapely.box(0, 0, 3, 4).area)
        with ThreadPoolExecutor() as pool:
            self.send("from_thread", pool.submit(sum, [3, 4]).result())
        self.send("input", sys.stdin.read())
        self.send("prefix", sys.prefix)
        self.send("pid", os.getpid())
        sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
        self.send("offspring", sleeper.pid)
