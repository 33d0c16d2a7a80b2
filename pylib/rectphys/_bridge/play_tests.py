"""The requests of play-tests: a script's word of a win or a death, and the Save button."""

import io
import secrets
import time
import zipfile

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import linked_world
from rectphys._bridge.protocol import SavedPlay


@request("report_body")
def report_body(session: Session, world: int, slot: int, is_win: bool) -> None:
    """Note in the recording that a body won or died."""
    linked = linked_world(session, world)
    if (recorder := linked.recorder) is not None:
        (recorder.report_win if is_win else recorder.report_death)(linked.body(slot))


@request("report_player")
def report_player(session: Session, is_win: bool) -> None:
    """The same for whoever the player is, in every world."""
    for linked in session.worlds.values():
        if (recorder := linked.recorder) is not None:
            (recorder.report_win if is_win else recorder.report_death)()


def write_recordings(session: Session) -> None:
    """Make each file complete up to now."""
    for linked in session.worlds.values():
        if linked.recorder is not None:
            linked.take_over()
            linked.recorder._write_now()


@request("save_play_test")
def save_play_test(session: Session) -> SavedPlay:
    """A name and a content for all that was played: the one recording, or a zip of several."""
    from rectphys.replay._container import SUFFIX
    from rectphys.replay._recording import is_no_play

    write_recordings(session)
    paths = []
    for path in sorted(session.recordings.glob(f"*{SUFFIX}")) if session.recordings else ():
        paths += [] if is_no_play(path) else [path]
        session.keep_alive()
    if not paths:
        raise ValueError("no level has been played yet")
    # The designer puts many testers' files into one folder.
    stem = f"play-test-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    if len(paths) == 1:
        return SavedPlay(stem + SUFFIX, paths[0].read_bytes())
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in paths:
            archive.writestr(path.name, path.read_bytes())
            session.keep_alive()
    return SavedPlay(f"{stem}.zip", buffer.getvalue())
