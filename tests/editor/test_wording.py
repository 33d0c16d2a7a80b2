import pytest

from rectphys._editor.wording import plain


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Add a block of 16 by 8 px at (-12.5, 300)", "Add a block of 16 by 8 px here"),
        (
            "Raise the run_speed of my_hero from 6 to 9",
            "Raise the Run Speed of my_hero from 6 to 9",
        ),
        (
            "None of its layers is in the collision_mask of Frog, so its Goal never acts on them.",
            "Frog meets none of its layers, so its Goal never acts on them.",
        ),
        ('Door needs 2 of "gold_key"', 'Door needs 2 of "gold_key"'),
    ],
)
def test_figures_and_property_names_go_and_the_designers_own_names_stay(given, shown):
    assert plain(given) == shown
