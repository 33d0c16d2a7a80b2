"""Play-testers' recordings of the edited scene. The editor asks for one a frame."""

from collections import Counter
from pathlib import Path

import numpy as np

from rectphys._bridge.dispatch import Session, request
from rectphys._editor.protocol import TesterFolder, TesterPlay, TesterReading
from rectphys.replay._tester_recordings import Source, TesterRecordings, printable


class _Reading:
    folder: TesterRecordings | None = None
    left: list[Source]


@request("editor_open_tester_recording")
def open_tester_recording(session: Session, folder: str, scene: str) -> TesterFolder:
    """Find the scene's recordings, and count those of other scenes."""
    reading = session.service(_Reading)
    if reading.folder is not None:
        reading.folder.close()
    reading.folder = None
    reading.folder = TesterRecordings(Path(folder), session.keep_alive)
    sources, scene = reading.folder.sources, printable(scene, 400)
    reading.left = [source for source in sources if source.scene == scene]
    others = Counter(source.scene for source in sources if source.scene != scene)
    return TesterFolder(len(reading.left), dict(others.most_common(5)))


@request("editor_next_tester_recording")
def next_tester_recording(session: Session) -> TesterReading:
    """Replay the next recording of the open folder."""
    reading = session.service(_Reading)
    if reading.folder is None:
        raise ValueError("no folder of play-tests is open")
    if not reading.left:
        folder, reading.folder = reading.folder, None
        folder.close()
        return TesterReading(None, True, folder.problems)
    play = reading.folder.play(reading.left.pop(0))
    if play is None:
        return TesterReading(None, False, [])
    shown = TesterPlay(
        world=play.world_path,
        outcome=play.outcome,
        paths=play.paths,
        deaths=np.array(play.deaths, np.float32).reshape(-1, 2),
        ends=np.array(play.ends, np.float32).reshape(-1, 2),
    )
    return TesterReading(shown, False, [])
