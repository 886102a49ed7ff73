"""Renaming identifiers or changing the layout of a file leaves its findings the same, on the same tokens."""

import bisect
import itertools
import random
import re

import pytest
from batch_lint import TESTDATA, lint_texts

SAMPLE = 24
# White space is safe wherever there already is some, and around these separators.
SEPARATORS = set("(){}[],;")
TOKEN = re.compile(r"""^\#(?:\\\n|[^\n])*\n|//[^\n]*|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\w+|\s|.""", re.MULTILINE)
DECLARED = re.compile(r"\b(?:void|bool|char|short|int|unsigned|float|double|size_t|dim3|auto|cuda\w+_t) [*&]*(\w+)")
# The language or a library looks these up by name, or they are the rest of a type.
FIXED = {"main", "operator", "allocate", "deallocate", "begin", "end", "char", "short", "int", "long", "const"}


def rename(tokens, rng):
    """Renames the variables and functions declared with a plain type, but none that may be a library's member."""
    code = "".join(token for token in tokens if not token.startswith("//"))
    in_directives = re.findall(r"\w+", "".join(token for token in tokens if token.startswith("#")))
    members = re.findall(r"(?:\.|->|::)(\w+)", code)
    names = sorted(set(DECLARED.findall(code)) - FIXED - {*in_directives, *members})
    names = [name for name in names if not name.startswith("__")]
    fresh = dict(zip(names, (f"q{number}" for number in rng.sample(range(100_000), len(names)))))
    return [fresh.get(token, token) for token in tokens]


def reformat(tokens, rng):
    def respace(token):
        gap = rng.choice([" ", " ", "\t", "\n", "\r\n    ", " /* note */ "])
        if token.startswith("#"):
            return f"\n{token}"
        if token.isspace() or token.startswith("//"):
            return gap
        return token + gap if token in SEPARATORS and rng.random() < 0.3 else token

    return [respace(token) for token in tokens]


def by_token(findings, tokens):
    """The findings, with the number of the token that each points at in place of its line and column."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", "".join(tokens)))]
    token_ends = list(itertools.accumulate(map(len, tokens)))
    offsets = [line_starts[finding["line"] - 1] + finding["column"] - 1 for finding in findings]
    return sorted((f["rule"], f["severity"], bisect.bisect(token_ends, at)) for f, at in zip(findings, offsets))


def stands_alone(path):
    """Needs no header beside it, and none that only the CUDA toolkit or another project has."""
    return not re.search(r'#include ("|<(thrust/|cub/|cuda/|cooperative_groups|torch/))', path.read_text())


@pytest.mark.parametrize("respell", [rename, reformat])
def test_findings_stay_on_the_same_tokens(cudalint, tmp_path, respell):
    rng = random.Random(respell.__name__)
    paths = rng.sample([path for path in sorted(TESTDATA.glob("*/*.cu")) if stands_alone(path)], SAMPLE)
    names = [f"{path.parent.name}-{path.name}" for path in paths]
    tokens = {}
    for name, path in zip(names, paths):
        tokens[name] = TOKEN.findall(path.read_text())
        tokens[f"new-{name}"] = respell(tokens[name], rng)

    results = lint_texts(cudalint, tmp_path, {name: "".join(text) for name, text in tokens.items()})

    before = {name: by_token(results[name].findings, tokens[name]) for name in names}
    after = {name: by_token(results[f"new-{name}"].findings, tokens[f"new-{name}"]) for name in names}
    assert any(before.values()), "the sample must hold some findings"
    assert after == before
