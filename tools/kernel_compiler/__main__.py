"""`python -m kernel_compiler FOLDER TARGET...`, which `rectphys._native.checkout` runs.

It prints a line for each step: the fraction done, a space, and a label.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from kernel_compiler import SOURCE_DIGEST, backend, frontend
from rectphys._native import checkout
from rectphys._native.targets import TARGETS, file_name

_FRONTEND_SHARE = 0.7  # of the time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    parser.add_argument("--bounds-checks", action="store_true")
    options = parser.parse_args()
    cache = frontend.Cache(options.folder.parent / "functions")
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        jobs = [pool.submit(cache.fill, symbol) for symbol in cache.missing()]
        for done, job in enumerate(as_completed(jobs), 1):
            if job.exception():
                pool.shutdown(cancel_futures=True)
            print(_FRONTEND_SHARE * done / len(jobs), job.result(), flush=True)
        code = cache.read_all()
        builds = {
            pool.submit(backend.build, code, target, options.bounds_checks): target
            for target in options.targets
        }
        for done, build in enumerate(as_completed(builds), 1):
            library = build.result()
            if checkout.source_digest() != SOURCE_DIGEST:
                sys.exit("The kernels were edited while they were compiled. Try again.")
            name = file_name(builds[build], options.bounds_checks)
            checkout.keep(options.folder / name, library)
            print(_FRONTEND_SHARE + (1 - _FRONTEND_SHARE) * done / len(builds), name, flush=True)


if __name__ == "__main__":
    main()
