"""Recording version 2. Its `#hash`, as that of version 1, cannot be compared.

The state hash of those releases left out some of what affects the future, such as the respawn
point, so today's hash of the same state is another. Each tick's digest is still compared.
"""

VERSION = 2
