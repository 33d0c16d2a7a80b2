"""The machines that a game can be exported to."""

from typing import NamedTuple

from rectphys import _native
from rectphys._packaging.setup import SetupError

PYTHON = (3, 14)
UNIVERSAL = "macos-universal"


class Target(NamedTuple):
    name: str
    #: What conda-forge calls it, and the newest tag of wheels that it takes.
    conda: str
    wheels: str
    #: `sys.platform` and `platform.machine()` there.
    platform: str
    machine: str

    @property
    def system(self) -> str:
        return self.name.partition("-")[0]

    @property
    def library(self) -> str:
        return "wasm32" if self is WEB else self.name

    @property
    def program(self) -> str:
        """A desktop runtime's Python, within its folder."""
        return "bin/rectphys-engine" + ".exe" * (self.system == "windows")


WEB = Target("web", "", "pyemscripten_2026_0_wasm32", "emscripten", "wasm32")
# From macOS 14, NumPy uses the system's linear algebra, and is 30 MB smaller.
TARGETS = {
    target.name: target
    for target in (
        Target("windows-x86_64", "win-64", "win_amd64", "win32", "AMD64"),
        Target("linux-x86_64", "linux-64", "manylinux_2_28_x86_64", "linux", "x86_64"),
        Target("linux-arm64", "linux-aarch64", "manylinux_2_28_aarch64", "linux", "aarch64"),
        Target("macos-arm64", "osx-arm64", "macosx_14_0_arm64", "darwin", "arm64"),
        Target("macos-x86_64", "osx-64", "macosx_14_0_x86_64", "darwin", "x86_64"),
        WEB,
    )
}
DESKTOPS = [target for target in TARGETS.values() if target is not WEB]


def host() -> Target:
    try:
        return TARGETS[_native.targets.host()]
    except _native.LibraryError as error:
        raise SetupError(str(error)) from None


def named(name: str | None) -> list[Target]:
    """The runtimes that an export needs: two for a universal app, and by default this machine's."""
    if name is None:
        return [host()]
    if name == UNIVERSAL:
        return [target for target in DESKTOPS if target.system == "macos"]
    if name.lower().startswith(("android", "ios")):
        raise SetupError(
            f"The engine cannot run on {name}, which allows no second process. "
            "Export with --target web, and open that build in the phone's browser."
        )
    if name not in TARGETS:
        choices = ", ".join(sorted([*TARGETS, UNIVERSAL]))
        raise SetupError(f"There is no target {name!r}. Choose one of {choices}.")
    return [TARGETS[name]]
