"""The request behind a play-tester's Save button."""

import io
import secrets
import time
import zipfile

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.protocol import SavedPlay


@request("save_play_test")
def save_play_test(session: Session) -> SavedPlay:
    """A name and a content for all that was recorded: the one recording, or a zip of several."""
    from rectphys.replay._container import SUFFIX

    for linked in session.worlds.values():
        if linked.recorder is not None:
            linked.recorder._write_now()
    paths = sorted(session.recordings.glob(f"*{SUFFIX}")) if session.recordings else []
    if not paths:
        raise ValueError("nothing has been recorded yet")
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
