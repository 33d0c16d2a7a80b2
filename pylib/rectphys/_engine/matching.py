"""Works out which of a world's bodies each body of a snapshot is."""

import difflib
import itertools
import re
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from .._state import constants as c
from .._state import parts
from . import identities, snapshots
from .identities import Keys
from .snapshots import Snapshot

# What Godot calls a node that has no name of its own, and the place that a key then has.
_MADE_UP = re.compile(r"@\w+@\d+|^_\w+2D_\d+$")
_PLACE = re.compile(r"\(.*\)(#\d+)?$")
_MOST_ALIGNED = 2000  # names, since aligning takes time by the square


class Match(NamedTuple):
    #: By a saved body's id, that of the same body here.
    same: dict[int, int]
    #: Bodies here that the save has never heard of. They keep their start.
    new: list[int]
    #: By id, the names of the saved level's bodies that this level lacks.
    missing: dict[int, str]


def by_keys(saved: Snapshot, keys: Keys) -> Match:
    theirs, alive = identities.read_keys(saved.identities), set(snapshots.ids_in(saved))
    ours = keys.later | keys.level
    known = theirs.later | theirs.level
    pairs = {key: key for key in known if key in ours}
    pairs |= _pair_unnamed(theirs.level.keys() - pairs, keys.level.keys() - pairs, known, ours)
    if theirs.level and keys.level and not pairs:
        raise ValueError("this snapshot is of another level: the two have no node in common")
    same = {known[key]: ours[own] for key, own in pairs.items() if known[key] in alive}
    found = set(pairs.values())
    new = [each for key, each in keys.level.items() if key not in found]
    lost = {each: key for key, each in theirs.level.items() if key not in pairs and each in alive}
    return Match(same, new, lost)


def _pair_unnamed(
    saved: set[str], own: set[str], saved_ids: dict[str, int], own_ids: dict[str, int]
) -> dict[str, str]:
    """Nodes with no name that began elsewhere, as at random, if there are as many of them."""
    groups: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (keys, ids) in enumerate([(saved, saved_ids), (own, own_ids)]):
        for key in sorted(filter(_PLACE.search, keys), key=ids.__getitem__):
            groups[_PLACE.sub("", key)][side].append(key)
    alike = (zip(a, b, strict=True) for a, b in groups.values() if len(a) == len(b))
    return dict(itertools.chain.from_iterable(alike))


def by_names(saved: Snapshot, start: Snapshot) -> Match:
    """For a save that has no keys. Names need not be unique, so their order counts too."""
    theirs, ours = _names_of(saved), _names_of(start)
    last = max(ours, default=0) >> c.SLOT_BITS
    early = {each: name for each, name in theirs.items() if each >> c.SLOT_BITS <= last}
    if all(ours.get(each) == name for each, name in early.items()):
        same = {each: each for each in early}
    else:
        same = _align(theirs, ours)
    return Match(same, _never_saved(same, theirs, ours, start), {})


def names_disagree(saved: dict[int, str], own: dict[int, str]) -> bool:
    """Whether a saved body's name is that of another body here, and not of its own."""
    strangers = {name for each, name in saved.items() if own.get(each, name) != name}
    return any(name in strangers and saved.get(each) != name for each, name in own.items())


def _names_of(snapshot: Snapshot) -> dict[int, str]:
    """In the order of making."""
    names = snapshots.read_names(snapshot.names)
    return {each: _MADE_UP.sub("@", names.get(each, "")) for each in snapshots.ids_in(snapshot)}


def _align(theirs: dict[int, str], ours: dict[int, str]) -> dict[int, int]:
    counts = Counter(theirs.values()), Counter(ours.values())
    unique = {name: each for each, name in ours.items() if counts[0][name] == counts[1][name] == 1}
    same = {each: unique[name] for each, name in theirs.items() if name in unique}
    saved_ids, own_ids = list(theirs), list(ours)
    is_long = len(ours) > _MOST_ALIGNED
    matcher = difflib.SequenceMatcher(None, [*theirs.values()], [*ours.values()], is_long)
    for first, own, count in matcher.get_matching_blocks():
        same |= zip(saved_ids[first:][:count], own_ids[own:][:count], strict=True)
    return same


def _never_saved(
    same: dict[int, int], theirs: dict[int, str], ours: dict[int, str], start: Snapshot
) -> list[int]:
    """A body that was removed before the save left a gap among its serials. A new one left none."""
    saved_as = {own: each >> c.SLOT_BITS for each, own in same.items()}
    serials = {each >> c.SLOT_BITS for each in theirs}
    new: list[int] = []
    lacking: list[int] = []
    previous = 0
    for each in [*ours, 0]:
        if each and each not in saved_as:
            lacking.append(each)
            continue
        serial = saved_as.get(each, previous)
        gap = serial - previous - 1 - sum(previous < n < serial for n in serials if lacking)
        if each and gap <= 0:
            new += lacking
        elif lacking and gap < len(lacking):
            new += set(lacking) - _takeable(start)
        previous, lacking = serial, []
    return sorted(new)


def _takeable(snapshot: Snapshot) -> set[int]:
    bodies, rows = snapshot.tables["bodies"], snapshot.tables["parts"]
    is_taken = (rows["kinds"] & (parts.PICKUP | parts.HEALTH) != 0) | (
        rows["hazard_stompable"] != 0
    )
    slots = snapshots.slots_with(bodies, c.HAS_PARTS)[is_taken]
    return set((bodies["serial"][slots].astype(np.int64) << c.SLOT_BITS | slots).tolist())
