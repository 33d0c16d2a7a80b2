"""Real exports by Godot's macOS exporter, with a stand-in template. Nothing here runs on a Mac."""

import os
import plistlib
import subprocess
import sys
import zipfile

import pytest

from rectphys._packaging.setup.files import read_tree
from tests.godot.harness import ROOT
from tests.platforms.machines import mach_o

ENGINE = "Contents/Resources/rectphys-engine"


@pytest.fixture(scope="module")
def app(export):
    return export("mac", "Frogs.app")


def test_a_universal_app_has_a_runtime_for_each_processor_and_every_library_it_loads(app):
    assert [path.is_file() for path in (app / "Contents/MacOS").iterdir()] == [True]
    assert (app / ENGINE / "project/scenes/platformer/frog.py").is_file()
    for processor in ("arm64", "x86_64"):
        runtime = app / ENGINE / f"macos-{processor}"
        assert os.access(runtime / "bin/rectphys-engine", os.X_OK)
        binaries = {
            p: kind
            for p in runtime.rglob("*")
            if p.is_file() and p.stat().st_size > 32 and (kind := mach_o(p))
        }
        assert len(binaries) > 50 and any(p.name.startswith("rectphys-macos") for p in binaries)
        names = {path.name for path in binaries}
        assert names >= {f"extension-macos-{processor}.dylib", "libpython3.14.dylib"}
        for path, (built_for, libraries, searched, is_signed) in binaries.items():
            assert built_for == processor and is_signed, path
            assert path.suffix in ("", ".dylib"), f"Godot would not sign {path}"
            for library in (
                name for name in libraries if not name.startswith(("/usr/", "/System/"))
            ):
                places = [library.replace("@rpath", folder) for folder in searched] or [library]
                places = [each.replace("@loader_path", str(path.parent)) for each in places]
                assert any(map(os.path.isfile, places)), (path, library)


def test_the_apps_seal_covers_every_file_of_the_engine(app):
    sealed = plistlib.loads((app / "Contents/_CodeSignature/CodeResources").read_bytes())["files2"]
    files = read_tree(app / ENGINE)
    assert files and {f"Resources/rectphys-engine/{name}" for name in files} <= sealed.keys()


def test_a_zip_keeps_the_run_bits(export):
    with zipfile.ZipFile(export("mac", "Frogs.zip")) as archive:
        programs = [
            each for each in archive.filelist if each.filename.endswith("bin/rectphys-engine")
        ]
    assert [each.external_attr >> 16 & 0o111 for each in programs] == [0o111, 0o111]


def test_an_unsigned_app_for_one_processor_is_as_the_command_makes_it(export, designer, tmp_path):
    app = export("unsigned_mac", "Frogs.app")
    assert os.access(app / ENGINE / "macos-arm64/bin/rectphys-engine", os.X_OK)
    (tmp_path / "Frogs.app").mkdir()
    bundle = ["bundle", designer.project, tmp_path, "--target", "macos-arm64"]
    subprocess.run([sys.executable, "-m", "rectphys", *bundle], check=True, cwd=ROOT)
    assert read_tree(tmp_path / "Frogs.app" / ENGINE).keys() == read_tree(app / ENGINE).keys()
    assert not (app / ENGINE / "macos-x86_64").exists()
