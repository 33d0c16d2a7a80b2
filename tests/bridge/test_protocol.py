"""The engine's end of the bridge, with no Godot."""

import contextlib
import io
import json
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rectphys._bridge import server
from rectphys._bridge.dispatch import HANDLERS, Session
from rectphys._bridge.messages import ProtocolError, Rect2, Vector2, read
from rectphys._bridge.protocol import Greeting, NodeDescription, Reply, TemplateDescription, Update
from rectphys._bridge.variant import decode, encode
from rectphys._state import questions as q
from rectphys._state import status
from tests.bridge.descriptions import TRIANGLE, body, layer, question

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False)
    | st.text().filter(lambda text: not text.endswith("\0"))
    | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abc"), inner),
)
BODY = body("Box", {"kind": 2})
VELOCITY = 16
CALLS = [
    ["open", 1, "res://level.tscn", "World", 60],
    ["configure", 1, "gravity", Vector2(0, 0)],
    ["add_body", 1, 0, BODY],
    ["set_property", 1, 0, "size", Vector2(4, 4)],
    ["edit", 1, np.int64([VELOCITY]), np.float32([[60, 0]])],
    ["bounds", 1, 0],
    ["step", 1, 2],
]


def answer(session, calls):
    server.load_requests()
    return read(Reply, decode(session.answer(encode(calls))))


def internal_errors(reply):
    return [problem for problem in reply.problems if "internal error" in problem.text]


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
    update = read(Update, results[-1])
    seen = update.tick, update.report.slots.tolist(), update.report.positions.tolist()
    assert (problems, *seen) == ([], 2, [0], [[2, 0]])
    answer(session, [["edit", 1, np.int64([VELOCITY]), np.float32([[0, 0]])], ["step", 1, 2]])
    assert read(Update, answer(session, [["step", 1, 1]]).results[0]).report is None


def test_a_bad_call_does_not_stop_the_rest():
    bad = [["explode"], ["step", 1], ["step", 7, 1], ["add_body", 1, -1, BODY], ["step", 1, -1], 5]
    results, problems = answer(Session(), [CALLS[0], *bad, ["step", 1, 1]])
    assert len(problems) == len(bad) and results[1:-1] == [None] * len(bad)
    assert read(Update, results[-1]).tick == 1


def test_damaged_messages_never_raise_an_internal_error():
    server.load_requests()
    chance, message = random.Random(1), encode(CALLS)
    for _ in range(400):
        damaged = bytearray(message)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(1, len(damaged) - 8)] = chance.randrange(256)
        assert not internal_errors(read(Reply, decode(Session().answer(bytes(damaged)))))


def fitting(reader, pool):
    for value in pool:
        with contextlib.suppress(ProtocolError):
            reader(decode(encode(value)))
            yield value


def test_any_request_with_any_arguments_never_raises_an_internal_error():
    pool = [0, 1, 2, 3, -1, 2**40, 0.5, float("nan"), True, None, "", [], {}, b"", bytes(14)]
    pool += ["size", "polygon", "controller", "kind", "waypoints", "active_region", "tick_rate"]
    pool += [Vector2(3, 4), Vector2(np.inf, 0), Rect2(0, 0, 9, 9), TRIANGLE, BODY, layer()]
    pool += [np.int32([0, 17, -5]), np.int32([15, 13, 2**30]), np.float64([1]), BODY.placement]
    pool += [np.int64([0, 65536 + 25 + 256, 2**40]), BODY._replace(parent=1)]
    pool += [
        [[encode(BODY)], np.int64([n, 0, p, 9]), TRIANGLE, "A", []] for n, p in [(2, 0), (3, 9)]
    ]
    pool += [TemplateDescription(7, [NodeDescription(1, BODY, None)]), TemplateDescription(8, [])]
    server.load_requests()
    chance = random.Random(2)
    requests = {
        name: [list(fitting(reader, pool)) for reader in each.readers.values()]
        for name, each in HANDLERS.items()
        if "editor" not in each.function.__module__ and name != "close"
    }
    for _ in range(40):
        calls = [*CALLS, ["add_layer", 1, 1, layer()]]
        for name in chance.choices(sorted(requests), k=100):
            calls.append([name, 1, *map(chance.choice, requests[name][1:])])
        assert not internal_errors(answer(Session(), calls))


def test_any_question_with_any_numbers_is_answered_or_refused_and_changes_nothing():
    session, chance = Session(), random.Random(3)
    before = answer(session, [*CALLS, ["add_layer", 1, 1, layer()], ["state_hash", 1]]).results[-1]
    pool = [0, 0, 1, 1, 2, 3, 3, 4, 7, 15, 16, -1, -20, 40, 0.5, 1e7, 1e300, -1e18, np.inf, np.nan]
    answered = set()
    for _ in range(6000):
        kind = chance.choice([*range(len(q.QUESTIONS)), -1, 99])
        numbers = chance.choices(pool[: chance.choice([14, 20])], k=chance.randrange(24))
        numbers[:4] = [0, 0, 99, 1] if chance.random() < 0.1 else numbers[:4]  # toward the tile
        reply = decode(session.answer(question(kind, *numbers)))
        if isinstance(reply, int):
            assert reply in status.ERRORS and reply not in status.FAILURES, (kind, numbers)
        elif len(reply):
            answered.add(kind)
    assert answered >= {q.RAY, q.RAYS, q.POINT, q.OVERLAPS, q.CAST, q.TEST_MOVE, q.FLAGS}
    assert answer(session, [["state_hash", 1]]).results == [before]
    assert decode(session.answer(question(q.POINT, 2, 0, 1, 1)))[0] == 0  # nothing stays hidden


@pytest.mark.parametrize("header", [b"GET / HTTP/1", server.HEADER.pack(server.MAGIC, 4, 2**31)])
def test_a_foreign_or_huge_frame_is_refused_before_it_is_read(header):
    with pytest.raises(ProtocolError):
        server.Pipes(io.BytesIO(header), io.BytesIO()).receive()


def test_the_collector_does_not_walk_what_the_engine_loaded_at_its_start():
    hello = io.BytesIO()
    greeting = json.dumps(Greeting(0, 0, False, False, "", "")).encode()
    server.Pipes(hello, hello).send(server.Packet.HELLO, greeting)
    code = "import gc, rectphys._bridge.server as s; s.main(); print(len(gc.get_objects()))"
    run = subprocess.run([sys.executable, "-c", code], input=hello.getvalue(), capture_output=True)
    assert run.returncode == 0 and int(run.stderr) < 1000, run.stderr
