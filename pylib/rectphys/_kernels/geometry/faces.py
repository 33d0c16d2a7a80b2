"""Lists the axes that could separate two convex pieces.

The axes, and how far each reaches, depend on the two outlines and not on where they are. So those
of round outlines are kept, by their digests. A test then sifts them four at a time, roughly, and
works out exactly the few that matter. The sieve lets too many through, never too few.
"""

from rectphys._kernels.base.maths import length
from rectphys._kernels.language import (
    OutlinePair,
    Piece,
    State,
    extend,
    faces_within,
    inline,
    kernel,
    lowest_bit,
    reserve,
)

_PAIRS, _MOST_BLOCKS = 256, 4096  # what is kept
_FEW, _MOST_FACES = 8, 64  # fewer are quicker to work out, and more do not fit a word's bits
_WIDEST = 1 << 20  # steps
_ERROR = 2.0**-20  # of the sieve, for each step of a coordinate: four times what it can be
_NO_FACE = 1e30  # the reach of a block's unused places


@inline
def _add_axis(w: State, x: int, y: int, gap: int) -> None:
    axis = extend(w.axes)
    axis.x, axis.y, axis.gap = x, y, gap


@kernel
def _add_faces(w: State, owner: Piece, seen: Piece, x: int, y: int, direction: int) -> None:
    """The faces of `owner`, against `seen` moved by (x, y) relative to it."""
    hull = w.hulls[owner.hull]
    x -= owner.x
    y -= owner.y
    for index in range(hull.first, hull.first + hull.count):
        face = w.vertices[index]
        normal_x, normal_y = int(face.normal_x), int(face.normal_y)
        if seen.hull < 0:
            nearest = normal_x * (x + (seen.x0 if normal_x > 0 else seen.x1))
            nearest += normal_y * (y + (seen.y0 if normal_y > 0 else seen.y1))
        else:
            corners = w.hulls[seen.hull]
            nearest = 1 << 62
            for corner in range(corners.first, corners.first + corners.count):
                vertex = w.vertices[corner]
                nearest = min(nearest, normal_x * vertex.x + normal_y * vertex.y)
            nearest += normal_x * (x + seen.x) + normal_y * (y + seen.y)
        if normal_x != 0 or normal_y != 0:
            _add_axis(w, direction * normal_x, direction * normal_y, nearest - face.reach)


@kernel
def _walk_faces(
    w: State, owner: Piece, seen: Piece, x: int, y: int, direction: int, repeats: bool
) -> None:
    """The same for two hulls with digests: as the face goes round, so does the nearest corner.

    Without `repeats`, it leaves out the faces that are flat against one of `seen`.
    """
    hull, corners = w.hulls[owner.hull], w.hulls[seen.hull]
    x, y = x + seen.x - owner.x, y + seen.y - owner.y
    face, at, least = w.vertices[hull.first], 0, 1 << 62
    for corner in range(corners.first, corners.first + corners.count):
        along = face.normal_x * w.vertices[corner].x + face.normal_y * w.vertices[corner].y
        if along < least:
            least, at = along, corner
    for index in range(hull.first, hull.first + hull.count):
        face = w.vertices[index]
        normal_x, normal_y = int(face.normal_x), int(face.normal_y)
        nearest = normal_x * w.vertices[at].x + normal_y * w.vertices[at].y
        while True:
            after = at + 1 if at + 1 < corners.first + corners.count else corners.first
            along = normal_x * w.vertices[after].x + normal_y * w.vertices[after].y
            if along >= nearest:
                break
            at, nearest = after, along
        if repeats or along != nearest:
            gap = nearest + normal_x * x + normal_y * y - face.reach
            _add_axis(w, direction * normal_x, direction * normal_y, gap)


@inline
def _are_signed(w: State, own: Piece, other: Piece) -> bool:
    are_hulls = own.hull >= 0 and other.hull >= 0
    return are_hulls and w.hulls[own.hull].digest != 0 and w.hulls[other.hull].digest != 0


@kernel
def list_axes(w: State, own: Piece, x: int, y: int, other: Piece) -> int:
    """Fill `axes`. The pieces overlap if, and only if, every gap is negative."""
    w.axes.count = 0
    if _are_signed(w, own, other):
        _walk_faces(w, other, own, x, y, 1, True)
        _walk_faces(w, own, other, -x, -y, -1, True)
        return w.axes.count
    if other.hull >= 0:
        _add_faces(w, other, own, x, y, 1)
    if own.hull >= 0:
        _add_faces(w, own, other, -x, -y, -1)
    if own.hull < 0 or other.hull < 0 or w.axes.count < 6:
        _add_axis(w, 0, -1, other.y0 - own.y1 - y)
        _add_axis(w, 0, 1, y + own.y0 - other.y1)
        _add_axis(w, -1, 0, other.x0 - own.x1 - x)
        _add_axis(w, 1, 0, x + own.x0 - other.x1)
    return w.axes.count


@inline
def _outline_of(w: State, piece: Piece) -> tuple[int, int, int]:
    """Its digest, which for a box is its size, and how many corners it has as a hull."""
    if piece.hull < 0:
        return (piece.x1 - piece.x0 + 1) * 2, piece.y1 - piece.y0, 0
    hull = w.hulls[piece.hull]
    return hull.digest, hull.digest_2, hull.count


@kernel
def _keep_faces(w: State, pair: OutlinePair, own: Piece, other: Piece) -> None:
    """Their gaps are those of two pieces whose boxes have the same low corner."""
    x, y = other.x0 - own.x0, other.y0 - own.y0
    extent = own.x1 - own.x0 + own.y1 - own.y0 + other.x1 - other.x0 + other.y1 - other.y0
    if _are_signed(w, own, other):
        w.axes.count = 0
        _walk_faces(w, other, own, x, y, 1, True)
        _walk_faces(w, own, other, -x, -y, -1, False)
    else:
        list_axes(w, own, x, y, other)
    pair.blocks = 0
    if w.axes.count > _MOST_FACES or extent > _WIDEST:
        return
    if w.face_blocks.count > _MOST_BLOCKS:
        w.face_blocks.count = 0
        for index in range(_PAIRS):
            w.outline_pairs[index].key = w.outline_pairs[index].key_2 = 0
    first, count = w.face_blocks.count, w.axes.count
    pair.first, pair.blocks, pair.extent = first, (count + 3) >> 2, extent
    reserve(w.face_blocks, first + pair.blocks)
    reserve(w.pair_axes, 4 * (first + pair.blocks))
    for index in range(count):
        w.pair_axes[4 * first + index] = w.axes[index]
    for index in range(0, count, 4):
        block = extend(w.face_blocks)
        block.x_0, block.y_0, block.reach_0 = _roughly(w, index)
        block.x_1, block.y_1, block.reach_1 = _roughly(w, index + 1)
        block.x_2, block.y_2, block.reach_2 = _roughly(w, index + 2)
        block.x_3, block.y_3, block.reach_3 = _roughly(w, index + 3)


@inline
def _roughly(w: State, index: int) -> tuple[float, float, float]:
    if index >= w.axes.count:
        return 0.0, 0.0, _NO_FACE
    axis = w.axes[index]
    scale = 1 / length(axis.x, axis.y)
    return axis.x * scale, axis.y * scale, -axis.gap * scale


@inline
def kept_pair(w: State, own: Piece, other: Piece) -> int:
    """Where two outlines are in `outline_pairs`, or -1 if their faces are not kept."""
    ours, ours_2, our_corners = _outline_of(w, own)
    its, its_2, its_corners = _outline_of(w, other)
    if our_corners + its_corners <= _FEW or ours == 0 or its == 0:
        return -1
    key, key_2 = ours * 0x2545F4914F6CDD1D + its, ours_2 * 0x5851F42D4C957F2D + its_2
    index = ((key + key_2) * 0x2545F4914F6CDD1D >> 48) & (_PAIRS - 1)
    reserve(w.outline_pairs, _PAIRS)
    pair = w.outline_pairs[index]
    if pair.key != key or pair.key_2 != key_2:
        _keep_faces(w, pair, own, other)
        pair.key, pair.key_2 = key, key_2
    return index if pair.blocks else -1


@inline
def sift(w: State, pair: OutlinePair, x: int, y: int, depth: float) -> int:
    """A bit for each face whose gap may be `-depth` steps or more, at an offset of the boxes."""
    depth += (pair.extent + abs(x) + abs(y)) * _ERROR
    bits, index = 0, pair.first + pair.blocks
    while index != pair.first:
        index -= 1
        bits = bits << 4 | faces_within(w.face_blocks[index], float(x), float(y), depth)
    return bits


@inline
def sift_ends(w: State, pair: OutlinePair, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """The same, with no depth, at the start and at the end of a move."""
    error = (pair.extent + abs(x) + abs(y) + abs(dx) + abs(dy)) * _ERROR
    first, last, index = 0, 0, pair.first + pair.blocks
    while index != pair.first:
        index -= 1
        block = w.face_blocks[index]
        first = first << 4 | faces_within(block, float(x), float(y), error)
        last = last << 4 | faces_within(block, float(x + dx), float(y + dy), error)
    return first, last


@inline
def lowest_face(w: State, pair: OutlinePair, bits: int, x: int, y: int) -> tuple[int, int, int]:
    """The normal and the exact gap of the first of those faces."""
    axis = w.pair_axes[4 * pair.first + lowest_bit(bits)]
    return axis.x, axis.y, axis.gap + axis.x * x + axis.y * y


@inline
def list_sifted(w: State, pair: OutlinePair, bits: int, x: int, y: int) -> int:
    reserve(w.axes, _MOST_FACES)
    count = 0
    while bits:
        axis = w.axes[count]
        axis.x, axis.y, axis.gap = lowest_face(w, pair, bits, x, y)
        bits &= bits - 1
        count += 1
    w.axes.count = count
    return count


@inline
def list_near_axes(w: State, own: Piece, x: int, y: int, other: Piece, depth: float) -> int:
    """`list_axes`, less repeats and some of the faces that `own` is more than `depth` behind."""
    index = kept_pair(w, own, other)
    if index < 0:
        return list_axes(w, own, x, y, other)
    pair, x, y = w.outline_pairs[index], x + own.x0 - other.x0, y + own.y0 - other.y0
    return list_sifted(w, pair, sift(w, pair, x, y, depth), x, y)
