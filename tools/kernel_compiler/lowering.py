"""Has Numba turn one kernel into unoptimised LLVM code, which only declares the others."""

import re
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import cgutils, codegen, compiler, registry
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import ConcreteTemplate, infer_global, signature
from numba.extending import lower_builtin

from kernel_compiler import intrinsics, vectors  # noqa: F401 (importing registers them)
from kernel_compiler.signatures import KERNELS, Kernel
from kernel_compiler.state_types import numba_type

# Processors differ on NaN and on overflow. These give 0, and the nearest number that fits.
_TO_INTEGER = re.compile(r"= fpto([su])i (double|float) (\S+) to (i\d+)")


def _signature(kernel: Kernel) -> Any:
    return signature(*map(numba_type, (kernel.result, *kernel.parameters.values())))


def _declare(symbol: str, kernel: Kernel) -> None:
    """Let kernels call this one by its symbol."""

    @infer_global(kernel.function)
    class Template(ConcreteTemplate):
        cases = (_signature(kernel),)

    @lower_builtin(kernel.function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, given: Any, arguments: Any) -> Any:
        convention, kinds = context.call_conv, (given.return_type, given.args)
        kind = convention.get_function_type(*kinds)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, result = convention.call_function(builder, callee, *kinds, arguments)
        with cgutils.if_unlikely(
            builder, builder.icmp_signed(">", status.code, status.code.type(0))
        ):
            builder.ret(status.code)
        return result


for _symbol, _kernel in KERNELS.items():
    _declare(_symbol, _kernel)


class _Collector(codegen.JITCodeLibrary):
    """Keeps the code that Numba writes, and makes no machine code of it."""

    text = ""

    def add_ir_module(self, module: Any) -> None:
        self.text = str(module)

    def finalize(self) -> None:
        self._finalized = True


def _saturating(match: re.Match[str]) -> str:
    sign, source, value, target = match.groups()
    name = f"llvm.fpto{sign}i.sat.{target}.{'f64' if source == 'double' else 'f32'}"
    return f"= call {target} @{name}({source} {value})"


def _parse(text: str) -> Any:
    text = _TO_INTEGER.sub(_saturating, text).replace('@"sqrt"', '@"llvm.sqrt.f64"')
    return llvm.parse_assembly(text)


@global_compiler_lock
def lower(symbol: str) -> bytes:
    """The bitcode of a kernel, with what it uses of Numba's own functions."""
    kernel, target = KERNELS[symbol], registry.cpu_target
    target.typing_context.refresh()
    target.target_context.refresh()
    # No reference counts, no exception on division, and never fast-math.
    flags = compiler.Flags()
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", kernel.role == "inline"
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    library, kinds = _Collector(target.target_context.codegen(), symbol), _signature(kernel)
    result = compiler.compile_extra(
        *(target.typing_context, target.target_context, kernel.function),
        *(kinds.args, kinds.return_type, flags, {}, library),
    )
    module = _parse(library.text.replace(result.fndesc.mangled_name, symbol))
    for used in dict.fromkeys(library._linking_libraries):
        module.link_in(_parse(used.get_llvm_str()))
    if kernel.role == "apart":
        module.get_function(symbol).add_function_attribute("noinline")
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    return bytes(module.as_bitcode())
