"""The boundary between Python and the compiled kernels."""

import gc
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rectphys import World, _native
from rectphys._native import checkout, library, targets
from rectphys._state import tables
from rectphys._state.ops import Op

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0.0] * 5], "array of float64, not of list"),
        (np.zeros((1, 5), np.float32), "not of float32"),
        (np.zeros((1, 4)), r"rows of shape \(5,\)"),
        (np.zeros(5), "rows of shape"),
        (np.zeros((4, 5))[::2], "contiguous"),
    ],
)
def test_an_array_of_the_wrong_kind_never_reaches_a_kernel(rows, message):
    engine = World()._engine
    with pytest.raises((TypeError, ValueError), match=f"rows of edit must.*{message}"):
        engine.kernels.edit(engine.store.address, rows)


def test_a_kernel_is_not_given_a_read_only_array_to_write():
    engine = World()._engine
    with pytest.raises(ValueError, match="writable"):
        engine.kernels.create_bodies(
            engine.store.address, np.zeros((0, 5)), np.frombuffer(bytes(8), "i8")
        )


def test_a_number_that_is_no_op_is_refused():
    world = World()
    body = world.add_body()
    for op in (-1, 0.5, 10_000, math.nan):
        with pytest.raises(ValueError, match="no edit number"):
            world._engine.edit([(body._id, op, 0, 0, 0)])
    world._engine.store.rules["category"][Op.VELOCITY] = 0  # as for a gap among the numbers
    with pytest.raises(ValueError, match="no edit number"):
        body.velocity = (1, 1)


def test_nan_becomes_zero_as_an_integer():
    """Left to itself, x86-64 would give the least integer, and arm64 zero."""
    engine = World()._engine
    engine.kernels.probe_rectangle(engine.store.address, 0, 9, 9, math.nan)
    assert engine.store.in_use("vertices")[["x", "y"]].tolist() == [(0, 0)] * 4


def test_running_out_of_memory_is_named_and_a_restore_mends_the_world():
    world, twin = World(gravity=(0, 0)), World()
    world.add_bodies(np.outer(np.arange(300), (20, 0)), velocity=(0, 60))
    saved, directory = world.snapshot(), world._engine.store.directory
    row = tables.ROW["turns"]
    size, directory[row, tables.ITEM_SIZE] = directory[row, tables.ITEM_SIZE], 2**52
    with pytest.raises(MemoryError, match="ran out of memory"):
        world.step()
    directory[row, tables.ITEM_SIZE] = size
    for use in (world.step, world.snapshot, world.add_body):
        with pytest.raises(RuntimeError, match=r"ran out of memory.*Restore"):
            use()
    for each in (world, twin):
        each.restore(saved)
        each.step(5)
    assert world.state_hash() == twin.state_hash()


def test_the_checked_build_catches_a_bad_index():
    code = "import rectphys; e = rectphys.World()._engine"
    code += "; e.kernels.query_touching(e.store.address, 64)"
    environment = os.environ | {"RECTPHYS_BOUNDS_CHECKS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert "IndexError: the engine read past the end of a table" in done.stderr


def test_a_library_for_another_layout_is_refused(monkeypatch):
    path = _native.library_path(targets.host())
    monkeypatch.setattr(tables, "LAYOUT", "0")
    with pytest.raises(_native.LibraryError, match="other source"):
        library.Library(path)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_an_interrupt_leaves_whole_ticks():
    """The timer's handler is Ctrl+C's. Each world is new, so its tables grow during the step."""

    def crowd():
        world = World()
        world.add_body((0, 8), size=(1e5, 16), kind="static")
        places = np.column_stack([np.arange(2500.0), np.full(2500, -9)])
        world.add_bodies(places, velocity=(60, 0), collision_layer=2)
        return world

    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # Python drops an interrupt that lands in any object's finalizer
    try:
        for delay in np.geomspace(1e-5, 2e-2, 25):
            world, twin = crowd(), crowd()
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, delay)
                while True:
                    world.step()
            twin.step(world.tick)
            assert world.state_hash() == twin.state_hash()
            world.step(2), twin.step(2)
            assert world.state_hash() == twin.state_hash()
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, before)


def test_an_edited_kernel_is_compiled_again_and_a_damaged_library_is_not_loaded(tmp_path):
    for name in ("pylib", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    built = _native.library_path(targets.host())
    shutil.copytree(checkout._folder().with_name("functions"), tmp_path / "cache/functions")
    shutil.copytree(built.parent, tmp_path / "cache" / built.parent.name)
    environment = os.environ | {
        "RECTPHYS_CACHE": str(tmp_path / "cache"),
        "RECTPHYS_BOUNDS_CHECKS": "",
    }

    def run(code):
        command = [sys.executable, "-c", f"import rectphys._native; print({code})"]
        return subprocess.check_output(
            command, cwd=tmp_path / "pylib", env=environment | {"PYTHONPATH": "."}
        ).split()

    ticked = "(w := rectphys.World()).step() or w.tick"
    assert run(f"rectphys._native.is_ready(), {ticked}") == [b"True", b"1"]
    (tmp_path / "cache" / built.parent.name / built.name).write_bytes(built.read_bytes()[:9000])
    assert run("rectphys._native.is_ready()") == [b"False"]
    kernel = tmp_path / "pylib/rectphys/_kernels/tick.py"
    kernel.write_text(kernel.read_text("utf-8").replace("tick += 1", "tick += 2"), "utf-8")
    assert run(ticked) == [b"2"]
