"""The ways in which Python puts a string together from constants. Each gives None if a part is unknown."""
from __future__ import annotations

import re
from typing import Callable, Optional

from literals import Char, Origin, Text
from values import LONGEST_TEXT, Value, is_list, is_number, is_whole_list

Field = Callable[["re.Match[str]"], Value]
SHORT_SPECIFICATION = re.compile(r"\D*\d{0,2}(\.\d{1,2})?\D*")


def rendered(value: Value, place: Char, specification: str = "") -> Optional[Text]:
    """`value` as a field of a template shows it. A number is put at `place`."""
    if isinstance(value, Text):
        return value.frozen() if specification in ("", "s") else None
    if not is_number(value) or not SHORT_SPECIFICATION.fullmatch(specification):
        return None
    try:
        return spelled(format(value, specification), place)
    except (ValueError, OverflowError):
        return None


def spelled(string: str, place: Char) -> Text:
    return Text([place._replace(char=char, origin=Origin.STAND_IN) for char in string])


def substituted(template: Text, pattern: str, field: Field) -> Optional[Text]:
    """Replaces each match by what `field` gives: a value, or a str that is to stand there."""
    chars, result, at = template.frozen().chars, [], 0
    for match in re.finditer(pattern, template.string):
        place = chars[match.start()]._replace(end=max(chars[match.start()].end, chars[match.end() - 1].end))
        value = field(match)
        text = (spelled(value, place) if isinstance(value, str)
                else rendered(value, place, match.groupdict().get("specification") or ""))
        if text is None or len(result) > LONGEST_TEXT:
            return None
        result += chars[at:match.start()] + text.chars
        at = match.end()
    return Text(result + chars[at:])


def with_percent(template: Text, values: Value) -> Optional[Text]:
    positional = iter(values if is_list(values) else (values,))

    def field(match: re.Match[str]) -> Value:
        if match[0] == "%%":
            return "%"
        value = values.get(match[1]) if isinstance(values, dict) else next(positional, None)
        if isinstance(value, Text):
            return value if match[2] == "s" else None
        try:
            return f"%{match[2]}" % value if is_number(value) else None
        except (TypeError, ValueError, OverflowError):
            return None

    return substituted(template, r"(?s)%(?:\((\w+)\))?([-+ #0]*\d{0,2}(?:\.\d{1,2})?.)", field)


def with_braces(template: Text, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> Optional[Text]:
    positional = iter(arguments)
    named = {**{str(index): value for index, value in enumerate(arguments)}, **keywords}

    def field(match: re.Match[str]) -> Value:
        if match[1] is None:
            return match[0][0]
        return named.get(match[1]) if match[1] else next(positional, None)

    return substituted(template, r"\{\{|\}\}|\{([^{}:]*)(?::(?P<specification>[^}]*))?\}", field)


def with_dollars(template: Text, named: dict[str, Value]) -> Optional[Text]:
    return substituted(template, r"\$\$|\$(\w+)|\$\{(\w+)\}",
                       lambda match: "$" if match[0] == "$$" else named.get(match[1] or match[2]))


def joined(separator: Text, parts: Value) -> Optional[Text]:
    if not is_whole_list(parts) or not all(isinstance(part, Text) for part in parts):
        return None
    chars = [char for part in parts for char in separator.frozen().chars + part.chars]
    return Text(chars[len(separator.chars):]) if len(chars) <= LONGEST_TEXT else None


def method(text: Text, name: str, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> Value:
    if name == "format" and is_whole_list(arguments):
        return with_braces(text, arguments, keywords)
    if name in ("substitute", "safe_substitute"):  # A string.Template is held as its text.
        mapping = arguments[0] if arguments and isinstance(arguments[0], dict) else {}
        return with_dollars(text, {**mapping, **keywords})
    if name == "join" and len(arguments) == 1:
        return joined(text, arguments[0])
    if name == "replace" and len(arguments) == 2 and isinstance(arguments[0], Text) and arguments[0].chars:
        return substituted(text, re.escape(arguments[0].string), lambda _: arguments[1])
    if name in ("strip", "lstrip", "rstrip") and not arguments:
        start = 0 if name == "rstrip" else len(text.string) - len(text.string.lstrip())
        return Text(text.chars[start:len(text.string if name == "lstrip" else text.string.rstrip())])
    if name == "split" and not arguments:
        return tuple(Text(text.chars[slice(*word.span())]) for word in re.finditer(r"\S+", text.string))
    return None
