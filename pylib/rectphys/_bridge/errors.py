"""Apart from the format, which needs NumPy, so that the handshake can begin without it."""


class ProtocolError(ValueError):
    """A message that is not what the protocol allows."""
