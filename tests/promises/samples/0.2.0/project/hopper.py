from rectphys import Behaviour


class Hopper(Behaviour):
    speed = 100.0
    push = (0.0, 0.0)

    def start(self):
        self.landings = 0

    def on_hit(self, event):
        if event.normal[1] < 0:
            self.landings += 1
            self.body.velocity = (self.push[0] * (-1) ** self.landings, -self.speed)
