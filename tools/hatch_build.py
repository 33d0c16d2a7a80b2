"""The wheel's build hook: it puts every target's kernels and extension in the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_LIBRARIES = "rectphys/_native/libraries"
_CHANNEL = "rectphys/_packaging/export/channel.txt"


class LibraryHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [] if self._is_compiled() else [*self.metadata.core.dependencies, *self._tools()]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout compiles its own library, whenever that is stale
            build_data["dependencies"] += self._tools()
        elif not self._is_compiled():
            sys.path.insert(0, str(Path(self.root, "pylib")))
            from rectphys._native import checkout, extension
            from rectphys._native.targets import TARGETS

            extensions = [path for each in extension.DESKTOPS for path in extension.files(each)]
            for path in [*checkout.build(list(TARGETS)), *extensions]:
                build_data["force_include"][str(path)] = f"{_LIBRARIES}/{path.name}"
            build_data["force_include"][self._channel_file()] = _CHANNEL

    def _channel_file(self) -> str:
        """Where conda's client finds conda-forge, for a Set up button that has no client yet."""
        import rattler

        self._work = tempfile.TemporaryDirectory()
        path = Path(self._work.name, "channel.txt")
        path.write_text(rattler.Channel("conda-forge").base_url.rstrip("/"))
        path.chmod(0o644)
        return str(path)

    def _tools(self) -> list[str]:
        return list(self.metadata.core.optional_dependencies["compiler"])

    def _is_compiled(self) -> bool:
        """True of the source archive that `rectphys install` makes from a wheel."""
        return Path(self.root, "pylib", _LIBRARIES).is_dir()
