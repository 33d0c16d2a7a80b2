"""Runs pip with the user's way to an index, and with none of their other settings.

Those are for their own installs: `user`, `target`, `constraint` and many more would stop ours.
The addon's `set_up.py` imports this before anything is installed, so it needs only Python.
"""

import ast
import os
import subprocess

_KEPT = {
    *("index-url", "extra-index-url", "no-index", "find-links", "trusted-host", "keyring-provider"),
    *("proxy", "cert", "client-cert", "use-feature", "use-deprecated"),
    *("timeout", "default-timeout", "retries", "cache-dir", "no-cache-dir"),
}
# These would change what `pip config` itself lists.
_LIST_ALL = dict.fromkeys(("PIP_USER", "PIP_GLOBAL", "PIP_SITE", "PIP_QUIET", "PIP_VERBOSE"), "0")


def environment(python: str, command: str) -> dict[str, str]:
    """The environment variables for `python -m pip COMMAND`."""
    plain = {name: text for name, text in os.environ.items() if not name.startswith("PIP_")}
    wanted = {*map(_variable, _KEPT), "PIP_CONFIG_FILE"}
    given = {name: text for name, text in os.environ.items() if name in wanted and text}
    listed = subprocess.run(
        [python, "-X", "utf8", "-m", "pip", "config", "list"],
        env=plain | given | _LIST_ALL,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if listed.returncode != 0:  # the command will then report the same fault
        return dict(os.environ)
    settings = dict(line.split("=", 1) for line in listed.stdout.splitlines() if "=" in line)
    from_files = {
        _variable(key): ast.literal_eval(settings[f"{section}.{key}"])
        for section in ("global", command)
        for key in _KEPT
        if f"{section}.{key}" in settings
    }
    return plain | from_files | given | {"PIP_CONFIG_FILE": os.devnull}


def _variable(key: str) -> str:
    return "PIP_" + key.upper().replace("-", "_")
