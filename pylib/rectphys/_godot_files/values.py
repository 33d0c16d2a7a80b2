"""The values of Godot's text format: everything that can stand after an equals sign."""

import base64
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rectphys._godot_files.numbers import single
from rectphys._godot_files.source import MAX_DEPTH, Source


class Construct(NamedTuple):
    """A value that physics has no use for, such as `Color(1, 0, 0, 1)`."""

    type: str
    arguments: tuple[Any, ...]


#: Gives the resource for (one of `_REFERENCES`, its arguments, the offset of the reference).
Resolver = Callable[[str, list[str], int], Any]
#: With the most arguments that each takes.
_REFERENCES = {"ExtResource": 1, "SubResource": 1, "Resource": 2}

_NUMBER = r"-?[0-9]++(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?"
STRING = r'"(?:[^"\\]++|\\.)*+"'
SPACE = r"(?:[\x01- ]++|;[^\n]*+)*+"
_SPACE = re.compile(SPACE)
_TOKEN = re.compile(
    rf"{SPACE}(?:Vector2\((?P<x>{_NUMBER}), (?P<pair>{_NUMBER})\)"
    rf"|(?P<number>{_NUMBER})(?![\w.])|[&@^]?(?P<string>{STRING})|(?P<word>-?[A-Za-z_]\w*+)"
    r"|(?P<colour>#[0-9a-fA-F]{3,8}\b)|(?P<open>[\[{]))",
    re.DOTALL | re.ASCII,
)
_PLAIN_NUMBERS = re.compile(rf"{_NUMBER}(?:, {_NUMBER})*+(?=\))")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|.)", re.DOTALL)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_WORDS = {
    **{"true": True, "false": False, "null": None, "nil": None, "nan": math.nan},
    **{"inf": math.inf, "inf_neg": -math.inf, "-inf": -math.inf},
}
_VECTORS = {"Vector2": 2, "Vector3": 3, "Vector4": 4, "Vector2i": 2, "Vector3i": 3, "Vector4i": 4}
_LISTS = {f"Packed{kind}Array" for kind in ("Int32", "Int64", "String")}
_POWERS = (1e1, 1e2, 1e4, 1e8, 1e16, 1e32, 1e64, 1e128, 1e256)
_INT_MAX = 2**63 - 1


def number(text: str) -> int | float:
    """Read a number to the same bits as Godot, which rounds long ones its own way."""
    if text.lstrip("-").isdigit():
        digits = text.lstrip("-0")[:20] or "0"
        return max(-int(digits), -_INT_MAX - 1) if text[0] == "-" else min(int(digits), _INT_MAX)
    mantissa, _, exponent_text = text.lower().partition("e")
    if not exponent_text and len(text) <= 16:
        return float(text)
    whole, _, fraction = mantissa.lstrip("-").partition(".")
    digits = (whole + fraction)[:18]
    value = 1e9 * int(digits[:-9] or 0) + int(digits[-9:])
    written = int(exponent_text.lstrip("+-0")[:6] or 0)
    exponent = len(whole) - len(digits) + (-written if exponent_text[:1] == "-" else written)
    scale = math.prod(
        (power for bit, power in enumerate(_POWERS) if min(abs(exponent), 511) >> bit & 1),
        start=1.0,
    )
    value = value / scale if exponent < 0 else value * scale
    return -value if text[0] == "-" else value


def coerced(value: Any, like: Any) -> Any:
    """A number or a switch as a property of another such type takes it, so that 1.0 is 1."""
    if type(value) is type(like) or not {type(value), type(like)} <= {bool, int, float}:
        return value
    return value if type(like) is int and not abs(value) <= _INT_MAX else type(like)(value)


def unquote(text: str) -> str:
    text = text[1:-1]
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(_unescape, text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(min(int(code[1:], 16), 0x10FFFF)) if len(code) > 1 else _ESCAPES.get(code, code)


class ValueReader:
    """Reads values one after another. Vectors become tuples, rounded to 32 bits as in Godot."""

    def __init__(self, source: Source, resolve: Resolver | None = None) -> None:
        self.source = source
        self.text = source.text
        self.offset = 0
        self._resolve = resolve

    def peek(self) -> str:
        """Skip space and comments, and give the next character, or "" at the end."""
        self.offset = _SPACE.match(self.text, self.offset).end()  # type: ignore[union-attr]
        return self.text[self.offset : self.offset + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self.offset += found
        return found

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise self.source.syntax_error(self.offset, repr(mark))

    def value(self, depth: int = 0) -> Any:
        token = _TOKEN.match(self.text, self.offset)
        if token is None:
            if self.peek() == '"':
                raise self.source.cut_error(self.offset, "the quote that closes this text")
            raise self.source.syntax_error(self.offset, "a value")
        self.offset = token.end()
        match token.lastgroup:
            case "pair":
                return single(float(number(token["x"]))), single(float(number(token["pair"])))
            case "number":
                return number(token["number"])
            case "string":
                return unquote(token["string"])
            case "colour":
                return Construct("Color", (token["colour"],))
            case "word" if token["word"] in _WORDS:
                return _WORDS[token["word"]]
        if depth >= MAX_DEPTH:
            raise self.source.error(self.offset, f"values nest past the limit of {MAX_DEPTH} deep")
        if token["word"]:
            return self._construct(token["word"], token.start("word"), depth + 1)
        return self._items("]", depth + 1) if token["open"] == "[" else self._entries(depth + 1)

    def _items(self, close: str, depth: int, separators: str = ",") -> list[Any]:
        items = []
        while not self.take(close):
            items.append(self.value(depth))
            if not any(map(self.take, separators)) and self.peek() != close:
                raise self.source.syntax_error(self.offset, f"',' or {close!r}")
        return items

    def _entries(self, depth: int) -> dict[Any, Any]:
        entries = {}
        while not self.take("}"):
            key = self.value(depth)
            self.expect(":")
            entries[repr(key) if isinstance(key, list | dict | Construct) else key] = self.value(
                depth
            )
            if not self.take(",") and self.peek() != "}":
                raise self.source.syntax_error(self.offset, "',' or '}'")
        return entries

    def _construct(self, name: str, start: int, depth: int) -> Any:
        if name in ("Array", "Dictionary") and self.take("["):
            self._element_types(depth)
        if not self.take("("):
            raise self.source.syntax_error(start, "a value")
        plain = _PLAIN_NUMBERS.match(self.text, self.offset)
        if plain:
            self.offset = plain.end() + 1
            arguments: list[Any] = [number(text) for text in plain[0].split(", ")]
        elif name == "Object":
            self._element_types(depth, close=",")
            arguments = self._items(")", depth, separators=",:")
        else:
            arguments = self._items(")", depth)
        if self._resolve and 1 <= len(arguments) <= _REFERENCES.get(name, 0):
            return self._resolve(name, list(map(str, arguments)), start)
        try:
            return _build(name, arguments)
        except ValueError as error:
            raise self.source.error(start, f"{name}(...) {error}") from None

    def _element_types(self, depth: int, close: str = "]") -> None:
        """Pass over the `int, ExtResource("1")` of a typed container, or an object's class."""
        while True:
            token = _TOKEN.match(self.text, self.offset)
            if token is None or not token["word"]:
                raise self.source.syntax_error(self.offset, "a type's name")
            self.offset = token.end()
            if self.peek() == "(":
                self._construct(token["word"], token.start("word"), depth + 1)
            if self.take(close):
                return
            self.expect(",")


def _build(name: str, arguments: list[Any]) -> Any:
    if name in _VECTORS:
        if len(arguments) != _VECTORS[name]:
            raise ValueError(f"takes {_VECTORS[name]} numbers, and has {len(arguments)}")
        values = _numbers(arguments)
        if name.endswith("i"):
            if not all(abs(value) <= 2**31 for value in values):
                raise ValueError("takes whole numbers of 32 bits")
            return tuple(map(int, values))
        return tuple(map(single, values))
    if name == "PackedVector2Array":
        if len(arguments) % 2:
            raise ValueError(f"takes pairs of numbers, and has {len(arguments)} numbers")
        values = list(map(single, _numbers(arguments)))
        return list(zip(values[::2], values[1::2], strict=True))
    if name == "PackedFloat32Array":
        return list(map(single, _numbers(arguments)))
    if name == "PackedFloat64Array":
        return _numbers(arguments)
    if name == "PackedByteArray":
        return _bytes(arguments)
    if name in _LISTS:
        return arguments
    if name in ("Array", "Dictionary", "NodePath", "StringName") and len(arguments) == 1:
        return arguments[0]
    return Construct(name, tuple(arguments))


def _numbers(arguments: list[Any]) -> list[float]:
    if not all(type(value) in (int, float) for value in arguments):
        raise ValueError("takes numbers only")
    return list(map(float, arguments))


def _bytes(arguments: list[Any]) -> bytes:
    try:
        if len(arguments) == 1 and isinstance(arguments[0], str):
            return base64.b64decode(arguments[0], validate=True)
        return bytes(arguments)
    except (ValueError, TypeError):
        raise ValueError("is damaged: it takes base64 text, or numbers from 0 to 255") from None
