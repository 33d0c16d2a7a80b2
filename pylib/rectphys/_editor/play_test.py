"""The last play-test of a scene, as trails for the editor to draw."""

from pathlib import Path

import numpy as np

from rectphys._bridge.dispatch import Session, request
from rectphys._editor.protocol import BodyTrail, TestPlay
from rectphys.replay import Recording, Trail, newest_recording

_MOST_TRAILS = 200


@request("editor_play_test")
def open_play_test(session: Session, folder: str, scene: str) -> TestPlay | None:
    """Replay the scene's newest recording, and give the paths of the bodies that moved most."""
    path = newest_recording(Path(folder), scene)
    if path is None:
        return None
    recording = Recording(path)
    trace = recording._trace(lambda _: session.keep_alive())
    trails = [trail for trail in trace.trails if len(trail.frames) > 1]
    trails.sort(key=lambda trail: -len(trail.frames))
    return TestPlay(
        world=recording.world_path,
        ticks=trace.ticks,
        cut_short=trace.ticks < recording.ticks,
        left_out=max(len(trails) - _MOST_TRAILS, 0),
        trails=[_describe(trail, trace.ticks) for trail in trails[:_MOST_TRAILS]],
    )


def _describe(trail: Trail, ticks: int) -> BodyTrail:
    return BodyTrail(
        name=trail.name,
        outline=np.array(trail.outline, np.float32).reshape(-1, 2),
        ticks=np.asarray(trail.frames, np.int32),
        positions=trail.positions,
        rotations=np.asarray(trail.rotations, np.float32),
        end=ticks + 1 if trail.end is None else trail.end,
    )
