from rectphys import Crumbling, Platformer, Switch, World


def kinds(events):
    return [event.kind for event in events]


def test_a_halted_floor_keeps_its_countdown():
    world = World()
    floor = world.add_body((0, 16), kind="static", parts=[Crumbling(0.5)])
    world.add_body((0, 0))
    world.step(10)
    floor.simulated = False
    assert "crumble" not in kinds(world.step(120))
    floor.simulated = True
    assert "crumble" not in kinds(world.step(15)) and "crumble" in kinds(world.step(10))


def test_a_halted_switch_keeps_its_countdown():
    world = World()
    switch = world.add_body((0, 16), kind="static", parts=[Switch("door", mode="timed", time=0.5)])
    crate = world.add_body((0, 0))
    world.step(5)
    crate.remove()
    switch.simulated = False
    world.step(120)
    assert world.channels["door"] == 1
    switch.simulated = True
    world.step(31)
    assert world.channels["door"] == 0


def test_a_halted_hero_waits_to_respawn():
    world = World()
    hero = world.add_body((0, 0), controller=Platformer())
    hero.kill()
    world.step(5)
    hero.simulated = False
    assert "respawn" not in kinds(world.step(120))
    hero.simulated = True
    assert "respawn" in kinds(world.step(30))
