from rectphys import Behaviour, Body


class Herald(Behaviour):
    target: Body
    reach = 20.0  # how near it must be
    calls = 1
    words = "hello"
    where = (1, 2)

    def tick(self):
        if self.world.channels["quiet"] == 0:
            self.send("seen", {"who": self.target, "at": self.target.position, "all": [self.reach]})
