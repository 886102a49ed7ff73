"""A call's arguments, and what the functions of Python's own library make of them."""
from __future__ import annotations

import ast
import math
from typing import NamedTuple

import strings
from literals import File, Text
from values import (Ratio, Spread, Unknown, Value, binary, computed, divided_up, formula, is_list, is_number, is_size,
                    is_whole_list)

ROUNDINGS = {"int": int, "math.ceil": math.ceil, "numpy.ceil": math.ceil, "cupy.ceil": math.ceil,
             "math.floor": math.floor, "numpy.floor": math.floor}


class Call(NamedTuple):
    node: ast.Call
    arguments: tuple[Value, ...]
    keywords: dict[str, Value]
    has_unknown_keywords: bool

    def argument(self, position: int | None, name: str, default: Value = None) -> Value:
        if name in self.keywords:
            return self.keywords[name]
        if position is not None and not is_whole_list(self.arguments[:position + 1]):
            return Unknown()
        if position is not None and position < len(self.arguments):
            return self.arguments[position]
        return Unknown() if self.has_unknown_keywords else default


def call_builtin(name: str, call: Call, file: File) -> Value:
    """None for a function that is not modelled."""
    first = call.argument(0, "", Unknown())
    if name in ROUNDINGS:
        return rounded(first, name)
    if name in ("min", "max") and len(call.arguments) == 2 and not call.keywords:
        if all(map(is_number, call.arguments)):
            return (min if name == "min" else max)(call.arguments)
        return formula(f"({{}} {'<' if name == 'min' else '>'} {{}} ? {{}} : {{}})", *call.arguments * 2)
    if name == "len":
        return len(first) if is_whole_list(first) else None
    if name == "str":
        return strings.rendered(first, file.placed(" ", call.node).chars[0])
    if name in ("textwrap.dedent", "inspect.cleandoc", "string.Template") and isinstance(first, Text):
        return first  # Indentation means nothing to C++.
    if name in ("tuple", "list", "sorted") and is_list(first):
        return first if name != "sorted" else first + (Spread(),)
    return call.keywords if name == "dict" and not call.arguments and not call.has_unknown_keywords else None


def rounded(value: Value, name: str) -> Value:
    if is_number(value):
        return computed(ast.Add, ROUNDINGS[name](value), 0) if math.isfinite(value) else None
    if isinstance(value, Ratio):
        return divided_up(*value) if name.endswith("ceil") else binary(ast.FloorDiv, *value)
    return value if is_size(value) else None
