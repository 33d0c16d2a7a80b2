"""Set up Wine, qemu, Chromium and two builds of Godot on Debian, and run tests/platforms."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import godot_templates
from rectphys._packaging.export import fetch, pins, targets

ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = [
    *("wine", "wine64", "qemu-user", "libc6-arm64-cross", "libstdc++6-arm64-cross"),
    *(
        "chromium",
        "bzip2",
        "xz-utils",
        "openssl",
        "osslsigncode",
        *godot_templates.WINDOWS_PACKAGES,
    ),
]


def install_packages() -> None:
    def is_installed(name: str) -> bool:
        return b"ok installed" in subprocess.run(["dpkg", "-s", name], capture_output=True).stdout

    if not shutil.which("apt-get") or targets.host().name != "linux-x86_64":
        sys.exit("These tests need Debian on x86-64.")
    if missing := [name for name in _PACKAGES if not is_installed(name)]:
        print(f"Installing {', '.join(missing)}", flush=True)
        apt = [*["sudo"] * (os.geteuid() != 0), "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *missing], check=True)


def build_templates() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as work:
        package = fetch.conda_package(pins.of(targets.host())["micromamba"][0], Path(work))
        return {
            "RECTPHYS_WEB_TEMPLATE": str(godot_templates.web(package / "bin/micromamba")),
            "RECTPHYS_WINDOWS_TEMPLATE": str(godot_templates.windows()),
        }


def main(arguments: list[str]) -> int:
    install_packages()
    environment = os.environ | build_templates() | {"RECTPHYS_REQUIRE_GODOT": "1"}
    subprocess.run([sys.executable, ROOT / "tools/dist.py"], check=True)
    command = [sys.executable, "-m", "pytest", "-v", "tests/platforms", *arguments]
    code = subprocess.run(command, cwd=ROOT, env=environment).returncode
    print(f"Screenshots and figures are in {ROOT / 'build/platforms'}")
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
