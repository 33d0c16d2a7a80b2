import random
import sys

from tests.engine.judge import scenes, twin

CHECKS = [
    twin.a_restored_twin_agrees,
    twin.a_restored_twin_agrees_among_frozen_bodies,
    scenes.nothing_is_crushed_in_the_open,
    scenes.a_crush_has_a_wall_behind_it,
    scenes.no_edit_leads_through_a_solid,
    scenes.a_lasting_contact_is_one_hit,
    scenes.what_nothing_drives_comes_to_rest,
    scenes.a_rider_stays_on_its_floor,
    scenes.a_platformer_at_rest_can_jump,
    scenes.a_mirrored_world_gives_the_mirrored_result,
]


def main(ticks, pattern=""):
    """Give each check an equal share of the ticks. A scene that fails counts as 200."""
    checks, failed = [check for check in CHECKS if pattern in check.__name__], 0
    for check in checks:
        seed, played, faults = 0, 0, []
        while played < int(ticks) / len(checks):
            try:
                played += check(random.Random(seed))
            except AssertionError as error:
                played += 200
                faults.append(f"seed {seed}: {str(error)[:200]}")
            seed += 1
        print(f"{check.__name__}: {len(faults)} of {seed} scenes failed, in {played:,} ticks")
        print(*(f"    {fault}\n" for fault in faults[:5]), end="", sep="", flush=True)
        failed += len(faults)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
