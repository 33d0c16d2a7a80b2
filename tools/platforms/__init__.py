"""Run rectphys on the other platforms from a Debian host: see docs/platforms.md."""
