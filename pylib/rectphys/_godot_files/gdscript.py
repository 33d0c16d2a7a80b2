"""A script as tokens, with its base, its name and its members. None of it is run."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<skip>[ \t]++|\#[^\n]*+|\\\n)"""
    # A string that is never closed takes the rest, or each later quote would search all that again.
    r'|(?P<string>[r&^$]?(?:"""(?:[^\\]|\\(?:.|\Z))*?(?:"""|\Z)'
    r"|'''(?:[^\\]|\\(?:.|\Z))*?(?:'''|\Z)"
    r"""|"(?:[^"\\]|\\.?)*+"?|'(?:[^'\\]|\\.?)*+'?))"""
    r"|(?P<path>[$%][/%]?[^\W\d][\w]*+(?:/%?\w++)*+)"
    r"|(?P<name>@?[^\W\d]\w*+)|(?P<number>\d[\w.]*+)|(?P<mark>:=|->|[=!<>]=|.)",
    re.DOTALL,
)
_DECLARES = ("var", "const", "func", "signal", "enum", "class")
_WORDS = frozenset(["and", "or", "not", "in", "if", "elif", "else", "return", "await", "while"])
_WORDS |= {"match", "when"}


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def content(self) -> str:
        """What a string or a node path holds."""
        return (
            self.text.lstrip("r&^$").strip("\"'")
            if self.kind == "string"
            else self.text.lstrip("$")
        )

    @property
    def is_operand(self) -> bool:
        return self.text in ")]}" or (self.kind != "mark" and self.text not in _WORDS)


class Code:
    """Comments are left out. A line's end is a token, except inside brackets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        #: For each bracket's index, that of its partner.
        self.partners: dict[int, int] = {}
        self._split()
        #: The index of the token after `extends`, or -1.
        self.extends = -1
        self.class_name = ""
        #: The index of the name of each thing that the script's own class declares.
        self.members: dict[str, int] = {}
        self._outline()

    def text_at(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def line_at(self, index: int) -> int:
        return self.text.count("\n", 0, self.tokens[index].start) + 1

    def statement(self, index: int) -> range:
        """The indexes of the logical line that a token is in."""
        start = end = index
        while self.text_at(start - 1) not in ("\n", ""):
            start -= 1
        while self.text_at(end) not in ("\n", ""):
            end += 1
        return range(start, end)

    def outer_statements(self) -> Iterator[range]:
        """The logical lines that are not indented."""
        return (each for each in self._statements(0) if self._is_unindented(each.start))

    def block(self, heading: range) -> Iterator[range]:
        """The indented logical lines that follow an outer statement."""
        lines = self._statements(heading.stop)
        return itertools.takewhile(lambda each: not self._is_unindented(each.start), lines)

    def after_brackets(self, index: int) -> int:
        """The index past the brackets that open at `index`, or `index` itself if none do."""
        return max(self.partners.get(index, -1) + 1, index)

    def source(self, first: int, stop: int) -> str:
        """The text from one token up to another, or else to the end of the first one's line."""
        if first >= stop:
            return ""
        start = self.tokens[first].start
        return self.text[start : self.tokens[stop - 1].end].partition("\n")[0]

    def function_start(self, index: int) -> int:
        """The first token of the unindented statement whose block a token is in."""
        start = self.statement(index).start
        while start > 0 and not (self._is_unindented(start) and self.text_at(start) != "\n"):
            start = self.statement(start - 1).start
        return start

    def indent(self, index: int) -> int:
        """That of the line that a token is on."""
        start = self.tokens[index].start
        line = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        return len(line) - len(line.lstrip())

    def is_under(self, heading: int, index: int) -> bool:
        """Whether a token is in the statement of an earlier one, or in that statement's block."""
        statement = self.statement(heading)
        depth = self.indent(statement.start)
        later = itertools.takewhile(
            lambda each: each.start <= index, self._statements(statement.stop)
        )
        return all(self.indent(each.start) > depth for each in later)

    def _statements(self, index: int) -> Iterator[range]:
        while index < len(self.tokens):
            if self.text_at(index) != "\n":
                yield (statement := self.statement(index))
                index = statement.stop
            index += 1

    def _is_unindented(self, index: int) -> bool:
        start = self.tokens[index].start
        return start == 0 or self.text[start - 1] == "\n"

    def _split(self) -> None:
        opened: list[int] = []
        tokens, at = self.tokens, 0
        while match := _TOKEN.match(self.text, at):
            kind, text = match.lastgroup or "", match[0]
            # In a lambda between brackets, a line may begin with a unique name.
            is_remainder = text[0] == "%" and tokens and tokens[-1].is_operand
            if is_remainder and "\n" not in self.text[tokens[-1].end : at]:
                kind, text = "mark", "%"
            start, at = at, at + len(text)
            if kind == "skip" or (text == "\n" and opened):
                continue
            if kind == "mark" and text in "([{":
                opened.append(len(tokens))
            elif kind == "mark" and text in ")]}" and opened:
                self.partners[len(tokens)] = opened.pop()
                self.partners[self.partners[len(tokens)]] = len(tokens)
            tokens.append(Token(kind, text, start))

    def _outline(self) -> None:
        index, is_outer = 0, True
        while index < len(self.tokens):
            text, name = self.text_at(index), self.text_at(index + 1)
            if self.text_at(index - 1) in ("\n", ""):
                is_outer = self._is_unindented(index)
            if is_outer and text == "extends":
                self.extends = index + 1
            elif is_outer and text == "class_name":
                self.class_name = name
            elif is_outer and text in _DECLARES:
                if name == "{":
                    listed = range(index + 2, self.partners.get(index + 1, 0))
                    firsts = [at for at in listed if self.text_at(at - 1) in "{,"]
                    self.members.update((self.text_at(at), at) for at in firsts)
                else:
                    self.members[name] = index + 1
                is_outer = False
            index += 1
