import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rectphys._nodes.godot_values import number
from rectphys._nodes.placement import Transform, compose
from rectphys._nodes.shape import Shape

PLACES = st.floats(-512, 512, width=32)
ANGLES = st.floats(-7, 7, width=32)
SCALES = st.sampled_from([1.0, -1.0, 0.5, 2.0])
SKEWS = st.sampled_from([0.0, 0.0, 0.5])
CHAINS = st.lists(st.builds(Transform, PLACES, PLACES, ANGLES, SCALES, SCALES, SKEWS), max_size=3)


def matrix(x, y, rotation, scale_x=1, scale_y=1, skew=0):
    return np.array(
        [
            [math.cos(rotation) * scale_x, -math.sin(rotation + skew) * scale_y, x],
            [math.sin(rotation) * scale_x, math.cos(rotation + skew) * scale_y, y],
            [0, 0, 1],
        ]
    )


def product(chain):
    return np.linalg.multi_dot([np.eye(3), np.eye(3), *(matrix(*link) for link in chain)])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CHAINS, CHAINS)
def test_a_placement_is_the_product_of_its_matrices(chain, origin):
    placement = compose(chain, origin)
    expected = np.linalg.inv(product(origin)) @ product(chain)
    basis = matrix(0, 0, placement.rotation)[:2, :2] @ np.reshape(placement.basis, (2, 2)).T
    assert placement.position == pytest.approx(expected[:2, 2], abs=0.05)
    assert basis == pytest.approx(expected[:2, :2], abs=1e-3)


def test_right_angles_and_plain_scales_are_exact():
    placement = compose([Transform(10, 0, math.pi / 2, 2, 2), Transform(5000, 0, 0.5)])
    assert placement.position == (10, 10000)
    assert placement.scale == (2, 2)


def test_a_stretched_right_angle_is_still_a_rectangle():
    placement = compose([Transform(scale_x=3), Transform(rotation=math.pi / 2)])
    assert Shape((10, 4)).scaled(placement.basis)["size"] == (10, 12)


@pytest.mark.parametrize("value", [0.1, 0.7, 123.456, 0.375, 1e6, float(np.float32(0.1))])
def test_a_number_ignores_the_bits_that_godots_parser_can_miss(value):
    for parsed in (math.nextafter(value, 0), value, math.nextafter(value, math.inf)):
        assert number("drag", parsed) == value
