"""Small changes that mostly keep an input's structure, and so reach deep into its reader."""

import math
import re
import struct

PIECES = [
    *(struct.pack("<i", n) for n in (0, 1, -1, 2, 7, 2**20, 2**31 - 1, -(2**31))),
    *(struct.pack("<d", n) for n in (math.nan, math.inf, -1e300, 1e9, 0.5)),
    *(b"nan", b"1e400", b"-", b"9999999999", b"null", b'"', b"[", b"(", b"\n", b"0", b"1", b"9"),
]
NUMBER = re.compile(rb"(?<!\w)-?[0-9][0-9.]*")
NUMBERS = b'0 1 2 -1 0.001 1e-30 3999999 -1e6 1e39 4294967296 nan true null [] {} ""'.split()


def mutate(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice((1, 1, 1, 2, 5))):
        at, piece = dice.randrange(len(data) + 1), dice.choice(PIECES)
        match dice.randrange(8):
            case 0:
                data[at : at + 1] = dice.randbytes(1)
            case 1:
                del data[at : at + dice.choice((1, 4, 40))]
            case 2:
                data[at:at] = piece
            case 3 | 4 if number := NUMBER.search(data, at):
                data[number.start() : number.end()] = dice.choice(NUMBERS)
            case 5:
                lines = data.split(b"\n")
                lines.insert(dice.randrange(len(lines)), dice.choice(lines))
                data = bytearray(b"\n").join(lines)
            case _:
                data[at : at + len(piece)] = piece
    return bytes(data)
