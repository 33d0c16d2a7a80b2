"""The leader's part: hands out jobs, and takes in what the workers found."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.language import State, attach, extend, inline, kernel
from rectphys._kernels.search.seen import UNSEEN, improve, mix, score_of
from rectphys._kernels.search.yields import FALLEN_STATE, STATE, win_score
from rectphys._state import search

# A state waits for its level's weight times the states of that level that its region has had. So
# new ground is covered coarsely first, and old ground ever more finely.
_WEIGHTS = (1, 4, 10, 20, 50)
_WAIT_PRIORITY, _SCRIPTED_WAIT_PRIORITY = 500, 2500
_FINE_DELAY = 200
_WORTH = 150  # how far ahead a state goes for each count of a channel that something needs
_DEATH_DELAY = 400  # which a peril of 100 comes to as well
_PUSH_DELAY = 4  # for each push that the crates are from the switches
_HEADING = 3  # numbers before a state's novelty keys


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
def _keep(lead: State, worker: State, at: int, save: int) -> int:
    rows = worker.yields
    extend(lead.spots)
    lead.spots[lead.spots.count - 1] = worker.spots[rows[at + 1]]
    lead.spots[lead.spots.count - 1].save = lead.saves.count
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
def _queue_jobs(lead: State, number: int, level: int, is_stepped: bool) -> None:
    problem, spot = lead.problem, lead.spots[number]
    ahead, haste = _WORTH * spot.worth * (1 if problem.seeks_poorest else -1), 1
    ahead += _DEATH_DELAY * min(spot.deaths, 1) + _DEATH_DELAY * spot.peril // 100
    if problem.is_guided:
        ahead, haste = spot.cost + 2 * (problem.guide_length - spot.along), 4
    if spot.is_dead:
        queue(lead, number, search.COARSELY, ahead)
        return
    if is_stepped:  # each distance has its turn, since a puzzle may need crates pushed away first
        turn = _rank(lead, mix(spot.distance, 47)) * (1 + 4 * spot.loss)
        lead_in = ahead if problem.has_fights else ahead // 8  # a fight is worth many switches
        queue(lead, number, search.STEPPING, lead_in + _PUSH_DELAY * spot.distance + turn // 4)
    if level == search.LEVELS:
        return
    if level < search.FINE:
        turn = _rank(lead, mix(spot.region, level + 32)) * _WEIGHTS[level]
        queue(lead, number, search.COARSELY, ahead + turn // haste)
    level = max(level, search.FINE)
    turn = _FINE_DELAY + _rank(lead, mix(spot.region, level + 32)) * _WEIGHTS[level]
    queue(lead, number, search.FINELY, ahead + turn // haste)
    if spot.waits != 0 and improve(lead, mix(spot.waits, 48), 0):
        turn = _SCRIPTED_WAIT_PRIORITY if problem.is_scripted else _WAIT_PRIORITY
        queue(lead, number, search.WAITING, ahead + turn // haste)


@kernel
def _take_state(lead: State, worker: State, at: int, save: int) -> None:
    rows, level, is_stepped = worker.yields, search.LEVELS, False
    for entry in range(at + _HEADING, save, 3):
        if improve(lead, rows[entry], rows[entry + 1]):
            level = min(level, rows[entry + 2])
            is_stepped |= rows[entry + 2] == search.GRID_CELLS
    spot = worker.spots[rows[at + 1]]
    spot.is_place = spot.is_place != 0 and improve(lead, spot.place, 0)
    if level == search.LEVELS and spot.is_place:
        level = search.FINE
    if level < search.LEVELS or is_stepped:
        spot.level = level
        _queue_jobs(lead, _keep(lead, worker, at, save), level, is_stepped)


@kernel
def _note(lead: State, kind: int, a: int, b: int, third: int) -> None:
    found = extend(lead.finds)
    found.kind, found.a, found.b, found.c = kind, a, b, third


@kernel
def take_in(lead: State) -> None:
    """`seen` must have room for as many keys as the workers have `offered`."""
    for index in range(lead.jobs.count):
        job = lead.jobs[index]
        worker, at = attach(lead.workers[job.worker]), job.first
        rows = worker.yields
        while at < job.last:
            if rows[at] >= 0:
                if improve(lead, rows[at + 1], 0):
                    _note(lead, rows[at], rows[at + 2], rows[at + 3], rows[at + 4])
                at += 5
                continue
            save, spot = at + _HEADING + 3 * rows[at + 2], worker.spots[rows[at + 1]]
            if rows[at] == STATE:
                _take_state(lead, worker, at, save)
            elif rows[at] == FALLEN_STATE:
                if improve(lead, rows[at + _HEADING], 0):
                    _note(lead, search.FALL, _keep(lead, worker, at, save), 0, 0)
            elif improve(lead, search.WON, win_score(spot.cost, spot.deaths)):
                _note(lead, search.WIN, _keep(lead, worker, at, save), 0, 0)
            at = save + 1 + rows[save]
    for index in range(lead.workers.count):
        worker = attach(lead.workers[index])
        worker.yields.count = worker.spots.count = worker.roll.memos = worker.roll.offered = 0
