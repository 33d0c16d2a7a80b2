"""Brings working state in line after Python has written to an array."""

from rectphys._kernels.editing.rebuild import (
    clear_scratch,
    derive_settings,
    disturb_box,
    fill_grid,
    rebuild,
    thaw_region,
)
from rectphys._kernels.gameplay.patches import patch_map
from rectphys._kernels.language import State, directory_of, entry, reserve, table_at
from rectphys._state import tables


@entry
def open_tables(w: State) -> None:
    for row in range(tables.ROWS):
        if directory_of(w)[row * tables.COLUMNS + tables.REALLOCATE]:
            reserve(table_at(w, row), tables.FIRST_CAPACITY)


@entry
def reserve_table(w: State, row: int, size: int) -> None:
    reserve(table_at(w, row), size)


@entry
def settings_changed(w: State) -> None:
    derive_settings(w)
    disturb_box(w, -(1 << 40), -(1 << 40), 1 << 40, 1 << 40)


@entry
def region_changed(w: State) -> None:
    thaw_region(w)


@entry
def slots_grown(w: State) -> None:
    fill_grid(w)


@entry
def cells_changed(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> None:
    patch_map(w, slot, x0, y0, x1, y1)


@entry
def failure_passed(w: State) -> None:
    """Call before restoring a world in which a kernel has failed."""
    clear_scratch(w)


@entry
def records_restored(w: State, old_count: int) -> None:
    rebuild(w, old_count)
