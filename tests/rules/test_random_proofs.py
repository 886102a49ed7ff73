"""No proof may be false: random kernels are run for every thread of every small launch, by a C++ compiler."""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict, namedtuple

import pytest
import random_kernels

SEEDS = os.environ.get("PROOF_SEEDS", "1").split()
COUNT = 60
Run = namedtuple("Run", "grid block n m out_length in_length strays parts races")
LIMITS = {"INT_MAX": 2**31 - 1, "UINT_MAX": 2**32 - 1, "INT64_MAX": 2**63 - 1, "UINT64_MAX": 2**64 - 1}


@pytest.fixture(scope="module", params=SEEDS)
def sample(request, tmp_path_factory):
    if not shutil.which("c++"):
        pytest.skip("there is no C++ compiler")
    folder = tmp_path_factory.mktemp("kernels")
    kernels = random_kernels.kernels_from(int(request.param), COUNT)
    (folder / "oracle.cpp").write_text(random_kernels.oracle(kernels))
    subprocess.run(["c++", "-std=c++17", "-O1", "-fwrapv", "-w", "-o", folder / "oracle", folder / "oracle.cpp"], check=True)
    runs = defaultdict(list)
    for line in subprocess.check_output([folder / "oracle"], text=True).splitlines():
        number, *fields = map(int, line.split())
        runs[number].append(Run(*fields))
    return folder, kernels, runs


def proofs(cudalint, path, text):
    path.write_text(text)
    command = [cudalint, "--cuda-path", "none", "--thorough", "--format", "json", path]
    [file] = json.loads(subprocess.run(command, capture_output=True).stdout)["files"]
    assert file["status"] == "complete" and len(file["kernels"]) == COUNT
    return file["kernels"]


def value_of(formula, run):
    formula = formula.replace("/", "//").replace("&&", "and").replace("Dim.", "_")
    while (simpler := re.sub(r"\(([^()?]*(?:\([^()]*\)[^()?]*)*) \? (.*?) : ", r"((\2) if (\1) else ", formula, count=1)) != formula:
        formula = simpler
    names = {"grid_x": run.grid, "block_x": run.block, "n": run.n, "m": run.m, **LIMITS}
    return eval(formula, {**names, "grid_y": 1, "grid_z": 1, "block_y": 1, "block_z": 1})


def lengths_under(assumes, run):
    """How many ints the contract asks for in each buffer, or None if the run is outside it."""
    lengths = {"out": 0, "in": 0}
    for phrase in assumes:
        if extent := re.fullmatch(r"at least (.*) (int|byte)s? in '(\w+)'", phrase):
            ints = value_of(extent[1], run) // (4 if extent[2] == "byte" else 1)
            lengths[extent[3]] = max(lengths[extent[3]], ints)
        elif re.search(" [<>=]= ", phrase) and not value_of(phrase, run):
            return None
    return lengths


def faults(run, lengths):
    overruns = run.strays or run.out_length > lengths["out"] or run.in_length > lengths["in"]
    return {name for name, occurs in [("bounds", overruns), ("barriers", run.parts), ("races", run.races)] if occurs}


def has_contract(kernel):
    return any(" == " in phrase for phrase in kernel["assumes"])


def test_a_proof_holds_for_every_launch_that_meets_its_contract(cudalint, sample):
    folder, kernels, runs = sample
    tested = 0
    for number, proof in enumerate(proofs(cudalint, folder / "library.cu", random_kernels.library(kernels))):
        met = [(run, lengths) for run in runs[number] if (lengths := lengths_under(proof["assumes"], run))]
        for run, lengths in met:
            assert not faults(run, lengths) & set(proof["proved"]), (kernels[number].text, proof, run)
        tested += "races" in proof["proved"] and bool(met)
    assert tested >= COUNT // 5


def test_a_proof_with_no_contract_holds_for_every_launch_of_the_program(cudalint, sample):
    folder, kernels, runs = sample
    proved = wrong = 0
    for number, proof in enumerate(proofs(cudalint, folder / "program.cu", random_kernels.program(kernels))):
        kernel, found = kernels[number], set()
        for run in runs[number]:
            if run.n and (run.grid, run.block, run.m) == (value_of(kernel.grid, run), kernel.block, kernel.m):
                found |= faults(run, dict.fromkeys(["out", "in"], value_of(kernel.length, run)))
        assert "fault in cudalint" not in proof.get("unproved", {}).get("message", ""), (kernel, proof)
        if not has_contract(proof):
            assert not found & set(proof["proved"]), (kernel, proof)
            proved += "races" in proof["proved"]
        wrong += bool(found)
    assert proved >= COUNT // 5 and wrong >= COUNT // 5
