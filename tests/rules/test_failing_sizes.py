"""Holes in an output and overflows name run-time sizes at which they really happen."""

import json
import os
import subprocess
from pathlib import Path

import pytest

TESTDATA = Path(os.environ["CUDALINT_TESTDATA"])


def witness_of(cudalint, name):
    run = subprocess.run([cudalint, "--format", "json", TESTDATA / name], capture_output=True, text=True)
    (finding,) = json.loads(run.stdout)["findings"]
    assert (finding["rule"], finding["severity"]) == (Path(name).parent.name, "warning")
    return finding["witness"]


@pytest.mark.parametrize("name, covered", [("floored-run-time", 256), ("capped-with-min", 1024 * 256),
                                           ("capped-with-if", 65535 * 256)])
def test_a_hole_has_the_smallest_size_that_fails(cudalint, name, covered):
    witness = witness_of(cudalint, f"incomplete-coverage/{name}.cu")
    assert witness["assumed"] == {"n": covered + 1}
    assert witness["offset"] == 4 * covered


@pytest.mark.parametrize("name", ["wide-buffer-narrow-offset", "wide-index-narrowed-in-callee"])
def test_an_overflow_lies_in_a_buffer_that_a_gpu_can_hold(cudalint, name):
    witness = witness_of(cudalint, f"index-overflow/{name}.cu")
    elements = witness["assumed"]["rows"] * witness["assumed"]["cols"]
    assert 2**31 <= witness["left"] * witness["right"] < elements <= 80e9 / 4
