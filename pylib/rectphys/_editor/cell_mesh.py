"""Turns the centres of square cells on a grid into few enough points for Godot to draw."""

import numpy as np
from numpy.typing import NDArray

_Points = NDArray[np.float64]


def triangles(centres: _Points, side: float) -> _Points:
    """The corners of triangles that cover the cells."""
    top, left, right = _stretches(np.unique(np.floor(centres[:, ::-1] / side), axis=0))
    corners = [left, top, right, top, right, top + 1, left, top, right, top + 1, left, top + 1]
    points: _Points = np.column_stack(corners).reshape(-1, 2) * side
    return points


def border(centres: _Points, side: float) -> _Points:
    """The two ends of each line between the cells and what is outside them."""
    cells = np.unique(np.floor(centres / side), axis=0)
    return np.vstack([_upright_edges(cells), _upright_edges(cells[:, ::-1])[:, ::-1]]) * side


def _upright_edges(cells: _Points) -> _Points:
    edges, counts = np.unique(np.vstack([cells, np.add(cells, (1, 0))]), axis=0, return_counts=True)
    x, top, bottom = _stretches(edges[counts == 1])
    return np.column_stack([x, top, x, bottom]).reshape(-1, 2)


def _stretches(pairs: _Points) -> tuple[_Points, _Points, _Points]:
    """Of sorted pairs of a line and a place on it: each stretch's line, start and end."""
    line, place = pairs.T
    begins = np.ones(len(pairs), bool)
    begins[1:] = (np.diff(line) != 0) | (np.diff(place) != 1)
    return line[begins], place[begins], place[np.roll(begins, -1)] + 1
