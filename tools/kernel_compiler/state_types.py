"""Teaches Numba to reach a world's tables through one pointer.

An array argument would cost seven machine words at every call. A table is a pointer to its row of
the directory instead, and the state is a pointer to the first row.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr,
    models,
    register_model,
)

from kernel_compiler.aliasing import tagged
from rectphys._kernels import language
from rectphys._state import status, tables

WORD = ir.IntType(64)
SIDES = ir.VectorType(ir.IntType(32), 4)


class StateType(types.Type):
    def __init__(self) -> None:
        super().__init__("State")


class BoxType(types.Type):
    def __init__(self) -> None:
        super().__init__("Box")


class TableType(types.Type):
    def __init__(self, item: Any, grows: bool = True) -> None:
        self.item, self.grows = item, grows
        super().__init__(f"Table({item}, {grows})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return "Table", (self.item, self.grows)


STATE, BOX = StateType(), BoxType()
_TYPES = {
    name: TableType(from_dtype(dtype), grows=name in tables.GROWING or name in tables.BIT_SETS)
    for name, dtype in tables.TABLES.items()
}
_PLAIN: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    None: types.none,
    "state": STATE,
    "box": BOX,
}


def numba_type(kind: Any) -> Any:
    """Of a parameter or a result, as `signatures.py` gives it."""
    if isinstance(kind, list):
        return types.Tuple([numba_type(item) for item in kind])
    if isinstance(kind, language.Table):
        return TableType(from_dtype(kind.item))
    if isinstance(kind, np.dtype):
        return from_dtype(kind)
    return _PLAIN[kind]


@register_model(StateType)
@register_model(TableType)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@register_model(BoxType)
class _BoxModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, SIDES)


@infer_getattr
class _StateAttributes(AttributeTemplate):
    key = StateType

    def generic_resolve(self, _: Any, name: str) -> Any:
        return _TYPES[name].item if name in tables.SINGLES else _TYPES.get(name)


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


def word(builder: Any, row: Any, column: int) -> Any:
    return builder.gep(row, [WORD(column)], inbounds=True)


def read_word(builder: Any, row: Any, column: int) -> Any:
    return tagged(builder, builder.load(word(builder, row, column)), f"column {column}")


def write_count(builder: Any, row: Any, count: Any) -> None:
    tagged(
        builder, builder.store(count, word(builder, row, tables.COUNT)), f"column {tables.COUNT}"
    )


def give_up(builder: Any, code: Any) -> None:
    """Return a status, which each caller passes on."""
    builder.ret(builder.trunc(code, cgutils.int32_t))


def first_item(builder: Any, row: Any, index: Any, kind: Any) -> Any:
    """A pointer to the start of a table, in which `index` is about to be used."""
    checks = builder.module.globals.get("bounds_checks")  # a constant, once the library is linked
    if checks is None:
        checks = ir.GlobalVariable(builder.module, cgutils.bool_t, "bounds_checks")
        checks.global_constant = True
    past = builder.icmp_unsigned(">=", index, read_word(builder, row, tables.CAPACITY))
    with cgutils.if_unlikely(builder, builder.and_(builder.load(checks), past)):
        give_up(builder, WORD(status.OUT_OF_BOUNDS))
    address = builder.bitcast(word(builder, row, tables.ADDRESS), kind.as_pointer().as_pointer())
    return tagged(builder, builder.load(address), f"column {tables.ADDRESS}")


def item_pointer(context: Any, builder: Any, table: Any, row: Any, index: Any) -> Any:
    first = first_item(builder, row, index, context.get_data_type(table.item))
    if not table.grows:  # it is replaced only between calls, so LLVM need not read it again
        first.set_metadata("invariant.load", builder.module.add_metadata([]))
    return builder.gep(first, [index], inbounds=True)


def item(context: Any, builder: Any, table: Any, row: Any, index: Any) -> Any:
    pointer = item_pointer(context, builder, table, row, index)
    if isinstance(table.item, types.Record):
        return pointer
    return tagged(builder, builder.load(pointer), str(table.item))


@lower_getattr_generic(StateType)
def _state_attribute(context: Any, builder: Any, _: Any, value: Any, name: str) -> Any:
    row = word(builder, value, tables.ROW[name] * tables.COLUMNS)
    return item(context, builder, _TYPES[name], row, WORD(0)) if name in tables.SINGLES else row


@lower_getattr_generic(TableType)
def _table_attribute(_: Any, builder: Any, __: Any, row: Any, name: str) -> Any:
    return read_word(builder, row, tables.COUNT if name == "count" else tables.CAPACITY)


@lower_setattr(TableType, "count")
def _set_count(context: Any, builder: Any, call: Any, arguments: Any) -> None:
    count = context.cast(builder, arguments[1], call.args[1], types.int64)
    write_count(builder, arguments[0], count)


@lower_builtin(operator.getitem, TableType, types.Integer)
def _get_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    return item(context, builder, call.args[0], *arguments)


@lower_builtin(operator.setitem, TableType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    table, (row, index, value) = call.args[0], arguments
    pointer = item_pointer(context, builder, table, row, index)
    if isinstance(table.item, types.Record):
        cgutils.raw_memmove(builder, pointer, value, WORD(1), table.item.size)
    else:
        tagged(builder, builder.store(value, pointer), str(table.item))
    return context.get_dummy_value()
