"""Play-testers' recordings of the edited scene. The editor asks for one a frame."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rectphys._bridge.dispatch import Session, request
from rectphys._editor.protocol import TesterFolder, TesterPlay, TesterReading
from rectphys._words import printable
from rectphys.replay._plays import Play
from rectphys.replay._tester_recordings import Source, TesterRecordings


class _Reading:
    folder: TesterRecordings | None = None
    left: Iterator[tuple[Source, Play | None]]


@request("editor_open_tester_recording")
def open_tester_recording(session: Session, folder: str, scene: str) -> TesterFolder:
    """Find the scene's recordings, and count those of other scenes."""
    reading = session.service(_Reading)
    if reading.folder is not None:
        reading.folder.close()
    reading.folder = None
    reading.folder = TesterRecordings(Path(folder), session.keep_alive)
    sources, scene = reading.folder.sources, printable(scene, 400)
    own = [source for source in sources if source.scene == scene]
    reading.left = reading.folder.plays(own)
    others = Counter(source.scene for source in sources if source.scene != scene)
    return TesterFolder(len(own), dict(others.most_common(5)))


@request("editor_next_tester_recording")
def next_tester_recording(session: Session) -> TesterReading:
    """Replay the next recording of the open folder."""
    reading = session.service(_Reading)
    if reading.folder is None:
        raise ValueError("no folder of play-tests is open")
    source, play = next(reading.left, (None, None))
    if source is None:
        folder, reading.folder = reading.folder, None
        folder.close()
        return TesterReading(None, True, folder.problems)
    if play is None:
        return TesterReading(None, False, [])
    shown = TesterPlay(
        world=play.world_path,
        outcome=play.outcome,
        doubt=play.doubt,
        paths=play.paths,
        deaths=np.array(play.deaths, np.float32).reshape(-1, 2),
        ends=np.array(play.ends, np.float32).reshape(-1, 2),
    )
    return TesterReading(shown, False, [])
