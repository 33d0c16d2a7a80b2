"""The LLVM code of each intrinsic that `rectphys._kernels.language` declares.

Those that work on vectors are in `vectors.py`.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from kernel_compiler.state_types import (
    STATE,
    WORD,
    TableType,
    first_item,
    give_up,
    item,
    read_word,
    word,
    write_count,
)
from rectphys._kernels import language
from rectphys._state import status, tables

_INT = types.int64
_BYTE = ir.IntType(8)
_Builder = Callable[..., Any]


def defines(function: Any, result: Any, *parameters: Any) -> Callable[[_Builder], _Builder]:
    """A parameter of None takes any type. `result` may be a function of the first one's."""

    class Template(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            kinds = [kind or its for kind, its in zip(parameters, given, strict=True)]
            return signature(result if isinstance(result, types.Type) else result(kinds[0]), *kinds)

    def define(build: _Builder) -> _Builder:
        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
            value = build(context, builder, call.args[0], *arguments)
            return context.get_dummy_value() if value is None else value

        return build

    infer_global(function)(Template)
    return define


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@defines(language.attach, STATE, _INT)
def _attach(_: Any, builder: Any, __: Any, address: Any) -> Any:
    return builder.inttoptr(address, WORD.as_pointer())


@defines(language.directory_of, types.CPointer(_INT), STATE)
def _directory_of(_: Any, __: Any, ___: Any, state: Any) -> Any:
    return state


@defines(language.table_at, TableType(_INT), STATE, _INT)
def _table_at(_: Any, builder: Any, __: Any, state: Any, row: Any) -> Any:
    return builder.gep(state, [builder.mul(row, WORD(tables.COLUMNS))], inbounds=True)


@defines(language.reserve, types.none, None, _INT)
def _reserve(_: Any, builder: Any, __: Any, row: Any, size: Any) -> None:
    capacity = read_word(builder, row, tables.CAPACITY)
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", size, capacity)):
        has_grown = _call(builder, "grow_table", cgutils.bool_t, row, size)
        with cgutils.if_unlikely(builder, builder.not_(has_grown)):
            give_up(builder, WORD(status.OUT_OF_MEMORY))


@defines(language.extend, lambda table: table.item, None)
def _extend(context: Any, builder: Any, table: Any, row: Any) -> Any:
    index = read_word(builder, row, tables.COUNT)
    count = builder.add(index, WORD(1))
    _reserve(context, builder, table, row, count)
    write_count(builder, row, count)
    return item(context, builder, table, row, index)


def _byte_at(builder: Any, state: Any, number: Any, index: Any, offset: Any) -> Any:
    row = _table_at(None, builder, None, state, number)
    start = builder.mul(index, builder.load(word(builder, row, tables.ITEM_SIZE)))
    return builder.gep(first_item(builder, row, index, _BYTE), [builder.add(start, offset)])


@defines(language.real_at, types.CPointer(types.float64), STATE, _INT, _INT, _INT)
def _real_at(_: Any, builder: Any, __: Any, *place: Any) -> Any:
    return builder.bitcast(_byte_at(builder, *place), ir.DoubleType().as_pointer())


@defines(language.word_at, types.CPointer(types.int32), STATE, _INT, _INT, _INT)
def _word_at(_: Any, builder: Any, __: Any, *place: Any) -> Any:
    return builder.bitcast(_byte_at(builder, *place), cgutils.int32_t.as_pointer())


@defines(language.whole_at, types.CPointer(_INT), STATE, _INT, _INT, _INT)
def _whole_at(_: Any, builder: Any, __: Any, *place: Any) -> Any:
    return builder.bitcast(_byte_at(builder, *place), WORD.as_pointer())


@defines(language.copy_item, types.none, STATE, _INT, _INT, _INT, _INT)
def _copy_item(_: Any, builder: Any, __: Any, state: Any, *places: Any) -> None:
    target, source = (
        _byte_at(builder, state, places[at], places[at + 1], WORD(0)) for at in (0, 2)
    )
    row = _table_at(None, builder, None, state, places[0])
    cgutils.raw_memcpy(
        builder, target, source, builder.load(word(builder, row, tables.ITEM_SIZE)), 1
    )


@defines(language.fail, types.none, _INT)
def _fail(_: Any, builder: Any, __: Any, code: Any) -> None:
    with builder.if_then(cgutils.true_bit):
        give_up(builder, code)


@defines(language.lowest_bit, _INT, _INT)
def _lowest_bit(_: Any, builder: Any, __: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


@defines(language.words_of, types.CPointer(types.int32), None)
def _words_of(_: Any, builder: Any, __: Any, record: Any) -> Any:
    return builder.bitcast(record, cgutils.int32_t.as_pointer())


def _field(builder: Any, record: Any, offset: Any) -> Any:
    return builder.gep(builder.bitcast(record, _BYTE.as_pointer()), [offset])


@defines(language.prefetch, types.none, None, _INT)
def _prefetch(_: Any, builder: Any, __: Any, record: Any, offset: Any) -> None:
    to_read, to_keep, as_data = map(cgutils.int32_t, (0, 3, 1))
    line = _field(builder, record, offset)
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), line, to_read, to_keep, as_data)


@defines(language.atomic_add, _INT, None, _INT, _INT)
def _atomic_add(_: Any, builder: Any, __: Any, record: Any, offset: Any, amount: Any) -> Any:
    counter = builder.bitcast(_field(builder, record, offset), WORD.as_pointer())
    return builder.atomic_rmw("add", counter, amount, "acq_rel")
