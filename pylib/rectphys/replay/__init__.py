"""Recordings of play: making them, replaying them exactly, and reusing their inputs."""

from rectphys.replay._container import RecordingError
from rectphys.replay._folder import newest_recording
from rectphys.replay._recorder import Recorder
from rectphys.replay._recording import Input, Recording, Replay
from rectphys.trails import Trail

__all__ = [
    "Input",
    "Recorder",
    "Recording",
    "RecordingError",
    "Replay",
    "Trail",
    "newest_recording",
]
