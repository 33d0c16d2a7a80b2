"""Gives nodes to the copies that spawners make: see templates.gd and copies.gd."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Vector2
from rectphys._bridge.protocol import Claimed, Copy, Correction, Pose, TemplateDescription
from rectphys._properties import column
from rectphys._state import constants as c


@request("add_template")
def add_template(session: Session, world: int, template: TemplateDescription) -> None:
    """Add the bodies of a scene that a spawner copies. They have no slots."""
    linked = linked_world(session, world)
    added = nodes.add_template(linked.builder, template)
    paths = {each.key: each.body.path for each in template.nodes if each.body is not None}
    linked.template_keys.update((key, path) for key, path in paths.items() if key in added and path)


@request("claim_copies")
def claim_copies(session: Session, world: int) -> Claimed:
    """Ends the claims of a step's copies. One whose node has freed itself is removed."""
    linked = linked_world(session, world)
    (ids, batches), linked.newborn = linked.newborn, ([], [])
    engine, corrections = linked.engine, []
    engine.store.set_count("node_events", 0)
    for rows in batches:
        engine.kernels.gather_events(engine.store.address, rows)
    events = np.frombuffer(engine.store.in_use("node_events").tobytes())
    for body_id in ids:
        slot, unclaimed = linked.slots.slot_of(body_id), linked.orphans.pop(body_id, None)
        if unclaimed is not None and unclaimed.alive:
            unclaimed.remove()
        elif linked.body(slot) is not None:
            velocity = linked.properties(slot, ["velocity"])
            corrections.append(Correction(slot, velocity, pose=linked.pose(slot)))
    return Claimed(corrections, events)


def new_copies(linked: LinkedWorld, batches: list[NDArray[Any]]) -> list[Copy]:
    """Those that a step with these events has made. They wait as orphans do."""
    ids = [each for each in linked.slots.unbound_ids() if each not in linked.orphans]
    copies = copies_among(linked, ids)
    if copies:
        linked.newborn = [each for copy in copies for each in copy.ids], batches
        linked.orphans.update((each, linked.world._body(each)) for each in linked.newborn[0])
    return copies


def copies_among(linked: LinkedWorld, ids: list[int]) -> list[Copy]:
    """A copy of a body that a behaviour made is not among them."""
    store, find = linked.engine.store, linked.builder.identity_of_template
    makers = column(store, "parts", "maker", np.array(ids, np.int64) & c.SLOT_MASK)
    copies = []
    for index in np.flatnonzero(makers).tolist():
        top = linked.world._body(ids[index])
        found = {b._id: find(b.template) for b in top._family() if b.template is not None}
        originals = {each: node for each, node in found.items() if isinstance(node, int)}
        if top._id in originals:
            maker = linked.slots.slot_of(int(makers[index]))
            pose = Pose(Vector2(*top.position), top.rotation, 0)
            copies.append(Copy(list(originals), list(originals.values()), maker, pose))
    return copies
