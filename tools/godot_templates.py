"""Build Godot's export templates for Windows and the web from Debian's sources, for tests only.

Both are 2D and unoptimised. The Windows one is a headless debug template that accepts `--path`.
"""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

import get_godot

VERSION = "4.6.3"
WINDOWS_PACKAGES = ["g++-mingw-w64-x86-64-posix", "scons", "llvm", "lld"]
_CROSS = "x86_64-w64-mingw32"
# Debian strips these from Godot's source: each folder, its source package, and the part to take.
_LIBRARIES = {
    "brotli": ("brotli/trixie", "c"),
    "freetype": ("freetype/trixie", ""),
    "libpng": ("libpng1.6/trixie", ""),
    "libwebp": ("libwebp/forky", ""),
    "mbedtls": ("mbedtls/trixie", ""),
    "pcre2": ("pcre2/forky", ""),
    "zlib": ("zlib/trixie", ""),
    "zstd": ("libzstd/trixie", "lib"),
}
# Without Godot's 2D physics a TileSet has no collision polygons. Textures are stored as WebP.
_OPTIONS = [
    *("optimize=none", "scu_build=yes", "scu_limit=64", "warnings=no", "builtin_certs=no"),
    *("disable_3d=yes", "disable_navigation_2d=yes", "modules_enabled_by_default=no"),
    *(f"module_{name}_enabled=yes" for name in ("gdscript", "regex", "webp", "godot_physics_2d")),
]


def windows() -> Path:
    return _cached(f"windows-{VERSION}.exe", _build_windows)


def web(micromamba: Path) -> Path:
    return _cached(f"web-{VERSION}.zip", lambda work: _build_web(work, micromamba))


def _cached(name: str, build: Callable[[Path], Path]) -> Path:
    template = get_godot.cache("rectphys-platforms") / name
    if not template.exists():
        print(f"Building {template}, which takes 10 to 15 minutes of CPU", flush=True)
        work = template.with_suffix(".work")  # kept after a failure, so that the next try resumes
        if not (work / "prepared").exists():
            _prepare(work)
        build(work).rename(template)
        shutil.rmtree(work)
    return template


def _prepare(work: Path) -> None:
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    apt = get_godot.private_apt(work, "deb-src", ["forky", "trixie"])
    wanted = ["godot/forky", *(package for package, _ in _LIBRARIES.values())]
    subprocess.run([*apt, "source", "--tar-only", "--only-source", *wanted], cwd=work, check=True)
    if not list(work.glob(f"godot_{VERSION}[+.]*")):
        sys.exit(f"Debian testing no longer has Godot {VERSION}. Change VERSION in {__file__}.")
    _unpack(work, "godot", "", work / "godot")
    third = work / "godot/thirdparty"
    for folder, (package, part) in _LIBRARIES.items():
        _unpack(work, package.partition("/")[0], part, third / folder)
    shutil.copy(third / "libpng/scripts/pnglibconf.h.prebuilt", third / "libpng/pnglibconf.h")
    for path in [*third.glob("pcre2/src/*.generic"), *third.glob("pcre2/src/*.dist")]:
        shutil.copy(path, path.with_suffix(""))
    for name in ("brotli/dec/prefix.c", "brotli/dec/static_init.c", "certs/ca-bundle.crt"):
        (third / name).parent.mkdir(exist_ok=True)
        (third / name).touch()  # Godot lists them, and uses none
    (third / "mbedtls/library/godot_core_mbedtls_platform.c").write_text(
        '#include "platform.c"\n#include "platform_util.c"\n'
    )
    (work / "prepared").touch()


def _unpack(work: Path, package: str, part: str, folder: Path) -> None:
    (archive,) = work.glob(f"{package}_*.orig.tar.*[z2]")
    staged = work / "unpacked"
    with tarfile.open(archive) as files:
        files.extractall(staged, filter="tar")
    (top,) = staged.iterdir()
    shutil.copytree(top / part, folder, symlinks=True, dirs_exist_ok=True)
    shutil.rmtree(staged)


def _configure_mbedtls(work: Path, *more: str) -> None:
    parts = ["AES", "BASE64", "CTR_DRBG", "ENTROPY", "MD", "MD5", "PLATFORM", "SHA1", "SHA256"]
    names = [f"{part}_C" for part in parts]
    names += ["CIPHER_MODE_CBC", "CIPHER_MODE_CFB", "NO_DEFAULT_ENTROPY_SOURCES", *more]
    header = work / "godot/thirdparty/mbedtls/include/godot_core_mbedtls_config.h"
    header.write_text("".join(f"#define MBEDTLS_{name}\n" for name in names))


def _build_windows(work: Path) -> Path:
    _configure_mbedtls(work)
    # Godot needs POSIX threads. GNU's ar and ld take minutes over these objects, and Debian's gcc
    # ignores -fuse-ld, so lld takes the place of its collect2.
    stand_ins = {
        f"{_CROSS}-gcc": f"{_CROSS}-gcc-posix",
        f"{_CROSS}-g++": f"{_CROSS}-g++-posix",
        f"{_CROSS}-gcc-ar": "llvm-ar",
        f"{_CROSS}-gcc-ranlib": "llvm-ranlib",
        "collect2": "ld.lld",
    }
    (work / "bin").mkdir(exist_ok=True)
    for name, program in stand_ins.items():
        (work / "bin" / name).write_text(f'#!/bin/sh\nexec {program} "$@"\n')
        (work / "bin" / name).chmod(0o755)
    unused = ("vulkan", "opengl3", "d3d12", "accesskit", "sdl", "brotli", "builtin_pcre2_with_jit")
    _scons(
        work,
        work / "bin",
        *("platform=windows", "arch=x86_64", "target=template_debug", "disable_xr=yes"),
        *("disable_path_overrides=no", "linkflags=-s -fno-use-linker-plugin -B../bin"),
        "module_zip_enabled=yes",
        *(f"{name}=no" for name in unused),
    )
    return work / "godot/bin/godot.windows.template_debug.x86_64.exe"


def _build_web(work: Path, micromamba: Path) -> Path:
    _configure_mbedtls(work, "NO_PLATFORM_ENTROPY")
    tools = work / "tools"
    if not (tools / "bin/scons").exists():
        create = [str(micromamba), "create", "-qy", "-r", str(work / "mamba"), "-p", str(tools)]
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, *channel, "emscripten=4.0.9", "scons"], check=True)
        # This Emscripten comes with an older Binaryen, which refuses two of its feature flags.
        (script,) = tools.glob("lib/emscripten-*/tools/building.py")
        call = "cmd += get_binaryen_feature_flags()"
        known = "[f for f in get_binaryen_feature_flags() if not f.endswith(('-opt', '-overlong'))]"
        script.write_text(script.read_text().replace(call, f"cmd += {known}"))
    _scons(
        work,
        tools / "bin",
        *("platform=web", "target=template_release", "threads=no", "disable_advanced_gui=yes"),
        *("module_freetype_enabled=yes", "module_text_server_fb_enabled=yes"),
        "builtin_pcre2_with_jit=no",
    )
    return next(work.glob("godot/bin/*.zip"))


def _scons(work: Path, programs: Path, *options: str) -> None:
    jobs = os.environ.get("JOBS") or str(os.cpu_count())
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "EMCC_CORES": jobs, "BINARYEN_CORES": jobs}
    command = ["scons", "-C", str(work / "godot"), f"-j{jobs}", *_OPTIONS, *options]
    subprocess.run(command, env=environment, check=True)
