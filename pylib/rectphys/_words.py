"""Wording that messages share."""

import re


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if re.search("[^aeiou]y$", noun) else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
