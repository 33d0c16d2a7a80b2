"""The LLVM code around the kernels: a C function for each entry, and their description."""

import json
from typing import Any

from kernel_compiler.signatures import KERNELS, Kernel
from rectphys._kernels.language import Table
from rectphys._state import status, tables

ENTRIES = {
    kernel.function.__name__: (symbol, kernel)
    for symbol, kernel in KERNELS.items()
    if kernel.role == "entry"
}
EXPORTS = [f"rectphys_{name}" for name in (*ENTRIES, "description")]


def _describe(kind: Any) -> Any:
    """A table of records whose fields are alike is an array with a column for each."""
    if not isinstance(kind, Table):
        return kind if kind == "state" else kind.__name__
    fields = {kind.item[name] for name in kind.item.names or ()}
    if len(fields) == 1:
        return [fields.pop().str, [len(kind.item.names or ())], kind.is_written]
    return [kind.item.descr if fields else kind.item.str, [], kind.is_written]


def _description() -> str:
    entries = {
        name: {key: _describe(kind) for key, kind in kernel.parameters.items()}
        for name, (_, kernel) in ENTRIES.items()
    }
    text = json.dumps({"layout": tables.LAYOUT, "entries": entries})
    escaped = text.replace('"', "\\22")
    return f"""
@description = private constant [{len(text) + 1} x i8] c"{escaped}\\00"
define ptr @rectphys_description() {{ ret ptr @description }}"""


def _store(row: str, column: int, value: str) -> str:
    place = f"{row}.{column}"
    return f"{place} = getelementptr i64, ptr {row}, i64 {column}\nstore {value}, ptr {place}"


def _wrapper(name: str, symbol: str, kernel: Kernel) -> str:
    """A table is a pointer and a count. The result is the kernel's, or the negative status."""
    parameters, lines, arguments = [], [], []
    for key, kind in kernel.parameters.items():
        if isinstance(kind, Table):
            parameters += [f"ptr %{key}.items", f"i64 %{key}.count"]
            lines += [f"%{key} = alloca [{tables.COLUMNS} x i64]"]
            lines += [_store(f"%{key}", tables.ADDRESS, f"ptr %{key}.items")]
            for column in (tables.CAPACITY, tables.COUNT):
                lines += [_store(f"%{key}", column, f"i64 %{key}.count")]
            arguments += [f"ptr %{key}"]
        elif kind is bool:
            parameters += [f"i64 %{key}.given"]
            lines += [f"%{key}.bit = icmp ne i64 %{key}.given, 0"]
            lines += [f"%{key} = zext i1 %{key}.bit to i8"]
            arguments += [f"i8 %{key}"]
        else:
            parameters += [f"{ {int: 'i64', float: 'double', 'state': 'ptr'}[kind] } %{key}"]
            arguments += parameters[-1:]
    body, kinds = "\n".join(lines), ", ".join(argument.split()[0] for argument in arguments)
    return f"""
declare i32 @{symbol}(ptr, ptr, {kinds})
define i64 @rectphys_{name}({", ".join(parameters)}) {{
  %.result = alloca i64
  %.exception = alloca ptr
  store i64 0, ptr %.result
  {body}
  %.status = call i32 @{symbol}(ptr %.result, ptr %.exception, {", ".join(arguments)})
  %.failed = icmp sgt i32 %.status, 0
  %.code = sext i32 %.status to i64
  %.negative = sub i64 0, %.code
  %.value = load i64, ptr %.result
  %.answer = select i1 %.failed, i64 %.negative, i64 %.value
  ret i64 %.answer
}}"""


def _grow_table(size_type: str) -> str:
    """Doubles a table until it holds a size, and clears the new part. It calls no Python."""
    return f"""
define i1 @grow_table(ptr %row, i64 %size) noinline cold {{
  %capacity.at = getelementptr i64, ptr %row, i64 {tables.CAPACITY}
  %item.at = getelementptr i64, ptr %row, i64 {tables.ITEM_SIZE}
  %reallocate.at = getelementptr i64, ptr %row, i64 {tables.REALLOCATE}
  %last = sub i64 %size, 1
  %zeros = call i64 @llvm.ctlz.i64(i64 %last, i1 false)
  %power = sub i64 64, %zeros
  %item = load i64, ptr %item.at
  %is.sane = icmp ult i64 %power, 40
  %item.most = lshr i64 {2**31 - 1 if size_type == "i32" else 2**63 - 1}, %power
  %is.addressable = icmp ule i64 %item, %item.most
  %fits = select i1 %is.sane, i1 %is.addressable, i1 false
  br i1 %fits, label %ask, label %refused
ask:
  %capacity = shl i64 1, %power
  %bytes = mul i64 %capacity, %item
  %bytes.asked = {"trunc" if size_type == "i32" else "bitcast"} i64 %bytes to {size_type}
  %old = load ptr, ptr %row
  %reallocate = load ptr, ptr %reallocate.at
  %new = call ptr %reallocate(ptr %old, {size_type} %bytes.asked)
  %is.null = icmp eq ptr %new, null
  br i1 %is.null, label %refused, label %grown
grown:
  %old.capacity = load i64, ptr %capacity.at
  %old.bytes = mul i64 %old.capacity, %item
  %fresh = getelementptr i8, ptr %new, i64 %old.bytes
  %fresh.bytes = sub i64 %bytes, %old.bytes
  call void @llvm.memset.p0.i64(ptr %fresh, i8 0, i64 %fresh.bytes, i1 false)
  store ptr %new, ptr %row
  store i64 %capacity, ptr %capacity.at
  ret i1 true
refused:
  ret i1 false
}}"""


def source(size_type: str, bounds_checks: bool) -> str:
    assert status.INTERNAL == 1, "what Numba's own code returns when it raises"
    wrappers = [_wrapper(name, *entry) for name, entry in ENTRIES.items()]
    checks = f"@bounds_checks = constant i1 {int(bounds_checks)}"
    return "\n".join([checks, _description(), _grow_table(size_type), *wrappers])
