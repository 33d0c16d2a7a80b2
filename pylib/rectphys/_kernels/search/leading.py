"""The leader's part: hands out jobs, and takes in what the workers found."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.language import List, State, attach, extend, inline, kernel
from rectphys._kernels.search.rollouts import STATE, WINNING_STATE
from rectphys._kernels.search.seen import UNSEEN, improve, mix, score_of
from rectphys._state import search

# A state waits for its level's weight times the states of that level that its region has had. So
# new ground is covered coarsely first, and old ground ever more finely.
_WEIGHTS = (1, 4, 10, 20, 50)
_WAIT_PRIORITY, _SCRIPTED_WAIT_PRIORITY = 500, 2500
_FINE_DELAY = 200
_WORTH = 150  # how far ahead a state goes for each count of a channel that something needs
_HEADING = 16  # numbers before a state's novelty keys


@inline
def _precedes(lead: State, one: int, two: int) -> bool:
    first, second = lead.heap[one], lead.heap[two]
    return (first.priority, first.job) < (second.priority, second.job)


@inline
def _swap(lead: State, one: int, two: int) -> None:
    first, second = lead.heap[one], lead.heap[two]
    first.priority, second.priority = second.priority, first.priority
    first.job, second.job = second.job, first.job


@kernel
def queue(lead: State, spot: int, manner: int, priority: int) -> None:
    item = extend(lead.heap)
    item.priority, item.job = priority, search.MANNERS * spot + manner
    place = lead.heap.count - 1
    while place > 0 and _precedes(lead, place, (place - 1) >> 1):
        _swap(lead, place, (place - 1) >> 1)
        place = (place - 1) >> 1


@kernel
def _pop(lead: State) -> int:
    job, place = lead.heap[0].job, 0
    lead.heap.count -= 1
    lead.heap[0] = lead.heap[lead.heap.count]
    while 2 * place + 1 < lead.heap.count:
        child = 2 * place + 1
        child += child + 1 < lead.heap.count and _precedes(lead, child + 1, child)
        if not _precedes(lead, child, place):
            break
        _swap(lead, child, place)
        place = child
    return job


@kernel
def hand_out(lead: State, most: int) -> int:
    lead.jobs.count = lead.problem.claimed = 0
    while lead.jobs.count < most and lead.heap.count > 0:
        number, job = _pop(lead), extend(lead.jobs)
        job.spot, job.manner = divmod(number, search.MANNERS)
    return lead.jobs.count


@kernel
def _keep(lead: State, parent: int, rows: List, at: int, save: int, level: int) -> int:
    spot = extend(lead.spots)
    spot.parent, spot.level, spot.save = parent, level, lead.saves.count
    spot.place, spot.ticks, spot.held = rows[at + 1], rows[at + 2], rows[at + 3]
    spot.action, spot.cost, spot.along = rows[at + 4], rows[at + 5], rows[at + 6]
    spot.astray, spot.memo, spot.x, spot.y = rows[at + 7], rows[at + 8], rows[at + 9], rows[at + 10]
    spot.is_place = False
    for index in range(save + 1, save + 1 + rows[save]):
        push(lead.saves, rows[index])
    return lead.spots.count - 1


@inline
def _rank(lead: State, key: int) -> int:
    rank = score_of(lead, key)
    rank = 1 if rank == UNSEEN else rank + 1
    improve(lead, key, rank)
    return rank


@kernel
def _take_state(lead: State, parent: int, rows: List, at: int, save: int) -> None:
    problem, level = lead.problem, search.LEVELS
    for entry in range(at + _HEADING, save, 3):
        if improve(lead, rows[entry], rows[entry + 1]):
            level = min(level, rows[entry + 2])
    is_place = rows[at + 11] != 0 and improve(lead, rows[at + 1], 0)
    if level == search.LEVELS and not is_place:
        return
    level = search.FINE if level == search.LEVELS else level
    number = _keep(lead, parent, rows, at, save, level)
    spot, region, waits, worth = lead.spots[number], rows[at + 12], rows[at + 13], rows[at + 14]
    spot.is_place = is_place
    ahead, haste = -_WORTH * worth, 1
    if problem.is_guided:
        ahead, haste = spot.cost + 2 * (problem.guide_length - spot.along), 4
    if level < search.FINE:
        turn = _rank(lead, mix(region, level + 32)) * _WEIGHTS[level]
        queue(lead, number, search.COARSELY, ahead + turn // haste)
    level = max(level, search.FINE)
    turn = _FINE_DELAY + _rank(lead, mix(region, level + 32)) * _WEIGHTS[level]
    queue(lead, number, search.FINELY, ahead + turn // haste)
    if waits != 0 and improve(lead, mix(waits, 48), 0):
        turn = _SCRIPTED_WAIT_PRIORITY if problem.is_scripted else _WAIT_PRIORITY
        queue(lead, number, search.WAITING, ahead + turn // haste)


@kernel
def _note(lead: State, kind: int, a: int, b: int, third: int) -> None:
    found = extend(lead.finds)
    found.kind, found.a, found.b, found.c = kind, a, b, third


@kernel
def take_in(lead: State) -> None:
    """`seen` must have room for a key for each number that the workers have yielded."""
    for index in range(lead.jobs.count):
        job = lead.jobs[index]
        rows, at = attach(lead.workers[job.worker]).yields, job.first
        while at < job.last:
            if rows[at] != STATE and rows[at] != WINNING_STATE:
                if improve(lead, rows[at + 1], 0):
                    _note(lead, rows[at], rows[at + 2], rows[at + 3], rows[at + 4])
                at += 5
                continue
            save = at + _HEADING + 3 * rows[at + _HEADING - 1]
            if rows[at] == STATE:
                _take_state(lead, job.spot, rows, at, save)
            elif improve(lead, search.WON, -rows[at + 5]):
                _note(lead, search.WIN, _keep(lead, job.spot, rows, at, save, 0), 0, 0)
            at = save + 1 + rows[save]
    for index in range(lead.workers.count):
        worker = attach(lead.workers[index])
        worker.yields.count = worker.roll.memos = 0
