import numpy as np
import pytest

from rectphys._editor import cell_mesh


@pytest.mark.parametrize("share", [0, 0.2, 0.7, 1])
def test_the_mesh_covers_the_cells_and_the_border_runs_between_them_and_the_rest(share):
    filled = np.random.default_rng(1).random((12, 9)) < share
    centres = (np.argwhere(filled) - 4.5) * 2.5
    covered = np.zeros(filled.shape, int)
    for corners in (cell_mesh.triangles(centres, 2.5) / 2.5 + 5).astype(int).reshape(-1, 6, 2):
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        covered[left:right, top:bottom] += 1
    assert (covered == filled).all()
    ends, padded = cell_mesh.border(centres, 2.5) / 2.5, np.pad(filled, 1)
    lengths = np.abs(ends[1::2] - ends[::2]).sum(axis=0)
    assert lengths.tolist() == [np.diff(padded, axis=axis).sum() for axis in (1, 0)]
