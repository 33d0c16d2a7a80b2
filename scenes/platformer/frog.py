"""The frogs of the platformer."""

from rectphys import Behaviour


class Frog(Behaviour):
    """Lands, waits, turns and jumps again."""

    wait = 1.0  # seconds on the ground
    direction = 1  # of the next jump: 1 is right, -1 is left
    push = (1800.0, 7200.0)  # px/s², forward and up
    push_time = 0.08  # seconds in which the push dies away

    def start(self) -> None:
        self.waited = 0

    def tick(self) -> None:
        if not self.body.is_on_floor():
            self.waited = 0
            return
        self.waited += 1
        if self.waited >= self.wait * self.world.tick_rate:
            forward, up = self.push
            decay = (forward / self.push_time, up / self.push_time)
            self.body.add_decaying_impulse((self.direction * forward, -up), decay=decay)
            self.direction = -self.direction
            self.waited = 0
