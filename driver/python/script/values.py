"""What is known of a Python value without running anything, and the arithmetic on it.

A value is a number, None, a Text, a tuple (for a list too), a dict with string keys, or one of the classes here.
"""
from __future__ import annotations

import ast
import operator
from typing import NamedTuple

from literals import Text

Value = object
LONGEST_TEXT = 1 << 22
LONGEST_FORMULA = 400


class Unknown:
    """It is equal only to itself, and so is each of its attributes and items."""

    def __init__(self, name: str = "", owner: Unknown | None = None) -> None:
        self.name = name
        self.root: Unknown = owner.root if owner else self
        self.parts: dict[object, Unknown] = {}
        self.is_tested = False  # By some condition, which may rule out values that would be tried.

    def part(self, key: object) -> Unknown:
        if key not in self.parts:
            is_extent = key in ("shape", "size", "numel", "len", "nbytes") or isinstance(key, int)
            self.parts[key] = Unknown(f"{self.name}_{key}", self if is_extent else None)
        return self.parts[key]


class Spread(Unknown):
    """Any number of unknown items of a list."""


class Imported(NamedTuple):
    path: str  # Dotted. A builtin has its bare name.


class Formula(NamedTuple):
    """An integer that follows from unknown ones."""

    pattern: str  # C++, with {} for each operand.
    operands: tuple[Value, ...]

    def length(self) -> int:
        return len(self.pattern) + sum(each.length() for each in self.operands if isinstance(each, Formula))


class Ratio(NamedTuple):
    """A true division, which is of use only once it is rounded."""

    dividend: Value
    divisor: Value


class Negated(NamedTuple):
    """Kept apart since C++ divides negative numbers differently, and -(-n // b) rounds up."""

    operand: Value


def is_list(value: Value) -> bool:
    return type(value) is tuple


def is_whole_list(value: Value) -> bool:
    return is_list(value) and not any(isinstance(item, Spread) for item in value)


def is_number(value: Value) -> bool:
    return isinstance(value, (int, float))


def is_size(value: Value) -> bool:
    return isinstance(value, (Unknown, Formula)) or (isinstance(value, int) and abs(value) < 1 << 63)


def unknowns_in(value: Value) -> list[Unknown]:
    if isinstance(value, tuple):
        return [unknown for item in value for unknown in unknowns_in(item)]
    return [value] if isinstance(value, Unknown) else []


def formula(pattern: str, *operands: Value) -> Value:
    result = Formula(pattern, operands)
    return result if all(map(is_size, operands)) and result.length() <= LONGEST_FORMULA else Unknown()


def divided_up(dividend: Value, divisor: Value) -> Value:
    return formula("(({} + {} - 1) / {})", dividend, divisor, divisor)


def negated(value: Value) -> Value:
    if is_number(value):
        return -value
    return value.operand if isinstance(value, Negated) else Negated(value)


OPERATORS = {
    ast.Add: (operator.add, "+"), ast.Sub: (operator.sub, "-"), ast.Mult: (operator.mul, "*"),
    ast.FloorDiv: (operator.floordiv, "/"), ast.Mod: (operator.mod, "%"), ast.Div: (operator.truediv, None),
    ast.LShift: (operator.lshift, "<<"), ast.RShift: (operator.rshift, ">>"), ast.Pow: (operator.pow, None),
    ast.BitAnd: (operator.and_, "&"), ast.BitOr: (operator.or_, "|"), ast.BitXor: (operator.xor, "^"),
}


def computed(operation: type, left: float, right: float) -> Value:
    if operation in (ast.Pow, ast.LShift) and abs(right) > 64:
        return Unknown()
    try:
        result = OPERATORS[operation][0](left, right)
    except (ArithmeticError, TypeError, ValueError):
        return Unknown()
    return result if is_number(result) and abs(result) < 1 << 64 else Unknown()


def binary(operation: type, left: Value, right: Value) -> Value:
    if operation not in OPERATORS:
        return Unknown()
    if is_number(left) and is_number(right):
        return computed(operation, left, right)
    if operation is ast.Add and isinstance(left, Text) and isinstance(right, Text):
        return left + right if len(left.chars) + len(right.chars) <= LONGEST_TEXT else Unknown()
    if operation is ast.Add and (is_list(left) or is_list(right)):
        return (items_of(left) + items_of(right)) if len(items_of(left)) < 1000 else Unknown()
    if operation is ast.Div:
        return Ratio(left, right)
    if operation is ast.FloorDiv and isinstance(left, Negated):
        return Negated(divided_up(left.operand, right))
    sign = OPERATORS[operation][1]
    is_negative = any(is_number(operand) and operand < 0 for operand in (left, right))
    return formula(f"({{}} {sign} {{}})", left, right) if sign and not is_negative else Unknown()


def items_of(value: Value) -> tuple[Value, ...]:
    return value if is_list(value) else (Spread(),)


def merged(one: Value, other: Value) -> Value:
    """What holds of a name after either of two branches."""
    if one is other or (type(one) is type(other) and one == other):
        return one
    if is_list(one) and is_list(other):
        common = 0
        while common < min(len(one), len(other)) and one[common] == other[common]:
            common += 1
        strings = {item.string for item in other[common:] if isinstance(item, Text)}
        return (*one[:common], Spread(), *(item for item in one[common:] if getattr(item, "string", None) in strings))
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: merged(one[key], other[key]) for key in one if key in other}
    for module, fallback in ((one, other), (other, one)):
        if isinstance(module, Imported) and fallback is None:
            return module
    return Unknown()
