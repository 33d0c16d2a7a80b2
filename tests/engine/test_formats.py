"""Snapshots that were written with other fields than today's."""

import json
import struct

import numpy as np
import pytest
import xxhash

from rectphys import Platformer, World


def sample():
    world = World()
    world.add_body((3, 4), drag=2, controller=Platformer())
    world.add_body((50, 4), waypoints=[(0, 9)], kind="kinematic")
    world.step(3)
    return world


def rewritten(snapshot, change):
    """`change` edits a dict from each section's name to its fields and its bytes."""
    (count,) = struct.unpack_from("<Q", snapshot, 24)
    ends = np.cumsum([32 + 8 * count, *struct.unpack_from(f"<{count}Q", snapshot, 32)])
    contents, *rest = (snapshot[ends[n] : ends[n + 1]] for n in range(count))
    sections = {
        name: (fields, data)
        for (name, fields), data in zip(json.loads(contents).items(), rest, strict=True)
    }
    change(sections)
    parts = [json.dumps({name: fields for name, (fields, _) in sections.items()}).encode()]
    parts += [data for _, data in sections.values()]
    body = struct.pack(f"<{len(parts) + 1}Q", len(parts), *map(len, parts)) + b"".join(parts)
    return snapshot[:16] + struct.pack("<Q", xxhash.xxh3_64_intdigest(body)) + body


def with_fields(choose, value=0):
    def change(sections):
        fields, data = sections["bodies"]
        old, chosen = np.frombuffer(data, [tuple(each[:2]) for each in fields]), choose(fields)
        new = np.zeros(len(old), [tuple(each[:2]) for each in chosen])
        for name in new.dtype.names:
            new[name] = old[name] if name in old.dtype.names else value
        sections["bodies"] = chosen, new.tobytes()

    return change


def restored(snapshot):
    world = World()
    world.restore(snapshot)
    return world


def test_fields_are_found_by_name_in_any_order():
    saved = sample().snapshot()
    assert restored(rewritten(saved, with_fields(lambda fields: fields[::-1]))).snapshot() == saved


def test_a_field_or_a_table_that_a_snapshot_lacks_is_at_its_default():
    older = with_fields(lambda fields: [f for f in fields if f[0] not in ("drag", "grip")])
    saved = rewritten(rewritten(sample().snapshot(), older), lambda sections: sections.pop("zones"))
    hero = restored(saved).bodies[0]
    assert (hero.drag, hero.grip, hero.position) == (0, 1, sample().bodies[0].position)


def test_a_later_field_is_passed_over_only_at_its_default():
    def later(value):
        return with_fields(lambda fields: [*fields, ["charm", "<f8", 7]], value)

    saved = sample().snapshot()
    assert restored(rewritten(saved, later(7))).snapshot() == saved
    with pytest.raises(ValueError, match="uses charm, which is new; upgrade"):
        restored(rewritten(saved, later(8)))


def test_a_later_table_is_passed_over_only_when_empty():
    def later(data):
        return lambda sections: sections.update(spells=([["mana", "<f8", 0]], data))

    saved = sample().snapshot()
    assert restored(rewritten(saved, later(b""))).snapshot() == saved
    with pytest.raises(ValueError, match="uses spells, which is new; upgrade"):
        restored(rewritten(saved, later(bytes(8))))
