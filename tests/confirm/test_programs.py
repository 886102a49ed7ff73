"""The generated programs as text, and under the real nvcc."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import SAMPLES
from staged import Stage

RULES = re.findall(r'^RULE\(\w+, "([\w-]+)"', (Path(__file__).parents[2] / "rules/rules.def").read_text(), re.M)
ODD_TEXT = 'a"b\\\n#error PLANTED */ ${tools} $(PLANTED) %s é\\'
needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="nvcc is not installed")


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)


def findings_of(stage, samples):
    return [stage.finding(sample.rule, sample.witness, sample.label) for sample in samples]


def code_of(path):
    return "\n".join(line for line in path.read_text().splitlines() if not line.startswith("//"))


def replaced(value, kind, replacement):
    if isinstance(value, dict):
        return {key: replaced(field, kind, replacement) for key, field in value.items()}
    if isinstance(value, list):
        return [replaced(item, kind, replacement) for item in value]
    return replacement if type(value) is kind else value


def make(folder, *targets):
    result = subprocess.run(["make", "-k", f"-j{os.cpu_count()}", "ARCH=sm_80", *targets], cwd=folder, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout


def test_every_rule_has_a_sample():
    assert {sample.rule for sample in SAMPLES} == set(RULES)


def test_different_witnesses_give_different_code(stage):
    samples = [sample for sample in SAMPLES if not sample.label]
    folder, names = stage.emit(findings_of(stage, samples))
    programs = [code_of(folder / f"{name}.cu") for name in names]
    assert len(set(programs)) == len(samples)
    assert not any("${" in program for program in programs)
    assert max(program.count("\n") for program in programs) < 130


@pytest.mark.parametrize("number", [-2**63, -1, 0, 2**31, 2**63 - 1])
def test_extreme_numbers_give_small_buffers(stage, number):
    folder, _ = stage.emit([stage.finding(sample.rule, replaced(sample.witness, int, number)) for sample in SAMPLES])
    sizes = [int(size) for path in folder.glob("*.cu")
             for size in re.findall(r"\bk(?:Size|Bytes|Heap|FirstBytes|SecondBytes) = (-?\d+)", path.read_text())]
    assert sizes and 0 <= min(sizes) and max(sizes) <= 128 << 20


def test_the_users_text_stays_in_comments(tmp_path):
    stage = Stage(tmp_path, source_name='odd "$(PLANTED)\\\n.cu')
    findings = [stage.finding(sample.rule, witness, message=ODD_TEXT) for sample in SAMPLES
                for witness in (sample.witness, {ODD_TEXT: 1, **replaced(sample.witness, str, ODD_TEXT)})]
    folder, _ = stage.emit(findings)
    assert not list(folder.glob("*-harness.cu"))
    for path in folder.iterdir():
        assert not re.search(r"\bPLANTED", code_of(path)), path
        assert not re.search(r"^//.*\\$", path.read_text(), re.M), path


def test_a_kernel_name_that_is_more_than_a_name_gets_no_harness(stage):
    sample = next(sample for sample in SAMPLES if sample.label)
    launch = {**sample.witness["launch"], "kernel": "k); planted("}
    folder, _ = stage.emit([stage.finding(sample.rule, {**sample.witness, "launch": launch})])
    assert not list(folder.glob("*-harness.cu"))


def test_a_large_launch_is_cut_down_unless_the_sizes_matter(stage):
    race = next(sample for sample in SAMPLES if sample.name == "a launch too large to run whole")
    folder, names = stage.emit([stage.finding(rule, race.witness) for rule in ("shared-race", "out-of-bounds")])
    harness = code_of(folder / f"{names[0]}-harness.cu")
    assert "kGrid(2, 1, 1)" in harness and "{65536," in harness and f"{{{64 << 20}," in harness
    assert not (folder / f"{names[1]}-harness.cu").exists()


def test_emit_replaces_only_its_own_makefile(stage):
    findings = findings_of(stage, SAMPLES[:1])
    stage.emit(findings)
    folder, _ = stage.emit(findings)
    (folder / "Makefile").write_text("mine:\n")
    result = stage.run(findings, "--emit", folder)
    assert result.returncode == 2
    assert "was not written by cudalint" in result.stderr
    assert (folder / "Makefile").read_text() == "mine:\n"


@needs_nvcc
def test_the_makefile_builds_each_rules_program(stage):
    samples = [next(sample for sample in SAMPLES if sample.rule == rule) for rule in RULES]
    folder, names = stage.emit(findings_of(stage, samples))
    make(folder, *(f"{name}.control" for name in names))


@needs_nvcc
def test_programs_from_every_sample_and_from_empty_witnesses_compile(stage):
    """The variants differ in a constant, so compiling the control checks both."""
    patterns = findings_of(stage, [sample for sample in SAMPLES if not sample.label])
    folder, _ = stage.emit(patterns + [stage.finding(rule, {}) for rule in RULES])
    result = subprocess.run(["nvcc", "-w", "-rdc=true", "-DCUDALINT_CONTROL", "-ptx", *sorted(folder.glob("*.cu"))],
                            cwd=folder, text=True, capture_output=True)
    assert result.returncode == 0, result.stderr


@needs_nvcc
def test_each_kind_of_harness_compiles_with_the_users_flags(tmp_path):
    stage = Stage(tmp_path, source_name="my kernels.cu")
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers" / "needed.h").write_text("static_assert(NEEDED == 3);\n")
    stage.source.write_text(stage.source.read_text() + '#include "needed.h"\n')
    samples = {(sample.rule, sample.witness.get("problem")): sample for sample in SAMPLES if sample.ran == "kernel"}.values()
    folder, names = stage.emit(findings_of(stage, samples), "--", "-Imy headers", "-DNEEDED=3")
    make(folder, *(f"{name}-harness.flagged" for name in names))


@needs_nvcc
def test_nvcc_confirms_compile_time_findings(stage):
    samples = [sample for sample in SAMPLES if sample.rule.startswith("host-variable")]
    for sample, confirmation in zip(samples, stage.confirmations(findings_of(stage, samples))):
        assert confirmation["verdict"] in sample.verdicts, (sample.name, confirmation)
