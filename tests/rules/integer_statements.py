"""Random statements that mean the same in C and C++, always end, and have no undefined behaviour.

Each step mixes a number into `value`, so that it tells which steps ran, and in which order.
"""

import itertools
import random
from dataclasses import dataclass, replace

MACROS = "#define LOOP(first, test, last) for (first; test; last)\n#define NOTHING\n"
PROLOGUE = "unsigned long long value = 1; unsigned a = {}, b = {}, c = {}; bool flag = false;"


@dataclass(frozen=True)
class Place:
    depth: int
    may_break: bool = False
    may_continue: bool = False
    labels: tuple[str, ...] = ()

    def inner(self, **changes):
        return replace(self, depth=self.depth - 1, **changes)


class Writer:
    def __init__(self, rng: random.Random):
        self.rng = rng
        self.numbers = itertools.count()

    def pick(self, *choices):
        return self.rng.choice(choices)

    def effect(self) -> str:
        name, number = self.pick(*"abc"), self.rng.randrange(1, 9)
        mix = f"value = value * 31 + {name} + {number}"
        return self.pick(mix, mix, f"{name}++", f"++{name}", f"{name} += {number}", "flag = !flag")

    def test(self, depth: int = 2) -> str:
        if depth == 0 or self.rng.random() < 0.3:
            name = self.pick(*"abc")
            return self.pick(f"({name} & 1)", f"({name}++ % 3 == 0)", "(value % 5 < 2)", "flag", "true", "false")
        left, right = self.test(depth - 1), self.test(depth - 1)
        return self.pick(
            f"({left} && {right})",
            f"({left} || {right})",
            f"!{left}",
            f"({self.effect()}, {right})",
            f"({left} ? {right} : {self.test(0)})",
            f"({left} ?: {right})",
            f"({{ {self.effect()}; {right}; }})",
        )

    def simple(self, _: Place) -> str:
        return self.pick(f"{self.effect()};", f"value += {self.test()};", f"flag = {self.test()};")

    def jump(self, place: Place) -> str:
        jumps = ["break"] * place.may_break + ["continue"] * place.may_continue
        jumps += [f"goto {label}" for label in place.labels]
        return f"if ({self.test(1)}) {self.pick(*jumps)};" if jumps else self.simple(place)

    def block(self, place: Place) -> str:
        return "{ " + " ".join(self.statement(place) for _ in range(self.rng.randint(1, 3))) + " }"

    def branch(self, place: Place) -> str:
        yes = self.pick(self.block, self.simple)(place.inner())
        return f"if ({self.test()}) {yes}" + self.pick("", f" else {self.statement(place.inner())}")

    def loop(self, place: Place) -> str:
        counter, rounds = f"i{next(self.numbers)}", self.rng.randrange(4)
        body = self.block(place.inner(may_break=True, may_continue=True))
        body = f"{{ if ({counter}++ >= {rounds}) break; {body} }}"
        first, last = (self.pick("", "NOTHING", self.effect(), f"flag = {self.test(0)}") for _ in range(2))
        test = self.pick("", "NOTHING", f"{counter} < 2", self.test(1))
        loop = self.pick(
            f"for ({first}; {test}; {last}) {body}",
            f"LOOP({first}, ({self.test(1)}), {last}) {body}",
            f"LOOP({first}, , {last}) {body}",
            f"while ({self.test(1)}) {body}",
            f"do {body} while ({self.test(1)});",
        )
        return f"{{ unsigned {counter} = 0; {loop} }}"

    def switch(self, place: Place) -> str:
        labels = self.rng.sample(["case 0", "case 1", "case 2 ... 4", "default"], self.rng.randint(1, 4))
        inner = place.inner(may_break=True)
        cases = " ".join(f"{label}: {self.statement(inner)} {self.pick('', 'break;')}" for label in labels)
        return f"switch ({self.pick(*'abc')}++ % 6) {{ {cases} }}"

    def labelled(self, place: Place) -> str:
        label = f"after{next(self.numbers)}"
        return f"{{ {self.block(place.inner(labels=(*place.labels, label)))} {label}: {self.effect()}; }}"

    def statement(self, place: Place) -> str:
        nested = [self.branch, self.loop, self.loop, self.switch, self.labelled] if place.depth > 0 else []
        return self.pick(self.simple, self.jump, *nested)(place)


def control_flow(rng: random.Random) -> str:
    """Declares and computes the 64-bit `value`."""
    prologue = PROLOGUE.format(*(rng.randrange(20) for _ in range(3)))
    return f"{prologue} {Writer(rng).block(Place(depth=3))} value = ((value * 31 + a) * 31 + b) * 31 + c + flag;"
