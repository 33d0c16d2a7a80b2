"""Where the expressions of a script begin and end, in tokens."""

from rectphys._godot_files.gdscript import Code

#: These bind more tightly than `in` does.
_OPERATORS = {"+", "%", "-", "*", "/", "<", ">", "==", "!=", "<=", ">=", "^", "~", "is", "await"}


def operand_before(code: Code, last: int) -> range:
    """The value that ends at `last`, with its calls, indexes and members, as in `a.b(c)[d]`."""
    at = last
    while at > 0:
        if code.text_at(at) in (")", "]", "}"):
            at = min(code.partners.get(at, at), at)
            if _is_suffix(code, at):
                at -= 1
                continue
        if code.text_at(at - 1) != ".":
            break
        at -= 2
    is_unique_name = code.text_at(at - 1) == "%" and not code.tokens[at - 2].is_operand
    return range(max(at - is_unique_name, 0), last + 1)


def operand_after(code: Code, first: int) -> range:
    """The same, of the value that begins at `first`."""
    at = first + (code.text_at(first) == "%")
    at = max(code.after_brackets(at), at + 1)
    while code.text_at(at) == "." or _is_suffix(code, at):
        at = at + 2 if code.text_at(at) == "." else max(code.after_brackets(at), at + 1)
    return range(first, min(at, len(code.tokens)))


def end_of_statement(code: Code, index: int) -> int:
    """The token after it. A `;` ends one too, and so does a line's end in a lambda."""
    while code.text_at(index) not in ("", "\n", ";", ",", ")", "]", "}"):
        index = max(code.after_brackets(index), index + 1)
        last = code.tokens[index - 1]
        is_continued = code.text_at(index) in ("", ".", "and", "or", "as", *_OPERATORS)
        if last.is_operand and not is_continued:
            between = code.text[last.end : code.tokens[index].start]
            if "\n" in between.replace("\\\n", ""):
                break
    return index


def arguments(code: Code, opening: int) -> list[range]:
    """Those in the brackets that open at a token."""
    found: list[range] = []
    start = at = opening + 1
    end = code.partners.get(opening, 0) if code.text_at(opening) == "(" else 0
    while at <= end:
        if (at == end or code.text_at(at) == ",") and at > start:
            found.append(range(start, at))
            start = at + 1
        at = max(code.after_brackets(at), at + 1)
    return found


def sides_of_in(code: Code, index: int) -> tuple[range, range] | None:
    """Those of an `in` or `not in`, if the left may be a text and the right an object."""
    last = index - 1 - (code.text_at(index - 1) == "not")
    if last < 0 or index + 1 >= len(code.tokens) or not code.tokens[last].is_operand:
        return None
    start = operand_before(code, last).start
    while code.text_at(start - 1) in ("+", "%") and code.tokens[start - 2].is_operand:
        start = operand_before(code, start - 2).start
    is_loop = code.text_at(start - (3 if code.text_at(start - 1) == ":" else 1)) == "for"
    right = operand_after(code, index + 1)
    if is_loop or _is_operator(code, start - 1, -1) or _is_operator(code, right.stop, 1):
        return None
    return (
        None if code.text_at(index + 1) in _OPERATORS - {"%"} else (range(start, last + 1), right)
    )


def text_in(code: Code, expression: range) -> str | None:
    """What it holds, if it is just a string, a StringName or a NodePath."""
    token = code.tokens[expression.start]
    is_text = len(expression) == 1 and token.kind == "string" and not token.text.startswith("$")
    return token.content if is_text else None


def _is_suffix(code: Code, at: int) -> bool:
    """Whether a bracket opens a call or an index. In a lambda, it may open the next line."""
    if at < 1 or code.text_at(at) not in ("(", "["):
        return False
    before = code.tokens[at - 1]
    return before.is_operand and "\n" not in code.text[before.end : code.tokens[at].start]


def _is_operator(code: Code, at: int, outward: int) -> bool:
    """`&&` and `||` are two tokens each, and bind loosely."""
    text = code.text_at(at)
    return text in _OPERATORS or (text in ("&", "|") and code.text_at(at + outward) != text)
