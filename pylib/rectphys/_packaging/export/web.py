"""A runtime for the browser: Pyodide, the packages, and the script that starts them."""

import json
import lzma
import re
import tarfile
from pathlib import Path
from typing import Any

from rectphys._files import write_atomically
from rectphys._packaging.export import bytecode, cache, cpython, fetch, packages, pins, targets
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import WEB
from rectphys._packaging.setup.files import read_tree

SCRIPT = "rectphys.js"
_HERE = Path(__file__).parent
# Some hosts send a .mjs file as plain text, which no browser will run.
_FROM_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
# Pyodide is built from these, and its package has no licence texts.
_WITHIN_PYODIDE = (
    "python",
    "bzip2",
    "libexpat",
    "libffi",
    "liblzma",
    "libmpdec",
    "libzlib",
    "zstd",
)
# Large standard modules that Pyodide starts without, so they can be packed more tightly.
_LATER = {
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "bdb", "configparser", "difflib", "doctest"),
    *("email", "ftplib", "html", "http", "imaplib", "ipaddress", "mailbox", "multiprocessing"),
    *("optparse", "pdb", "pickletools", "plistlib", "pydoc", "smtplib", "sqlite3", "statistics"),
    *("tarfile", "tomllib", "unittest", "wsgiref", "xml", "xmlrpc", "zoneinfo"),
}
_OUR_TAG = re.compile(
    rb'(?s)<script (src="[^"]*/rectphys\.js[^"]*">|id="rectphys-check">.*?)</script>\n?'
)


def for_game(code: Files, project: Files, settings: dict[str, Any]) -> Files:
    files = cache.made(WEB.name, pins.of(WEB), _pyodide)
    files |= cache.made("web-code", cache.digest(code), lambda: {"code.zip.xz": _packed(code)})
    files["game.zip"] = cache.zip_of(cache.under("project", project))
    lock = {"info": json.loads(files.pop("pyodide-lock.json"))["info"], "packages": {}}
    sizes = {name: len(data) for name, data in files.items() if "/" not in name}
    build = {"files": sizes, "id": cache.digest(files), "lock": lock, "settings": settings}
    script = (_HERE / SCRIPT).read_bytes()
    script = script.replace(b"$PLAY_TESTS", (_HERE / "play_tests.js").read_bytes())
    script = script.replace(b"$BUILD", json.dumps(build).encode())
    return files | {SCRIPT: script}


def pages_in(folder: Path) -> list[Path]:
    """Godot's pages, each of which has a script of the same name."""
    return [page for page in sorted(folder.glob("*.html")) if page.with_suffix(".js").is_file()]


def link(page: Path, script: str) -> None:
    """Have a page run our script before any of its own, and say so if that is missing."""
    text = _OUR_TAG.sub(b"", page.read_bytes())
    without_comments = re.sub(rb"(?s)<!--.*?-->", lambda found: b" " * len(found[0]), text)
    first = re.search(rb"(?i)<script\b|</body|\Z", without_comments)
    at = first.start() if first else 0
    check = (_HERE / "missing.js").read_text("utf-8")
    tags = f'<script src="{script}"></script>\n<script id="rectphys-check">\n{check}</script>\n'
    write_atomically(page, text[:at] + tags.encode() + text[at:])


def _stdlib(archive: bytes) -> tuple[Files, Files]:
    """Compiled, or that would be most of a start: what Pyodide needs at once, and the rest."""
    files = cache.unzip(archive)
    own = {name: data for name, data in files.items() if name.startswith(("pyodide", "_pyodide"))}
    files = bytecode.compiled({name: files[name] for name in files.keys() - own}, lean=True)
    files |= bytecode.compiled(own)
    later = {name: data for name, data in files.items() if re.split("[/.]", name)[0] in _LATER}
    return {name: files[name] for name in files.keys() - later}, later


def _pyodide() -> Files:
    print("Preparing Python for the web, once only", flush=True)
    files = {}
    with tarfile.open(fetch.npm_package(pins.of(WEB)["pyodide"])) as archive:
        for name, our_name in _FROM_PYODIDE.items():
            if member := archive.extractfile(f"package/{name}"):
                files[our_name] = member.read()
    first, later = _stdlib(files["python_stdlib.zip"])
    files["python_stdlib.zip"] = cache.zip_of(first)
    code, licences = packages.dependencies(WEB)
    files |= licences | cache.under("licences", read_tree(_HERE / "licences"))
    with cache.scratch() as work:
        for pin in pins.of(targets.host())["python"]:
            if pin["name"] in _WITHIN_PYODIDE:
                files |= cpython.licences(pin["name"], fetch.conda_package(pin, work))
    return files | {"packages.zip.xz": _packed(code | later)}


def _packed(code: Files) -> bytes:
    """A third smaller than a zip, for a host that compresses nothing too."""
    return lzma.compress(cache.zip_of(cache.under("lib", code), compress=False))
