"""`python -m kernel_compiler FOLDER TARGET...`, which `rectphys._native.checkout` runs.

It prints a line for each step: the fraction done, a space, and a label.
"""

import argparse
import os
import sys
from collections.abc import Iterator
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
        builds = {}
        for processor, code in _optimised(pool, cache, options):
            for target in options.targets:
                if backend.processor_of(target) == processor:
                    builds[pool.submit(backend.build, code, target, options.bounds_checks)] = target
        for done, build in enumerate(as_completed(builds), 1):
            name = file_name(builds[build], options.bounds_checks)
            _keep(options.folder / name, build.result())
            print(_FRONTEND_SHARE + (1 - _FRONTEND_SHARE) * done / len(builds), name, flush=True)


def _optimised(
    pool: ProcessPoolExecutor, cache: frontend.Cache, options: argparse.Namespace
) -> Iterator[tuple[str, bytes]]:
    """Each processor's code. It is kept, for the other systems that have that processor."""
    jobs = {}
    for processor in dict.fromkeys(map(backend.processor_of, options.targets)):
        path = options.folder / f"{processor}{'-checked' * options.bounds_checks}.bc"
        if checkout.is_whole(path):
            yield processor, path.read_bytes()
        else:
            job = pool.submit(backend.optimise, cache.read_all(), processor, options.bounds_checks)
            jobs[job] = processor, path
    for job in as_completed(jobs):
        processor, path = jobs[job]
        _keep(path, job.result())
        yield processor, job.result()


def _keep(path: Path, data: bytes) -> None:
    if checkout.source_digest() != SOURCE_DIGEST:
        sys.exit("The kernels were edited while they were compiled. Try again.")
    checkout.keep(path, data)


if __name__ == "__main__":
    main()
