"""Coverage-guided fuzzing with atheris, which is not a dependency: `pip install atheris`.

    python -m tests.fuzz.campaign TARGET FOLDER [-max_total_time=600 and other libFuzzer flags]

FOLDER keeps the corpus and any input that fails. Set RECTPHYS_BOUNDS_CHECKS=1 to catch bad indexes.
"""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris


def either_mutation(target, data, most, seed):
    dice = random.Random(seed)
    # libFuzzer passes over a seed that covers the same code as a shorter one.
    if dice.random() < 0.3:
        data = dice.choice(target.seeds)
    return target.mutate(data, dice)[:most] if dice.random() < 0.5 else atheris.Mutate(data, most)


def main():
    name, folder, *flags = sys.argv[1:]
    with atheris.instrument_imports(include=["rectphys"]):
        from rectphys import World
        from tests.fuzz.targets import TARGETS

    World().step()  # a first compile is no hang
    corpus = Path(folder, name)
    corpus.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        target = TARGETS[name](Path(scratch))
        for number, seed in enumerate(target.seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
        limits = ["-max_total_time=600", "-timeout=20", "-rss_limit_mb=2048"]
        options = [
            "-max_len=32768",
            f"-artifact_prefix={corpus}-",
        ]
        arguments = [name, str(corpus), *limits, *options, *flags]
        atheris.Setup(arguments, target, custom_mutator=partial(either_mutation, target))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
