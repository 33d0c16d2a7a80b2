"""What behaviours import, as files for a target, or the reason that it cannot have them."""

import email
import importlib.metadata
import importlib.util
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache as remembered
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rectphys._packaging.export import bytecode, cache, cpython, fetch, packages, targets
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import Target
from rectphys._packaging.setup import SetupError
from rectphys._packaging.setup.behaviour_files import Import, imports_of
from rectphys._packaging.setup.files import read_tree

_OURS = ("numpy", "rectphys", "xxhash")
_NEED_PILLOW = ("rectphys.drawing.", "rectphys.playtest.", "rectphys.Playtest.")
_PYTHON = "{}.{}".format(*targets.PYTHON)
_GONE = {  # since Python 3.11
    *("aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils"),
    *("imghdr", "imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes"),
    *("smtpd", "sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib"),
}
_ON_WINDOWS = {"msvcrt", "nt", "winreg", "winsound"}
_ON_UNIX = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}
# Missing from Pyodide, or there only to fail: a page has no threads, processes or sockets.
_NOT_IN_A_PAGE = {
    *("concurrent.futures.process", "concurrent.futures.thread", "dbm", "ftplib", "http.client"),
    *("concurrent.futures.ProcessPoolExecutor", "concurrent.futures.ThreadPoolExecutor"),
    *("http.server", "imaplib", "multiprocessing", "poplib", "smtplib", "socket", "socketserver"),
    *("ssl", "subprocess", "threading.Thread", "threading.Timer", "urllib.request"),
}
#: The standard modules that each system lacks.
LACKING = {
    "windows": _ON_UNIX,
    "linux": _ON_WINDOWS,
    "macos": _ON_WINDOWS,
    "web": _ON_WINDOWS | _NOT_IN_A_PAGE | _ON_UNIX - {"posix"},
}
_EXTRAS = {
    "ssl": re.compile(rb"\b(ssl|urllib\.request|http\.client|\w+plib|pbkdf2_hmac|scrypt)\b"),
    "sqlite3": re.compile(rb"\b(sqlite3|dbm|shelve)\b"),
}
_NATIVE = re.compile(r".*\.(so|pyd|dll|dylib)")


@dataclass
class Needs:
    """What a target's runtime must have besides the engine."""

    target: Target
    code: Files = field(default_factory=dict)
    licences: Files = field(default_factory=dict)
    #: Keys of `cpython.EXTRAS`.
    extras: set[str] = field(default_factory=set)
    _seen: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, files: Iterable[Path], target: Target) -> "Needs":
        needs = cls(target)
        needs._follow(list(files))
        needs._note_extras(data for name, data in needs.code.items() if name.endswith(".py"))
        if not any(b"metadata" in data for n, data in needs.code.items() if n.endswith(".py")):
            needs.code = {n: data for n, data in needs.code.items() if ".dist-info/" not in n}
        if sources := needs.code:
            key = cache.digest(sources)
            compiled = cache.made("imports", key, lambda: bytecode.compiled(sources))
            needs.code = sources | {_cached(name): data for name, data in compiled.items()}
        return needs

    def _follow(self, files: list[Path]) -> None:
        self._note_extras(file.read_bytes() for file in files if file.suffix == ".py")
        for wanted in imports_of(files):
            self._note_extras([wanted.module.encode()])
            try:
                self._add(wanted)
            except fetch.NoWheelError as error:
                self._refuse(wanted, f"{error} It must be for Python {_PYTHON}.")

    def _note_extras(self, texts: Iterable[bytes]) -> None:
        for text in texts:
            self.extras.update(name for name, sign in _EXTRAS.items() if sign.search(text))

    def _add(self, wanted: Import) -> None:
        top = wanted.module.partition(".")[0]
        lacking = {*_GONE, *cpython.LEFT_OUT, *LACKING[self.target.system], *packages.LEFT_OUT}
        is_standard = top in sys.stdlib_module_names or top in _OURS
        if is_standard and any(f"{wanted.module}.".startswith(f"{name}.") for name in lacking):
            self._refuse(wanted, f"Its Python {_PYTHON} does not have that.")
        elif f"{wanted.module}.".startswith(_NEED_PILLOW):
            self._add(wanted._replace(module="PIL"))
        elif not is_standard:
            self._add_installed(top, wanted)

    def _add_installed(self, top: str, wanted: Import) -> None:
        spec = importlib.util.find_spec(top)
        owners = [name for name in _owners().get(top, []) if _files_of(name, top)]
        if spec is None:
            self._refuse(wanted, f"It is not installed in {sys.executable}.")
        elif owners:
            for name in owners:
                self._add_distribution(Requirement(name))
        elif f"module {top}" not in self._seen:  # on PYTHONPATH, or installed as editable
            self._seen.add(f"module {top}")
            places = [Path(each) for each in spec.submodule_search_locations or [spec.origin or ""]]
            for place in places:
                is_package = place.is_dir()
                tree = read_tree(place) if is_package else {place.name: place.read_bytes()}
                if any(map(_NATIVE.fullmatch, tree)):
                    self._refuse(wanted, f"{place} is native code that came in no wheel.")
                    return
                self.code |= cache.under(top, tree) if is_package else tree
                self._follow(sorted(place.rglob("*.py")) if is_package else [place])

    def _add_distribution(self, wanted: Requirement) -> None:
        name = canonicalize_name(wanted.name)
        key = f"{name} {sorted(wanted.extras)}"
        if name in _OURS or key in self._seen:
            return
        files = self._wheel(wanted)
        self._seen.add(key)
        code, licences = packages.split(files)
        self.code |= code
        self.licences |= licences
        about = next(data for path, data in files.items() if path.endswith(".dist-info/METADATA"))
        for line in email.message_from_bytes(about).get_all("Requires-Dist", []):
            other = Requirement(line)
            there = [_markers(self.target) | {"extra": extra} for extra in ("", *wanted.extras)]
            if other.marker is None or any(map(other.marker.evaluate, there)):
                self._add_distribution(other)

    def _wheel(self, wanted: Requirement) -> Files:
        """The installed files of a pure package, or of one built here for this very target."""
        try:
            installed = importlib.metadata.distribution(wanted.name)
        except importlib.metadata.PackageNotFoundError:
            return fetch.wheel(self.target, f"{wanted.name}{wanted.specifier}")
        tags = re.findall(r"^Tag: \S+?-(\S+?)-(\S+)", installed.read_text("WHEEL") or "", re.M)
        if not any(platform == "any" for _, platform in tags):
            try:
                return fetch.wheel(self.target, f"{wanted.name}=={installed.version}")
            except fetch.NoWheelError:
                abis = ("none", "abi3", f"cp{_PYTHON.replace('.', '')}")
                if self.target is not targets.host() or not any(abi in abis for abi, _ in tags):
                    raise
        inside = [path for path in installed.files or () if path.parts[0] != ".."]
        kept = [path for path in inside if "__pycache__" not in path.parts]
        files = {}
        for path in kept:
            with suppress(FileNotFoundError):  # listed, and since deleted
                files[path.as_posix()] = path.read_binary()
        return files

    def _refuse(self, wanted: Import, reason: str) -> None:
        if not wanted.is_optional:
            raise SetupError(
                f"{wanted.file}:{wanted.line}: an export for {self.target.name} cannot import "
                f"{wanted.module}. {reason} Do without it, or put it under `try` with "
                "`except ImportError`."
            )


@remembered
def _owners() -> dict[str, list[str]]:
    """Distributions by top-level name. Python 3.11's own list misses some native modules."""
    owners: dict[str, list[str]] = {}
    for each in importlib.metadata.distributions():
        for top in {path.parts[0].partition(".")[0] for path in each.files or ()}:
            owners.setdefault(top, []).append(each.name)
    return owners


def _files_of(name: str, top: str) -> bool:
    files = importlib.metadata.files(name) or ()
    return any(p.parts[0].partition(".")[0] == top and p.suffix != ".pth" for p in files)


def _cached(name: str) -> str:
    """Where Python looks for the byte code of a source file that stays beside it."""
    tag = f"cpython-{_PYTHON.replace('.', '')}"
    return re.sub(r"([^/]+)\.pyc$", rf"__pycache__/\1.{tag}.pyc", name)


def _markers(target: Target) -> dict[str, str]:
    systems = {"windows": "Windows", "linux": "Linux", "macos": "Darwin", "web": "Emscripten"}
    return {
        "os_name": "nt" if target.system == "windows" else "posix",
        "sys_platform": target.platform,
        "platform_machine": target.machine,
        "platform_system": systems[target.system],
        "python_version": _PYTHON,
        "python_full_version": f"{_PYTHON}.0",
    }
