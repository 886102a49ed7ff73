"""Moving a function of a test program into a second file leaves the findings the same.

Both halves are copies of the program with some definitions made declarations, so every line keeps its number.
MOVES_PER_PROGRAM=all in the environment moves every function of every program, one at a time.
"""

import os
import random
import re
from dataclasses import dataclass

from batch_lint import TESTDATA, lint

SAMPLED_PROGRAMS = 40
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'|^[ \t]*#(?:\\\n|[^\n])*', re.S | re.M)
IN_BOTH_HALVES = re.compile(r"\b(template|inline|__forceinline__|constexpr|typedef|using|extern|static_assert)\b")


@dataclass
class Item:
    """A declaration outside any function or class. `head` is its code up to its first brace."""

    start: int
    end: int
    head: str

    @property
    def is_function(self):
        return "(" in self.head and "=" not in self.head.split("(")[0] and not IN_BOTH_HALVES.search(self.head)


def items_of(text):
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), text)
    depth, start = 0, None
    for at, character in enumerate(code):
        if start is None and not character.isspace():
            start = at
        depth += (character == "{") - (character == "}")
        ends_body = character == "}" and not code[at + 1:].lstrip().startswith((";", ",", "{"))
        if depth == 0 and (character == ";" or ends_body):
            yield Item(start, at + 1, code[start:at + 1].split("{")[0]), ends_body
            start = None


def can_be_split(text):
    """Not where a second file would mean something else, or where a definition has no plain declaration."""
    heads = [item.head for item, _ in items_of(text)]
    return not any(re.search(r"\bnamespace\s*\w*\s*$|\bauto\b|__shared__|\(\s*\*|\"", head) for head in heads) and \
        not re.search(r'^extern "C" \{|^#\s*(if|else)', text, re.M)


def without_static(text):
    return re.sub(r"^((?:__\w+__ )*)static (?!const )", r"\1       ", text, flags=re.M)


def as_declaration(item, is_body):
    if is_body:
        return "" if re.search(r"\w::~?\w+\s*\(", item.head.split("(")[0] + "(") else item.head.rstrip() + ";"
    return "extern " + re.sub(r"\s*=[^,;]*", "", item.head).rstrip("; ") + ";"


def is_variable(item):
    declarator = item.head.split("=")[0]
    return not (IN_BOTH_HALVES.search(declarator) or re.search(r"\(|^(struct|class|enum|union|static|const|namespace)\b", declarator))


def half(text, keeps_function, keeps_variables):
    for item, is_body in reversed(list(items_of(text))):
        if (item.is_function and not keeps_function(item)) if is_body else (is_variable(item) and not keeps_variables):
            declaration = as_declaration(item, is_body)
            padding = "\n" * (text.count("\n", item.start, item.end) - declaration.count("\n"))
            text = text[:item.start] + declaration + padding + text[item.end:]
    return text


def moves():
    moves_all = os.environ.get("MOVES_PER_PROGRAM") == "all"
    generator = random.Random(1)
    programs = [path for path in sorted(TESTDATA.glob("programs/*.cu")) if can_be_split(path.read_text())]
    for path in programs if moves_all else generator.sample(programs, SAMPLED_PROGRAMS):
        text = without_static(path.read_text())
        functions = [item for item, is_body in items_of(text) if is_body and item.is_function]
        if len(functions) > 1:
            yield path.stem, text, functions if moves_all else [generator.choice(functions)]


def test_a_function_in_a_second_file_gives_the_same_findings(cudalint, tmp_path):
    pairs = {}
    for name, text, functions in moves():
        whole = tmp_path / name / "whole.cu"
        whole.parent.mkdir()
        whole.write_text(text)
        for moved in functions:
            folder = tmp_path / f"{name}-line-{text.count(chr(10), 0, moved.start) + 1}"
            folder.mkdir()
            (folder / "rest.cu").write_text(half(text, lambda item: item != moved, keeps_variables=True))
            (folder / "moved.cu").write_text(half(text, lambda item: item == moved, keeps_variables=False))
            pairs[folder] = whole

    differences, compared = {}, 0
    for folder, whole in pairs.items():
        before, after = (lint(cudalint, [path], "--cuda-path", "none")[path] for path in (whole, folder))
        if before.status != "complete":  # It needs the toolkit's own headers.
            continue
        compared += 1
        outcomes = [(result.status, sorted({(found["rule"], found["line"], found["severity"]) for found in result.findings}))
                    for result in (before, after)]
        if outcomes[0] != outcomes[1]:
            differences[folder.name] = outcomes
    assert not differences
    assert compared >= SAMPLED_PROGRAMS // 2
