"""Runs the benchmarks and prints their figures as Markdown tables."""

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks import crowds, godot, growth, limits, peers, timing
from benchmarks.timing import require

_GROUPS = ["peers", "crowds", "godot", "growth", *limits.GROUPS, "levels", "editor", "explore"]


def print_table(heading: list[str], rows: Iterable[Iterable[str]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def godot_program() -> str:
    return os.environ.get("GODOT") or sys.exit("Set GODOT to Godot's path, or use tools/dev.py.")


def godot_rows() -> Iterable[list[str]]:
    for row in godot.measure(godot_program()):
        require(row["right"], f"{row['scene']} in Godot, with {row['bodies']:,} bodies")
        if "against" in row:
            times = row["rectphys_ms"] / row["against_ms"]
            yield [
                f"{row['scene']}, {row['bodies']:,}",
                f"{row['rectphys_ms']:.3f}",
                f"{row['against']}: {row['against_ms']:.2f}",
                f"{times:.1f}x as long (at most {row['most']}x)",
            ]
            continue
        is_compared = "ratio" in row
        yield [
            f"{row['scene']}, {row['bodies']:,}",
            f"{row['rectphys_ms']:.3f}",
            f"{row['builtin_ms']:.1f}" if is_compared else "",
            f"{row['ratio']:.1f}x ({row['target']}x)" if is_compared else "",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(_GROUPS)}; all by default")
    parser.add_argument("--chart", type=Path, help="draw the peers' times to this PNG file")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    options = parser.parse_args()
    if options.cpu_time:
        timing.clock = time.thread_time_ns
    if unknown := set(options.groups) - set(_GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for group in options.groups or _GROUPS:
        if group == "peers":
            results = list(peers.measure())
            print_table(peers.HEADING, map(peers.table_row, results))
            print("", *peers.remarks(results), sep="\n")
            if options.chart:
                peers.draw(results, options.chart)
        elif group == "crowds":
            print_table([group, ""], crowds.crowds())
        elif group == "godot":
            heading = ["Whole Godot frame, ms", "rectphys", "Built-in", "Ratio (target)"]
            print_table(heading, godot_rows())
        elif group == "growth":
            print_table(growth.HEADING, growth.in_python())
            print_table(growth.HEADING, growth.in_godot(godot_program()))
        elif group in limits.GROUPS:
            print_table([group, ""], limits.GROUPS[group]())
        else:
            subprocess.run([sys.executable, "-m", f"benchmarks.{group}"], check=True)


if __name__ == "__main__":
    main()
