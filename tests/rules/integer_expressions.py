"""Random integer expressions that mean the same in C and C++ and have no undefined behaviour.

Values are tracked only to steer clear of undefined behaviour; a C compiler says what is right.
"""

import operator
import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    signed: bool

    def wrap(self, value: int) -> int:
        if self.bits == 1:
            return int(value != 0)
        low = -(1 << (self.bits - 1)) if self.signed else 0
        return (value - low) % (1 << self.bits) + low


@dataclass
class Expression:
    text: str
    type: Type
    value: int


WIDTHS = {"char": 8, "short": 16, "int": 32, "long": 64, "long long": 64}
INT = Type("signed int", 32, True)
TYPES = [Type("bool", 1, False)] + [
    Type(f"{sign} {name}", bits, sign == "signed") for name, bits in WIDTHS.items() for sign in ("signed", "unsigned")
]


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda a, b: a - quotient(a, b) * b,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}
UNARY = {"-": operator.neg, "~": operator.invert, "+": operator.pos}


def promoted(type: Type) -> Type:
    return INT if type.bits < INT.bits else type


def common(a: Type, b: Type) -> Type:
    return max(promoted(a), promoted(b), key=lambda type: (type.bits, not type.signed))


def result(text: str, type: Type, exact: int) -> Expression | None:
    """None on signed overflow."""
    return None if type.signed and type.wrap(exact) != exact else Expression(text, type, type.wrap(exact))


def binary(rng: random.Random, a: Expression, b: Expression) -> Expression | None:
    symbol, type = rng.choice([*ARITHMETIC, *ARITHMETIC, *TESTS]), common(a.type, b.type)
    text, left, right = f"({a.text} {symbol} {b.text})", type.wrap(a.value), type.wrap(b.value)
    if symbol in TESTS:
        return Expression(text, INT, int(TESTS[symbol](left, right)))
    if symbol in "/%" and (right == 0 or not result(text, type, quotient(left, right))):
        return None
    return result(text, type, ARITHMETIC[symbol](left, right))


def shift(rng: random.Random, a: Expression, b: Expression) -> Expression | None:
    type = promoted(a.type)
    count, count_text = b.value & (type.bits - 1), f"({b.text} & {type.bits - 1})"
    if a.value < 0 or rng.random() < 0.5:
        return result(f"({a.text} >> {count_text})", type, a.value >> count)
    return result(f"({a.text} << {count_text})", type, a.value << count)


def unary(rng: random.Random, a: Expression, _: Expression) -> Expression | None:
    symbol = rng.choice([*UNARY, "!"])
    if symbol == "!":
        return Expression(f"(!{a.text})", INT, int(not a.value))
    return result(f"({symbol}{a.text})", promoted(a.type), UNARY[symbol](a.value))


def cast(rng: random.Random, a: Expression, _: Expression) -> Expression:
    type = rng.choice(TYPES)
    return Expression(f"(({type.name}){a.text})", type, type.wrap(a.value))


def conditional(_: random.Random, a: Expression, b: Expression) -> Expression:
    type = common(a.type, b.type)
    return Expression(f"({b.text} & 1 ? {a.text} : {b.text})", type, type.wrap(a.value if b.value & 1 else b.value))


def expression(rng: random.Random, variables: list[Expression], depth: int) -> Expression:
    if depth == 0:
        return rng.choice(variables)
    while True:
        a, b = expression(rng, variables, depth - 1), expression(rng, variables, rng.randrange(depth))
        if combined := rng.choice([binary, binary, binary, shift, unary, cast, conditional])(rng, a, b):
            return combined


def statements(rng: random.Random) -> str:
    """Declares some variables, which keeps the compiler from folding anything, and then the 64-bit `value`."""
    variables, lines = [], []
    for name in "abcd":
        type = rng.choice(TYPES)
        edge = (1 << rng.choice([0, 7, 8, 15, 16, 31, 32, 63])) - rng.randrange(3)
        value = type.wrap(rng.choice([edge, rng.randint(-20, 20), rng.getrandbits(64)]))
        variables.append(Expression(name, type, value))
        lines.append(f"{type.name} {name} = ({type.name}){value % (1 << 64):#x}ull;")
    # Tests and shifts collapse many expressions to 0 or 1, which would hide a wrong operand.
    candidates = [expression(rng, variables, 3) for _ in range(3)]
    chosen = next((candidate for candidate in candidates if candidate.value not in (0, 1)), candidates[0])
    lines.append(f"unsigned long long value = {chosen.text};")
    return " ".join(lines)
