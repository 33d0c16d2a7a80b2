"""A behaviour's parameters, read from its file without running it."""

import ast
import difflib
import io
import re
import tokenize
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

_TYPES = {"bool": "bool", "int": "int", "float": "float", "str": "str", "Pair": "pair"}
_BODY = re.compile(r"(?:Optional\[)?(?:\w+\.)*(?:Body|TileMap)\]?(?:\|None)?")
_RESERVED = ("body", "world")


class Parameter(NamedTuple):
    name: str
    #: "bool", "int", "float", "str", "pair", "body", or "any" for the rest.
    type: str
    #: None too if it takes running the file to know.
    default: Any
    #: The comment beside it or above it.
    help: str


class Description(NamedTuple):
    parameters: list[Parameter]
    #: False if it may inherit more from a class that is not in the file.
    is_complete: bool


def names_a_body(annotation: object) -> bool:
    """Whether an annotation, as text or as an object, is Body or an optional one."""
    text = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return _BODY.fullmatch(re.sub(r"""[\s'"]|typing\.""", "", text)) is not None


def like(default: Any, value: Any, name: str) -> Any:
    """A value in the type of a parameter's default."""
    if isinstance(default, tuple | list) and isinstance(value, tuple | list):
        return tuple(value) if isinstance(default, tuple) else list(value)
    if type(default) is float and type(value) is int:
        return float(value)
    if type(default) is int and type(value) is float:
        return int(value) if value.is_integer() else value
    if default is None or type(value) is type(default):
        return value
    raise TypeError(f"parameter {name!r} must be like its default, {default!r}; got {value!r}")


def no_such(name: object, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(str(name), list(known), n=1)
    remedy = f"did you mean {close[0]!r}?" if close else f"it has {sorted(known)}"
    return f"has no parameter {name!r}; {remedy}"


def describe(path: Path) -> Description:
    """Raises ValueError, with the line, for a file that cannot be a behaviour."""
    try:
        source = path.read_bytes()
        tree = ast.parse(source)
        tokens = list(tokenize.tokenize(io.BytesIO(source).readline))
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror}") from None
    except SyntaxError as error:
        raise ValueError(f"line {error.lineno}: {error.msg}") from None
    except (tokenize.TokenError, RecursionError, MemoryError):
        raise ValueError("it is not Python that can be read") from None
    comments = {each.start[0]: each for each in tokens if each.type == tokenize.COMMENT}
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    lines = {name: _ancestry(node, classes, ()) for name, node in classes.items()}
    bases = {id(each) for line in lines.values() for each in line[:-1]}
    leaves = [line for line in lines.values() if id(line[-1]) not in bases and "Behaviour" in line]
    if len(leaves) != 1:
        return Description([], False)
    found: dict[str, Parameter] = {}
    for node in leaves[0]:
        if isinstance(node, ast.ClassDef):
            for statement in node.body:
                found |= {each.name: each for each in _declared(statement, comments)}
    is_complete = all(isinstance(each, ast.ClassDef) or each == "Behaviour" for each in leaves[0])
    return Description(list(found.values()), is_complete)


def _ancestry(
    node: ast.ClassDef, classes: dict[str, ast.ClassDef], below: tuple[str, ...]
) -> list[ast.ClassDef | str]:
    """Its bases, the furthest first, and then itself. One that is not in the file is its name."""
    line: list[ast.ClassDef | str] = []
    for base in reversed(node.bases):
        name = ast.unparse(base)
        if name in classes and name not in (*below, node.name) and len(below) < 16:
            line += [
                e for e in _ancestry(classes[name], classes, (*below, node.name)) if e not in line
            ]
        else:
            line.append(name.rpartition(".")[2])
    return [*line, node]


def _declared(statement: ast.stmt, comments: dict[int, tokenize.TokenInfo]) -> list[Parameter]:
    annotation, assigned = "", []
    if isinstance(statement, ast.AnnAssign):
        annotation = ast.unparse(statement.annotation)
        if statement.value is not None or names_a_body(annotation):
            assigned = [(statement.target, statement.value)]
    elif isinstance(statement, ast.Assign):
        assigned = [
            each for target in statement.targets for each in _paired(target, statement.value)
        ]
    return [
        Parameter(target.id, *_typed(annotation, value), _help(statement, comments))
        for target, value in assigned
        if isinstance(target, ast.Name) and target.id[0] != "_" and target.id not in _RESERVED
    ]


def _paired(target: ast.expr, value: ast.expr | None) -> list[tuple[Any, Any]]:
    if not isinstance(target, ast.Tuple):
        return [(target, value)]
    if isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts):
        return list(zip(target.elts, value.elts, strict=True))
    return [(each, None) for each in target.elts]


def _typed(annotation: str, value: ast.expr | None) -> tuple[str, Any]:
    try:
        default = None if value is None else ast.literal_eval(value)
    except (ValueError, TypeError, RecursionError, MemoryError):
        default = None
    if not isinstance(default, bool | int | float | str | tuple | list | dict):
        default = None
    if names_a_body(annotation):
        return "body", None
    is_pair = (
        isinstance(default, tuple) and [type(n) in (int, float) for n in default] == [True] * 2
    )
    by_default = "pair" if is_pair else _TYPES.get(type(default).__name__, "any")
    return _TYPES.get(annotation, by_default), default


def _help(statement: ast.stmt, comments: dict[int, tokenize.TokenInfo]) -> str:
    found, line = [], statement.lineno - 1
    if statement.end_lineno in comments:
        found = [comments[statement.end_lineno]]
    else:
        while line in comments and comments[line].line.lstrip().startswith("#"):
            found.insert(0, comments[line])
            line -= 1
    return " ".join(each.string.lstrip("#:").strip() for each in found)
