"""A behaviour for the tests: it flies, and then ends in the way that it is told to."""

import os
import sys
import time

from rectphys import Behaviour


class Mayfly(Behaviour):
    push = (0.0, 0.0)
    life = 1
    ending = "remove"

    def start(self):
        print("the mayfly is born: é")
        self.body.velocity = self.push
        if sys.platform == "win32" and (mark := os.environ.get("MAYFLY_OFFSPRING")):
            import subprocess

            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)", mark])
            print("the mayfly has offspring")

    def tick(self):
        self.life -= 1
        while self.life == 0 and self.ending == "hang":
            print("the mayfly hangs")
            time.sleep(1000)
        while self.life == 0 and self.ending == "spin":
            pass
        if self.life == 0:
            self.body.remove()
