"""Compiles Python for the runtimes, since a game's folder may be read-only and starts often."""

import marshal
import subprocess
import sys

from rectphys._packaging.export import cache, cpython, pins, targets
from rectphys._packaging.export.cache import Files
from rectphys._packaging.setup import SetupError

# The header marks each file as one whose source is never checked. What does not compile stays
# as source, and fails if it is ever imported.
_COMPILER = """
import importlib.util, marshal, sys, warnings
warnings.simplefilter("ignore")
sources, optimize = marshal.loads(sys.stdin.buffer.read())
header, compiled = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little"), {}
for name, source in sources.items():
    try:
        code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
        compiled[name + "c"] = header + marshal.dumps(code)
    except (SyntaxError, ValueError):
        compiled[name] = source
sys.stdout.buffer.write(marshal.dumps(compiled, 4))
"""


def compiled(files: Files, lean: bool = False) -> Files:
    """The files with a `.pyc` in place of each `.py`. `lean` drops docstrings and assertions."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    with cache.scratch() as work:
        python = sys.executable
        if sys.version_info[:2] != targets.PYTHON:
            host = targets.host()
            cache.write(cache.made("compiler", pins.of(host)["python"], _compiler), work)
            python = str(work / host.program)
        message = marshal.dumps((sources, 2 * lean), 4)
        done = subprocess.run([python, "-I", "-c", _COMPILER], input=message, capture_output=True)
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace")[-1000:]
        raise SetupError(f"The Python that was fetched for this machine does not run:\n{cause}")
    result: Files = marshal.loads(done.stdout)
    return {name: data for name, data in files.items() if name not in sources} | result


def _compiler() -> Files:
    files, stdlib = cpython.lay_out(targets.host(), ())
    return files | {cpython.STDLIB: cache.zip_of(stdlib, compress=False)}
