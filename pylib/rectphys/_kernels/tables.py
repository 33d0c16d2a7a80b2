"""Teaches Numba to reach the arrays of a Store through one pointer.

In a kernel, `w.bodies[slot]` is a record, `w.found.count` is how many items are in use, and
`w.world` is a single record. An array argument would cost seven machine words at every call.
A record taken from a table dangles once that table grows, so take it after `extend` or `reserve`.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import config, from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr,
    models,
    register_model,
)

from .._state import store

_WORD = ir.IntType(64)
_ROW_WORDS = store.INDEX + 1


class StateType(types.Type):
    def __init__(self) -> None:
        super().__init__("State")


class TableType(types.Type):
    def __init__(self, item: Any, grows: bool = True) -> None:
        self.item, self.grows = item, grows
        super().__init__(f"Table({item}, {grows})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return "Table", (self.item, self.grows)


STATE = StateType()
_TYPES = {
    name: TableType(from_dtype(dtype), grows=name in store.GROWING or name in store.BIT_SETS)
    for name, dtype in store.TABLES.items()
}


@register_model(StateType)
@register_model(TableType)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@infer_getattr
class _StateAttributes(AttributeTemplate):
    key = StateType

    def generic_resolve(self, _: Any, name: str) -> Any:
        return _TYPES[name].item if name in store.SINGLES else _TYPES.get(name)


@infer_getattr
class _TableAttributes(AttributeTemplate):
    key = TableType

    def generic_resolve(self, _: Any, name: str) -> Any:
        return types.int64 if name in ("count", "capacity") else None


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        table, index = arguments
        if isinstance(table, TableType) and isinstance(index, types.Integer):
            return signature(table.item, table, types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        table, index, _ = arguments
        if isinstance(table, TableType) and isinstance(index, types.Integer):
            return signature(types.none, table, types.int64, table.item)
        return None


def _word(builder: Any, row: Any, column: int) -> Any:
    return builder.gep(row, [_WORD(column)], inbounds=True)


def _item(context: Any, builder: Any, table: Any, row: Any, index: Any) -> Any:
    if config.BOUNDSCHECK:
        capacity = builder.load(_word(builder, row, store.CAPACITY))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, capacity)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    pointer = context.get_data_type(table.item).as_pointer()
    first = builder.load(builder.bitcast(_word(builder, row, store.ADDRESS), pointer.as_pointer()))
    if not table.grows:  # only Python replaces it, between calls, so LLVM need not read it again
        first.set_metadata("invariant.load", builder.module.add_metadata([]))
    return builder.gep(first, [index], inbounds=True)


@lower_getattr_generic(StateType)
def _state_attribute(context: Any, builder: Any, _: Any, value: Any, name: str) -> Any:
    row = _word(builder, value, store.ROW[name] * _ROW_WORDS)
    if name not in store.SINGLES:
        return row
    table = _TYPES[name]
    return context.unpack_value(builder, table.item, _item(context, builder, table, row, _WORD(0)))


@lower_getattr_generic(TableType)
def _table_attribute(_: Any, builder: Any, __: Any, row: Any, name: str) -> Any:
    return builder.load(_word(builder, row, store.COUNT if name == "count" else store.CAPACITY))


@lower_setattr(TableType, "count")
def _set_count(context: Any, builder: Any, call: Any, arguments: Any) -> None:
    count = context.cast(builder, arguments[1], call.args[1], types.int64)
    builder.store(count, _word(builder, arguments[0], store.COUNT))


@lower_builtin(operator.getitem, TableType, types.Integer)
def _get_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    table = call.args[0]
    return context.unpack_value(builder, table.item, _item(context, builder, table, *arguments))


@lower_builtin(operator.setitem, TableType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    table = call.args[0]
    row, index, value = arguments
    context.pack_value(builder, table.item, value, _item(context, builder, table, row, index))
    return context.get_dummy_value()


def _make_room(context: Any, builder: Any, row: Any, size: Any) -> None:
    def is_short() -> Any:
        return builder.icmp_signed(">", size, builder.load(_word(builder, row, store.CAPACITY)))

    with cgutils.if_unlikely(builder, is_short()):
        kind = ir.FunctionType(_WORD, [_WORD, _WORD]).as_pointer()
        grow = builder.inttoptr(builder.load(_word(builder, row, store.GROW)), kind)
        builder.call(grow, [builder.load(_word(builder, row, store.INDEX)), size])
        with cgutils.if_unlikely(builder, is_short()):
            context.call_conv.return_user_exc(builder, MemoryError, ("an array could not grow",))


@intrinsic
def attach(_: Any, address: Any) -> Any:
    """The state whose directory is at this address."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], _WORD.as_pointer())

    return STATE(types.int64), build


@intrinsic
def reserve(_: Any, table: Any, size: Any) -> Any:
    """Grow a table to hold `size` items."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        _make_room(context, builder, *arguments)
        return context.get_dummy_value()

    return types.none(table, types.int64), build


@intrinsic
def extend(_: Any, table: Any) -> Any:
    """Add an item to a table and return it. It holds whatever was there before."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        (row,) = arguments
        index = builder.load(_word(builder, row, store.COUNT))
        count = builder.add(index, _WORD(1))
        _make_room(context, builder, row, count)
        builder.store(count, _word(builder, row, store.COUNT))
        return context.unpack_value(builder, table.item, _item(context, builder, table, row, index))

    return table.item(table), build


@intrinsic
def real_at(_: Any, record: Any, offset: Any) -> Any:
    """A pointer to the float64 at a byte offset in a record."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        first = builder.bitcast(arguments[0], ir.IntType(8).as_pointer())
        return builder.bitcast(builder.gep(first, [arguments[1]]), ir.DoubleType().as_pointer())

    return types.CPointer(types.float64)(record, types.int64), build


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The index of the lowest set bit."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


@intrinsic
def node_meets(_: Any, node: Any, x0: Any, y0: Any, x1: Any, y1: Any) -> Any:
    """Whether a node's box meets a closed box whose sides fit 32 bits, in one vector comparison."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        lane = ir.IntType(32)
        vector = ir.VectorType(lane, 4)
        sides = builder.load(builder.bitcast(arguments[0], vector.as_pointer()), align=4)
        limits = vector(None)
        for index, limit in enumerate((*arguments[3:], *arguments[1:3])):
            limits = builder.insert_element(limits, builder.trunc(limit, lane), lane(index))
        flip = vector([0, 0, -1, -1])  # inverting both sides turns >= into <=
        beyond = builder.icmp_signed(">", builder.xor(sides, flip), builder.xor(limits, flip))
        bits = ir.IntType(4)
        return builder.icmp_unsigned("==", builder.bitcast(beyond, bits), bits(0))

    return types.boolean(node, *[types.int64] * 4), build


@intrinsic
def prefetch(_: Any, record: Any) -> Any:
    """Ask the processor to start loading a record."""

    def build(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        first, flag = builder.bitcast(arguments[0], cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, record.size, 64):  # each cache line: to read, to keep, as data
            builder.call(hint, [builder.gep(first, [_WORD(offset)]), flag(0), flag(3), flag(1)])
        return context.get_dummy_value()

    return types.none(record), build
