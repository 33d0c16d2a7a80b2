"""The LLVM code of the intrinsics that work on several numbers at once."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from kernel_compiler.aliasing import SIDE, tagged
from kernel_compiler.intrinsics import defines
from kernel_compiler.state_types import BOX, SIDES, WORD
from rectphys._kernels import language

_INT = types.int64
_LANE = cgutils.int32_t
_TOP = 2**31 - 1


def _shuffle(builder: Any, first: Any, second: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_LANE, len(lanes))(list(lanes)))


def _spread(builder: Any, number: Any, lanes: int) -> Any:
    lone = builder.insert_element(ir.VectorType(number.type, lanes)(None), number, _LANE(0))
    return _shuffle(builder, lone, lone, [0] * lanes)


def _bits(builder: Any, tests: Any) -> Any:
    return builder.zext(builder.bitcast(tests, ir.IntType(4)), WORD)


def _outside(builder: Any, box: Any, limits: Any) -> Any:
    """Where a low side is above its limit, or a high side below."""
    flip = SIDES([0, 0, -1, -1])  # inverting both turns < into >
    return builder.icmp_signed(">", builder.xor(box, flip), builder.xor(limits, flip))


def _apart(builder: Any, box: Any, other: Any) -> Any:
    return _outside(builder, other, _shuffle(builder, box, box, (2, 3, 0, 1)))


@defines(language.box_from, BOX, _INT, _INT, _INT, _INT)
def _box_from(_: Any, builder: Any, __: Any, *sides: Any) -> Any:
    box = SIDES(None)
    for index, side in enumerate(sides):
        box = builder.insert_element(box, builder.trunc(side, _LANE), _LANE(index))
    return box


@defines(language.box_of, BOX, None)
def _box_of(_: Any, builder: Any, __: Any, record: Any) -> Any:
    return tagged(builder, builder.load(builder.bitcast(record, SIDES.as_pointer()), align=4), SIDE)


@defines(language.put_box, types.none, None, BOX)
def _put_box(_: Any, builder: Any, __: Any, record: Any, box: Any) -> None:
    tagged(builder, builder.store(box, builder.bitcast(record, SIDES.as_pointer()), align=4), SIDE)


@defines(language.box_sum, BOX, BOX, BOX)
def _box_sum(_: Any, builder: Any, __: Any, box: Any, other: Any) -> Any:
    return builder.add(box, other)


@defines(language.box_round_both, BOX, BOX, BOX)
def _box_round_both(_: Any, builder: Any, __: Any, box: Any, other: Any) -> Any:
    is_less = builder.icmp_signed("<", box, other)
    least, most = builder.select(is_less, box, other), builder.select(is_less, other, box)
    return _shuffle(builder, least, most, (0, 1, 6, 7))


@defines(language.box_holds, types.boolean, BOX, BOX)
def _box_holds(_: Any, builder: Any, __: Any, outer: Any, inner: Any) -> Any:
    return builder.icmp_unsigned("==", _bits(builder, _outside(builder, outer, inner)), WORD(0))


@defines(language.boxes_meet, types.boolean, BOX, BOX)
def _boxes_meet(_: Any, builder: Any, __: Any, box: Any, other: Any) -> Any:
    return builder.icmp_unsigned("==", _bits(builder, _apart(builder, box, other)), WORD(0))


@defines(language.four_meet, _INT, BOX, BOX, BOX, BOX, BOX)
def _four_meet(_: Any, builder: Any, __: Any, box: Any, *others: Any) -> Any:
    """Each test is narrowed to a byte, so that a lane holds the four of one box."""
    tests = [_apart(builder, box, other) for other in others]
    halves = [_shuffle(builder, tests[at], tests[at + 1], range(8)) for at in (0, 2)]
    packed = builder.sext(
        _shuffle(builder, halves[0], halves[1], range(16)), ir.VectorType(ir.IntType(8), 16)
    )
    return _bits(builder, builder.icmp_unsigned("==", builder.bitcast(packed, SIDES), SIDES(None)))


@defines(language.insert_among_eight, _INT, None, _INT, _INT, _INT)
def _insert_among_eight(
    _: Any, builder: Any, __: Any, record: Any, first: Any, count: Any, value: Any
) -> Any:
    vector = ir.VectorType(_LANE, 8)

    def spread(number: Any) -> Any:
        return _spread(builder, builder.trunc(number, _LANE), 8)

    def pick(test: str, one: Any, other: Any) -> Any:
        return builder.select(builder.icmp_signed(test, one, other), one, other)

    start = builder.gep(builder.bitcast(record, _LANE.as_pointer()), [first])
    place, values = builder.bitcast(start, vector.as_pointer()), spread(value)
    before = builder.load(place, align=4)
    items = builder.select(
        builder.icmp_signed("<", vector(list(range(8))), spread(count)), before, vector([_TOP] * 8)
    )
    matches = builder.bitcast(builder.icmp_signed("==", items, values), ir.IntType(8))
    is_new = builder.icmp_unsigned("==", matches, ir.IntType(8)(0))
    earlier = _shuffle(builder, items, vector(None), (8, *range(7)))
    after = pick("<", pick(">", earlier, values), items)
    after = builder.select(builder.icmp_signed("==", after, vector([_TOP] * 8)), values, after)
    # A choice by a mask, since LLVM would make a branch of one by a single test.
    mask = spread(builder.sext(is_new, WORD))
    change = builder.and_(builder.xor(after, before), mask)
    builder.store(builder.xor(before, change), place, align=4)
    return builder.add(count, builder.zext(is_new, WORD))


@defines(language.faces_within, _INT, None, types.float64, types.float64, types.float64)
def _faces_within(_: Any, builder: Any, __: Any, block: Any, *numbers: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), 4)

    x, y, depth = (_spread(builder, builder.fptrunc(each, vector.element), 4) for each in numbers)
    rows = builder.bitcast(block, vector.as_pointer())
    unit_x, unit_y, reach = (builder.load(builder.gep(rows, [WORD(n)]), align=4) for n in range(3))
    along = builder.fadd(builder.fmul(unit_x, x), builder.fmul(unit_y, y))
    is_near = builder.fcmp_ordered("<=", builder.fsub(reach, along), depth)
    return _bits(builder, is_near)
