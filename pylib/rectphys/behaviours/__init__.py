"""Python code that steers a body between ticks, the same in Godot and in a test."""

from rectphys.behaviours._behaviour import Behaviour, BehaviourError, Message
from rectphys.behaviours._runner import Behaviours

__all__ = ["Behaviour", "BehaviourError", "Behaviours", "Message"]
