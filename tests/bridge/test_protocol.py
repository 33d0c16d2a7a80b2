"""The engine's end of the bridge, with no Godot."""

import io
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rectphys._bridge import server
from rectphys._bridge.dispatch import _HANDLERS, Session
from rectphys._bridge.variant import ProtocolError, Rect2, Vector2, decode, encode

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False)
    | st.text().filter(lambda text: not text.endswith("\0"))
    | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abc"), inner),
)
BODY = {"name": "Box", "chain": np.float32([0, 0, 0, 1, 1, 0]), "properties": {"kind": 2}}
VELOCITY = 16
CALLS = [
    ["open", 1, "res://level.tscn", "World", 60],
    ["configure", 1, "gravity", Vector2(0, 0)],
    ["add", 1, 0, BODY],
    ["set", 1, 0, "size", Vector2(4, 4)],
    ["edit", 1, np.int64([VELOCITY]), np.float32([[60, 0]])],
    ["cast_shape", 1, Rect2(-9, 0, 1, 1), Vector2(9, 0), 1, np.int32([]), False],
    ["step", 1, 2],
]


def answer(session, calls):
    server.load_requests()
    return decode(session.answer(encode(calls)))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES)
def test_values_survive_a_round_trip(value):
    assert decode(encode(value)) == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (encode([1, 2])[:-1], "cut short"),
        (encode(1) + b"\0", "follow"),
        (b"\x1c\0\0\0\xff\xff\xff\x7f", "more than the message holds"),
        (b"\x1c\0\0\0\x01\0\0\0" * 200 + bytes(4), "nested"),
        (b"\x18\0\0\0" + bytes(8), "objects"),
        (b"\x04\0\0\0\x01\0\0\0\xff\0\0\0", "UTF-8"),
    ],
)
def test_bad_bytes_are_refused(data, cause):
    with pytest.raises(ProtocolError, match=cause):
        decode(data)


def test_a_tick_is_one_message_and_only_changes_come_back():
    session = Session()
    results, problems = answer(session, CALLS)
    tick, slots, positions = results[-1][:3]
    assert (problems, tick, slots.tolist(), positions.tolist()) == ([], 2, [0], [[2, 0]])
    answer(session, [["edit", 1, np.int64([VELOCITY]), np.float32([[0, 0]])], ["step", 1, 2]])
    assert answer(session, [["step", 1, 1]])[0][0][1].tolist() == []


def test_a_bad_call_does_not_stop_the_rest():
    bad = [["explode"], ["step", 1], ["step", 7, 1], ["add", 1, -1, BODY], ["step", 1, -1], 5]
    results, problems = answer(Session(), [CALLS[0], *bad, ["step", 1, 1]])
    assert [problem[0] for problem in problems] == [1, 2, 3, 4, 5, 6]
    assert results[-1][0] == 1


def test_damaged_messages_never_raise_an_internal_error():
    server.load_requests()
    chance, message = random.Random(1), encode(CALLS)
    for _ in range(400):
        damaged = bytearray(message)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(damaged) - 8)] = chance.randrange(256)
        _, problems = decode(Session().answer(bytes(damaged)))
        assert not [problem for problem in problems if "internal error" in problem[2]]


def test_any_request_with_any_arguments_never_raises_an_internal_error():
    layer = BODY | {"cells": bytes(14), "tile_size": Vector2(16, 16), "tile_shape": 0}
    shape = {"points": np.float32([[0, 0], [8, 0], [0, 8]]), "one_way": False, "grip": 0.0}
    shape |= {"collision_layer": 1, "linear_velocity": Vector2(0, 0)}
    layer |= {"solid": True, "tiles": {Rect2(0, 0, 0, 0): [shape]}}
    pool = [0, 1, 2, 3, -1, 2**40, 0.5, float("nan"), True, None, "", [], {}, b"", bytes(14)]
    pool += ["size", "polygon", "controller", "kind", "waypoints", "active_region", "tick_rate"]
    pool += [Vector2(3, 4), Vector2(np.inf, 0), Rect2(0, 0, 9, 9), shape["points"], BODY, layer]
    pool += [
        np.int32([0, 17, -5]),
        np.int32([15, 13, 2**30]),
        np.int64([0, 65536 + 25 + 256, 2**40]),
        np.float64([1]),
        BODY | {"parent": 1},
    ]
    server.load_requests()
    chance = random.Random(2)
    requests = {
        name: each.kinds
        for name, each in _HANDLERS.items()
        if "editor" not in each.function.__module__
    }
    for _ in range(40):
        calls = [*CALLS, ["add", 1, 1, layer]]
        for name in chance.choices(sorted(requests.keys() - {"close"}), k=100):
            fitting = [[each for each in pool if isinstance(each, kind)] for kind in requests[name]]
            calls.append([name, 1, *map(chance.choice, fitting[1:])])
        _, problems = answer(Session(), calls)
        assert not [problem for problem in problems if "internal error" in problem[2]]


@pytest.mark.parametrize("header", [b"GET / HTTP/1", server.HEADER.pack(server.MAGIC, 4, 2**31)])
def test_a_foreign_or_huge_frame_is_refused_before_it_is_read(header):
    with pytest.raises(ProtocolError):
        server.Channel(io.BytesIO(header), io.BytesIO()).receive()


def test_the_collector_does_not_walk_what_the_engine_loaded_at_its_start():
    hello = io.BytesIO()
    server.Channel(hello, hello).send(server.Packet.HELLO, encode({"protocol": server.PROTOCOL}))
    code = "import gc, rectphys._bridge.server as s; s.main(); print(len(gc.get_objects()))"
    run = subprocess.run([sys.executable, "-c", code], input=hello.getvalue(), capture_output=True)
    assert run.returncode == 0 and int(run.stderr) < 1000, run.stderr
