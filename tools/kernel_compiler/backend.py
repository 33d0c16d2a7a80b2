"""Joins the kernels' code, optimises it for a processor, and links each system's library."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from kernel_compiler import exports
from rectphys._native.targets import file_name


class _Machine(NamedTuple):
    triple: str
    cpu: str
    features: str = ""


# The first machine with each processor is the one that the code is optimised for.
_MACHINES = {
    "linux-x86_64": _Machine("x86_64-unknown-linux-gnu", "x86-64-v2"),
    "linux-arm64": _Machine("aarch64-unknown-linux-gnu", "generic", "-outline-atomics"),
    "windows-x86_64": _Machine("x86_64-pc-windows-msvc", "x86-64-v2"),
    "macos-arm64": _Machine("arm64-apple-macosx11.0", "apple-m1"),
    "macos-x86_64": _Machine("x86_64-apple-macosx10.15", "x86-64-v2"),
    "wasm32": _Machine(
        "wasm32-unknown-emscripten",
        "generic",
        "+simd128,+nontrapping-fptoint,+bulk-memory,+mutable-globals",
    ),
}
_BATCH = 32  # kernels joined at a time, since each link reads all that it links into
_MACOS = {"macos-arm64": "aarch64-macos.11.0", "macos-x86_64": "x86_64-macos.10.15"}
# All that the code needs of Windows. Linking these alone saves building a C runtime.
_NTDLL = "LIBRARY ntdll.dll\nEXPORTS\nmemset\nmemcpy\nmemmove\n__chkstk\n"


def processor_of(target: str) -> str:
    return target.rpartition("-")[2]


def optimise(code: list[bytes], processor: str, bounds_checks: bool) -> bytes:
    """The bitcode of the whole library. This is the slow part, and every system shares it."""
    target = next(each for each in _MACHINES if processor_of(each) == processor)
    machine = _machine(target, bounds_checks)
    module = _join(code, target, str(machine.target_data), bounds_checks)
    tuning = llvm.create_pipeline_tuning_options(speed_level=_level(bounds_checks))
    tuning.loop_vectorization = tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    _check(module)
    return bytes(module.as_bitcode())


def build(optimised: bytes, target: str, bounds_checks: bool) -> bytes:
    machine, module = _machine(target, bounds_checks), llvm.parse_bitcode(optimised)
    module.data_layout, module.triple = str(machine.target_data), _MACHINES[target].triple
    if target.startswith("windows"):
        heading = _heading(target, module.data_layout)
        module.link_in(llvm.parse_assembly(heading + "@_fltused = global i32 0"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(machine.emit_object(module))
        _link(target, Path(folder))
        return Path(folder, file_name(target)).read_bytes()


def _level(bounds_checks: bool) -> int:
    """The checked library is for tests, which would spend longer compiling it than running it."""
    return 1 if bounds_checks else 3


def _machine(target: str, bounds_checks: bool) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple, cpu, features = _MACHINES[target]
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=cpu, features=features, opt=_level(bounds_checks), reloc="pic", codemodel="small"
    )


def _heading(target: str, layout: str) -> str:
    return f'target datalayout = "{layout}"\ntarget triple = "{_MACHINES[target].triple}"\n'


def _join(code: list[bytes], target: str, layout: str, bounds_checks: bool) -> Any:
    heading, size_type = _heading(target, layout), "i32" if target == "wasm32" else "i64"
    module = llvm.parse_assembly(heading + exports.source(size_type, bounds_checks))
    for start in range(0, len(code), _BATCH):
        batch = llvm.parse_assembly(heading)
        for bitcode in code[start : start + _BATCH]:
            piece = llvm.parse_bitcode(bitcode)
            piece.data_layout, piece.triple = layout, module.triple
            batch.link_in(piece)
        module.link_in(batch)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exports.EXPORTS:
            value.linkage = "internal"
    module.verify()
    return module


def _check(module: Any) -> None:
    """Refuse code whose results could differ between machines."""
    outside = [each.name for each in module.functions if each.is_declaration]
    if outside := [name for name in outside if not name.startswith("llvm.")]:
        sys.exit(f"A kernel calls {outside[0]}, which is no part of the library.")
    loose = r"= (?:fpto[su]i|frem) |@llvm\.(?:fma|fmuladd|sin|cos|tan|pow|exp|log)\b| fast "
    if found := re.search(loose, str(module)):
        sys.exit(f"A kernel uses {found[0].strip('=@ ')}, whose result depends on the machine.")


def _link(target: str, folder: Path) -> None:
    def zig(*arguments: str) -> None:
        subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=folder, check=True)

    name = file_name(target)
    options: tuple[str, ...]
    if target.startswith("linux"):  # `memset` comes from the process, whichever C library that has
        # The kernels keep their names, for `perf`.
        zig("ld.lld", "-shared", "-S", "-z", "noexecstack", "kernels.o", "-o", name)
    elif target.startswith("windows"):
        (folder / "ntdll.def").write_text(_NTDLL)
        zig("dlltool", "-m", "i386:x86-64", "-d", "ntdll.def", "-l", "ntdll.lib")
        options = ("/dll", "/noentry", "/nodefaultlib", "/Brepro", f"/out:{name}")
        exported = (f"/export:{each}" for each in exports.EXPORTS)
        zig("lld-link", *options, *exported, "kernels.o", "ntdll.lib")
    elif target in _MACOS:
        options = ("-dynamic", "-fstrip", "-fno-compiler-rt", f"-femit-bin={name}")
        zig("build-lib", *options, "-target", _MACOS[target], "-lc", "kernels.o")
    else:
        options = ("-shared", "--experimental-pic", "--import-memory", "--strip-all")
        exported = (f"--export={each}" for each in exports.EXPORTS)
        unresolved = "--unresolved-symbols=import-dynamic"
        zig("wasm-ld", *options, unresolved, *exported, "kernels.o", "-o", name)
