import math
from pathlib import Path

import pytest

from rectphys._godot_files.source import LevelError, Source
from rectphys._godot_files.values import Construct, ValueReader


def read(text):
    reader = ValueReader(Source(Path("x.tscn"), text + "\n"))
    value = reader.value()
    assert not reader.peek()
    return value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-12", -12),
        ("1e+06", 1e6),
        ("2.", 2.0),
        ("9" * 5000, 2**63 - 1),
        ("inf_neg", -math.inf),
        ("-inf", -math.inf),
        ("null", None),
        ('&"name"', "name"),
        ('NodePath("a/b:c")', "a/b:c"),
        (r'"a\"b\\c\n\u00e9\U01F438\ud83d\udc38"', 'a"b\\c\né🐸🐸'),
        ('"two\n[lines] ; = x"', "two\n[lines] ; = x"),
        ("Vector2(0.1, -3)", (0.10000000149011612, -3.0)),
        ("Vector2 ( 0.1 , ; why\n -3 )", (0.10000000149011612, -3.0)),
        ("Vector2(1e39, inf)", (math.inf, math.inf)),
        ("Vector2i(3, -4)", (3, -4)),
        ("PackedVector2Array(0, 1, 2.5, 3)", [(0, 1), (2.5, 3)]),
        ("PackedVector2Array()", []),
        ("PackedByteArray(1, 255)", b"\x01\xff"),
        ('PackedByteArray("Af8=")', b"\x01\xff"),
        ("[1, [2], ]", [1, [2]]),
        ("Array[int]([1, 2])", [1, 2]),
        ('Dictionary[StringName, float]({\n&"a": 1.5\n})', {"a": 1.5}),
        ("{[1]: 2}", {"[1]": 2}),
        ("Color(1, 0, 0.5, 1)", Construct("Color", (1, 0, 0.5, 1))),
        ('Object(InputEventKey,"echo":false)', Construct("Object", ("echo", False))),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_reads(text, value):
    assert read(text) == value
    assert type(read(text)) is type(value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Vector2(1)", "takes 2 numbers"),
        ('Vector2("a", 1)', "numbers only"),
        ("Vector2i(nan, 1)", "whole numbers"),
        ("PackedVector2Array(1, 2, 3)", "pairs"),
        ('PackedByteArray("A")', "damaged"),
        ("PackedByteArray(256)", "damaged"),
        ("[1 2]", "expected ','"),
        ("True", "write true"),
        ("maybe", "expected a value"),
        ("Vector2(1,\xa02)", "no-break space"),
        ("1.2.3", "expected a value"),
        ('"open', "cut short"),
        ("[" * 129 + "]" * 129, "128 deep"),
        ("Array[" * 5000, "expected"),
        ("Object(A(" * 5000, "128 deep"),
    ],
    ids=lambda value: value[:30],
)
def test_refuses(text, reason):
    with pytest.raises(LevelError, match=f"x.tscn:1: .*{reason}"):
        read(text)


def test_nesting_up_to_the_limit_is_read():
    assert str(read("[" * 128 + "]" * 128)) == "[" * 128 + "]" * 128
