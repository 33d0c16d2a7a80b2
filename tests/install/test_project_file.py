import pytest

from rectphys._packaging.setup import SetupError
from rectphys._packaging.setup.project_file import find_project, with_plugin_enabled

OURS = '"res://addons/rectphys/plugin.cfg"'
SETTING = f"enabled=PackedStringArray({OURS})\n"
SECTION = f"\n[editor_plugins]\n\n{SETTING}"
DECOY = '[application]\nconfig/description="\n[editor_plugins]\nenabled=PackedStringArray()\n\\""\n'

CASES = {
    "no section": ("config_version=5\n", "config_version=5\n" + SECTION),
    "no last newline": ("config_version=5", "config_version=5\n" + SECTION),
    "empty section": ("[editor_plugins]\n[a]\n", f"[editor_plugins]\n\n{SETTING}[a]\n"),
    "empty list": (
        "[editor_plugins]\nenabled=PackedStringArray()\n",
        f"[editor_plugins]\n{SETTING}",
    ),
    "other plugins": (
        '[editor_plugins]\nenabled = PackedStringArray(\n "res://a (1)/p.cfg", ; "x"\n)\n',
        f'[editor_plugins]\nenabled = PackedStringArray(\n "res://a (1)/p.cfg", {OURS}, ; "x"\n)\n',
    ),
    "commented out": (
        f"[editor_plugins]\n;{SETTING}",
        f"[editor_plugins]\n\n{SETTING};{SETTING}",
    ),
    "the same key elsewhere": ("[xr]\nenabled=true\n", "[xr]\nenabled=true\n" + SECTION),
    "a section in a string": (DECOY, DECOY + SECTION),
    "byte-order mark": (
        "\ufeff[editor_plugins]\nenabled=[]",
        f"\ufeff[editor_plugins]\nenabled=[{OURS}]",
    ),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("case", CASES)
def test_enabling_changes_nothing_else_and_happens_once(case, newline):
    before, after = (text.replace("\n", newline).encode() for text in CASES[case])
    if b"\n" not in before:
        after = after.replace(b"\r", b"")
    assert with_plugin_enabled(before) == after
    assert with_plugin_enabled(after) == after


def test_a_broken_list_is_refused_with_its_line():
    with pytest.raises(SetupError, match=r"project\.godot:2"):
        with_plugin_enabled(b"[editor_plugins]\nenabled=PackedStringArray(\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "has no project.godot"),
        ("config_version=4\n", "Godot 3"),
        ("config_version=5\n<<<<<<< HEAD\n", "project.godot:2: a merge conflict"),
    ],
)
def test_what_is_not_a_godot_4_project_is_refused(tmp_path, text, message):
    if text:
        (tmp_path / "project.godot").write_text(text)
    with pytest.raises(SetupError, match=message):
        find_project(tmp_path)
