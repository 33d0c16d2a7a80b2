"""Run the node tests with the extension under the address and undefined-behaviour sanitizers.

It needs Linux and gcc. Further arguments go to pytest.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from rectphys._native import extension, targets

# Godot loads libraries with RTLD_DEEPBIND, which the address sanitizer refuses.
SHALLOW_LOADS = """
#define _GNU_SOURCE
#include <dlfcn.h>
void *dlopen(const char *path, int flags) {
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(path, flags & ~RTLD_DEEPBIND);
}
"""
SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g", "-O1")
SHARED = ("gcc", "-shared", "-fPIC")
TESTS = ("tests/bridge/test_nodes.py", "tests/bridge/test_extension.py", "-k", "not process")


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as name:
        library = Path(name, extension.library_name(targets.host()))
        library.with_suffix(".cfg").write_bytes(extension.configuration(targets.host()))
        sources = sorted(extension.SOURCE.glob("*.c"))
        flags = ("-std=gnu11", "-fvisibility=hidden", *SANITIZE)
        subprocess.run([*SHARED, *flags, *sources, "-o", library], check=True)
        shim, godot = Path(name, "shallow.so"), Path(name, "godot")
        subprocess.run(
            [*SHARED, "-xc", "-", "-o", shim], input=SHALLOW_LOADS, text=True, check=True
        )
        runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
        preload = shlex.quote(f"{shim}:{runtime}:libstdc++.so.6")
        program = shlex.quote(os.environ["GODOT"])
        godot.write_text(f'#!/bin/sh\nLD_PRELOAD={preload} exec {program} "$@"\n')
        godot.chmod(0o755)
        environment = os.environ | {
            "GODOT": str(godot),
            "RECTPHYS_EXTENSION_FOLDER": name,
            "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0",
        }
        command = [sys.executable, "-m", "pytest", *(arguments or TESTS)]
        return subprocess.run(command, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
