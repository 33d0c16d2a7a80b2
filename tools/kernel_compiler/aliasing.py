"""Tells LLVM which loads and stores cannot meet, so that it keeps values in registers.

Each field of each kind of record is memory of its own kind, and so is each column of the directory.
An access with no tag, such as a copy of a whole record, may meet any other.
"""

from typing import Any

import numba.np.arrayobj  # noqa: F401 (its rules for records come first, so that these replace them)
import xxhash
from numba import types
from numba.core import cgutils
from numba.extending import lower_getattr_generic, lower_setattr_generic

#: The kind of a box, and of the four fields that it is read from.
SIDE = "side"


def tagged(builder: Any, access: Any, kind: str) -> Any:
    """Mark a load or a store as one of this kind of memory, and return it."""
    module, start = builder.module, cgutils.intp_t(0)
    node = module.add_metadata([kind, module.add_metadata(["rectphys"]), start])
    access.set_metadata("tbaa", module.add_metadata([node, node, start]))
    return access


def _field(context: Any, builder: Any, record: Any, value: Any, name: str) -> tuple[Any, str]:
    kind = context.get_data_type(record.typeof(name))
    pointer = cgutils.get_record_member(builder, value, record.offset(name), kind)
    if name in ("x0", "y0", "x1", "y1") and record.typeof(name) == types.int32:
        return pointer, SIDE
    return pointer, f"{xxhash.xxh32_hexdigest(repr(record.dtype.descr).encode())}.{name}"


@lower_getattr_generic(types.Record)
def _load_field(context: Any, builder: Any, record: Any, value: Any, name: str) -> Any:
    pointer, kind = _field(context, builder, record, value, name)
    return tagged(builder, builder.load(pointer), kind)


@lower_setattr_generic(types.Record)
def _store_field(context: Any, builder: Any, call: Any, arguments: Any, name: str) -> None:
    record, given = call.args
    pointer, kind = _field(context, builder, record, arguments[0], name)
    value = context.cast(builder, arguments[1], given, record.typeof(name))
    tagged(builder, builder.store(value, pointer), kind)
