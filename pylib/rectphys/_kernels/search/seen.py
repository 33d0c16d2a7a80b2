"""The leader's table of keys, each with its best score. Python makes it larger when it must."""

from rectphys._kernels.language import State, inline, kernel

UNSEEN = -(1 << 62)


@inline
def mix(key: int, value: int) -> int:
    key = (key ^ value) * 0x2545F4914F6CDD1D + 0x632BE59BD9B4E019
    return key ^ (key >> 29 & 0x7FFFFFFFF)


@inline
def _place_of(lead: State, key: int) -> int:
    last = lead.seen.capacity - 1
    place = key >> 8 & last
    while lead.seen[place].key != key | 1 and lead.seen[place].key != 0:
        place = (place + 1) & last
    return place


@inline
def score_of(lead: State, key: int) -> int:
    item = lead.seen[_place_of(lead, key)]
    return item.score if item.key != 0 else UNSEEN


@kernel
def improve(lead: State, key: int, score: int) -> bool:
    """Note a score, and say whether it is the best so far."""
    item = lead.seen[_place_of(lead, key)]
    if item.key != 0 and item.score >= score:
        return False
    lead.problem.seen_count += item.key == 0
    item.key, item.score = key | 1, score
    return True


@inline
def is_new(w: State, lead: State, key: int, score: int) -> bool:
    """Whether neither the leader nor the worker's present job has seen as good a score."""
    stamped = mix(mix(key, score), w.roll.stamp)
    lately = w.lately[mix(key, score) >> 8 & (w.lately.capacity - 1)]
    if lately.key == stamped:
        return False
    lately.key = stamped
    return score_of(lead, key) < score
