"""Runs habits.gd."""

from pathlib import Path

import pytest

from tests.godot.harness import cases


@pytest.fixture(scope="module")
def run(each_mode):
    return each_mode.run_suite("tests/convert/body_methods.gd")


@pytest.mark.parametrize("case", cases(Path(__file__).with_name("body_methods.gd")))
def test_in_godot(run, case):
    run.check_case(case)


def test_warnings_are_grouped(run):
    assert "Stray0 and 19 more: no RectWorld above it" in run.output
    assert "47 more times" in run.output
