"""Downloads, each through its registry's own client. A pinned file is checked at every use."""

import asyncio
import hashlib
import importlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rectphys._files import write_atomically
from rectphys._packaging import pip_settings
from rectphys._packaging.export import cache, pins, targets
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import PYTHON, Target
from rectphys._packaging.setup import SetupError

# Only where there is no npm. It fetches one file, which has a hash, and is itself never shipped.
_NODE = "nodejs >=20,<23"
_OFFLINE = re.compile(r"Connect\w*Error|ConnectTimeout|Failed to establish|ProxyError|SSLError")


class NoWheelError(SetupError):
    """The index answered, and has no such wheel."""


def channel_address() -> str:
    return pins.mirror() or str(_rattler().Channel(pins.CHANNEL).base_url).rstrip("/")


def conda_package(pin: Mapping[str, str], folder: Path) -> Path:
    """Unpack a package into a new folder within this one."""

    def download(work: Path) -> Path:
        rattler, path = _rattler(), work / "package"
        client = rattler.networking.Client([rattler.networking.RetryMiddleware(2)], timeout=600)
        address = f"{channel_address()}/{pin['file']}"
        try:
            asyncio.run(rattler.package_streaming.download_to_path(client, address, path))
        except Exception as error:  # the client's errors have no common class
            raise _unreachable(pin["file"], str(error)) from None
        return path

    suffix = ".conda" if pin["file"].endswith(".conda") else ".tar.bz2"
    archive = _pinned(pin["file"], pin["sha256"], suffix, download)
    _rattler().package_streaming.extract(archive, folder / pin["name"])
    return folder / pin["name"]


def pinned_wheels(target: Target, group: str) -> list[Files]:
    def wheel(line: str) -> Path:
        requirement, _, sha256 = line.partition(" --hash=sha256:")

        def download(work: Path) -> Path:
            (work / "wanted.txt").write_text(line)
            return _pip(target, requirement, work, "--require-hashes", "-r", "wanted.txt")

        return _pinned(requirement, sha256, ".whl", download)

    return [_installed(wheel(line)) for line in pins.of(target)[group]]


def wheel(target: Target, requirement: str) -> Files:
    """A package that behaviours import. pip checks it against the hash that the index gives."""

    def download() -> Files:
        print(f"Downloading {requirement} for {target.name}", flush=True)
        with cache.scratch() as work:
            return _installed(_pip(target, requirement, work, requirement))

    return cache.made(f"wheel-{target.name}", requirement, download)


def npm_package(pin: Mapping[str, str]) -> Path:
    def download(work: Path) -> Path:
        command = [*_npm(work), "pack", "--ignore-scripts", "--fetch-retries=1", pin["package"]]
        command += ["--fetch-retry-mintimeout=1000", "--pack-destination=.", "--dry-run=false"]
        done = _run(command, work)
        if done.returncode != 0:
            cause = [line for line in done.stdout.splitlines() if "reason" in line]
            raise _unreachable(pin["package"], "\n".join(cause) or done.stdout)
        return next(work.glob("*.tgz"))

    return _pinned(pin["package"], pin["sha256"], ".tgz", download)


def wheel_options(target: Target) -> list[str]:
    tags = [target.wheels]
    if target.system == "linux":  # pip does not take older tags for granted
        tags += [f"manylinux_2_{minor}_{target.machine}" for minor in range(27, 16, -1)]
        tags.append(f"manylinux2014_{target.machine}")
    version = "--python-version={}.{}".format(*PYTHON)
    return ["--only-binary=:all:", version, *(f"--platform={tag}" for tag in tags)]


def _pinned(label: str, sha256: str, suffix: str, download: Callable[[Path], Path]) -> Path:
    path = cache.folder() / "downloads" / f"{sha256}{suffix}"
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        print(f"Downloading {label}", flush=True)
        with cache.scratch() as work:
            content = download(work).read_bytes()
        if hashlib.sha256(content).hexdigest() != sha256:
            raise _altered(label)
        write_atomically(path, content)
    return path


def _pip(target: Target, label: str, work: Path, *arguments: str) -> Path:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-input", "--retries=2"]
    command += ["--disable-pip-version-check", *wheel_options(target), *arguments]
    done = _run(command, work, pip_settings.environment(sys.executable, "download"))
    if done.returncode == 0:
        return next(work.glob("*.whl"))
    if "DO NOT MATCH THE HASHES" in done.stdout:
        raise _altered(label)
    if offline := [line for line in done.stdout.splitlines() if _OFFLINE.search(line)]:
        raise _unreachable(label, offline[-1])
    if "No matching distribution" in done.stdout:
        raise NoWheelError(f"pip's index has no wheel of {label} for {target.name}.")
    raise SetupError(f"pip failed to download {label}:\n{done.stdout[-1500:]}")


def _installed(path: Path) -> Files:
    """A wheel's files, as they would lie in site-packages."""
    files = cache.unzip(path.read_bytes())
    moved = {re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", n): data for n, data in files.items()}
    return {name: data for name, data in moved.items() if not re.match(r"[^/]+\.data/", name)}


def _npm(work: Path) -> list[str]:
    if program := shutil.which("npm"):
        return [program]
    rattler, prefix = _rattler(), work / "node"
    print("Downloading Node.js, for its npm", flush=True)

    async def install() -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([channel_address()], [_NODE], virtual_packages=system)
        await rattler.install(records, prefix, cache.folder() / "node", show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:
        raise _unreachable("Node.js (or install it yourself)", str(error)) from None
    node, modules = ("node.exe", "") if os.name == "nt" else ("bin/node", "lib")
    return [str(prefix / node), str(prefix / modules / "node_modules/npm/bin/npm-cli.js")]


def _rattler() -> Any:
    """conda's client. It would double the size of an addon zip, whose runtime fetches it now."""
    if importlib.util.find_spec("rattler") is None:
        host = targets.host()
        folder = cache.folder() / f"client-{cache.digest(pins.of(host)['client'])}"
        if not folder.is_dir():
            with cache.scratch() as work:
                cache.write(pinned_wheels(host, "client")[0], work / "client")
                (work / "client").rename(folder)
        sys.path.append(str(folder))
    for part in ("networking", "package_streaming"):
        importlib.import_module(f"rattler.{part}")
    return sys.modules["rattler"]


def _run(
    command: Sequence[str], work: Path, environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=work,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def _unreachable(label: str, cause: str) -> SetupError:
    return SetupError(
        f"{label} could not be downloaded: {cause.strip()[-300:]}\n"
        "The first export for each target needs the internet. Connect and export again, or copy "
        f"the folder {cache.folder()} from a machine like this one that has made such an export."
    )


def _altered(label: str) -> SetupError:
    return SetupError(
        f"The download of {label} does not have the pinned hash, so it was not used. A proxy or a "
        "network's sign-in page may have changed it. Export again, on another network if need be."
    )
