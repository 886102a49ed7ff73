"""Every verdict, with stand-ins for nvcc, compute-sanitizer and the programs that they build and run."""

import os
import signal
import time

import pytest
from samples import SAMPLES
from staged import KERNELS, Stage, write_script

# The "executable" is a script: whatever the test put in PROBE, FLAGGED, CONTROL or their KERNEL_ and MENDED_ twins.
NVCC = r"""
[ "$1" = --version ] && { echo "Cuda compilation tools, release 12.9, V12.9.1"; exit; }
echo "$*" >> "${0%/*}/calls"
role=FLAGGED
case "$*" in *-DCUDALINT_CONTROL*) role=CONTROL;; probe.cu*) role=PROBE;; esac
case "$1" in *-harness.cu) role=KERNEL_$role;; *-harness-fix.cu) role=MENDED_$role;; esac
[ "$role" = "$REJECTS" ] && { echo "$1(3): error: $REJECTION"; exit 2; }
{ echo '#!/bin/sh'; printenv "$role"; } > "$3"
chmod +x "$3"
"""
SANITIZER = r"""
for executable; do :; done
case "$executable" in *.flagged) printf '%b' "$REPORT";; esac
exec "$executable"
"""
CLEAN = "echo 'clean: all is well'"
SYMPTOM = "echo 'symptom: it broke'; exit 1"
USUAL = {"PROBE": r"printf 'gpu: Mock GPU\narch: 86\n'", "FLAGGED": SYMPTOM, "CONTROL": CLEAN,
         "KERNEL_FLAGGED": CLEAN, "KERNEL_CONTROL": CLEAN}
STENCIL_LINE = next(number for number, line in enumerate(KERNELS.read_text().splitlines(), 1) if "@stencil" in line)


def report(line):
    return ("========= Invalid __global__ read of size 4 bytes\\n"
            f"=========     at stencil+0x70 in kernels.cu:{line}\\n=========\\n")


class Mocked(Stage):
    def __init__(self, folder):
        super().__init__(folder)
        self.tools = folder / "tools"
        write_script(self.tools / "nvcc", NVCC)
        write_script(self.tools / "compute-sanitizer", SANITIZER)

    def start(self, findings, *options, **environment):
        return super().start(findings, "--nvcc", self.tools / "nvcc", *options,
                             **{**USUAL, "PATH": "/bin:/usr/bin", **environment})

    def sample(self, rule="dynamic-shared-missing", name=None):
        sample = next(sample for sample in SAMPLES if sample.rule == rule and name in (None, sample.name))
        return [self.finding(rule, sample.witness, sample.label)]

    def confirm(self, *sample, options=(), **environment):
        return self.confirmations(self.sample(*sample), *options, **environment)[0]


@pytest.fixture
def stage(tmp_path):
    return Mocked(tmp_path)


def test_confirmed(stage):
    confirmation = stage.confirm()
    assert {key: confirmation[key] for key in ("verdict", "ran", "gpu", "cuda", "evidence")} == {
        "verdict": "confirmed", "ran": "pattern", "gpu": "Mock GPU", "cuda": "12.9", "evidence": "it broke"}
    assert confirmation["control"] == {"outcome": "clean", "evidence": "all is well"}
    assert (stage.tools / "calls").read_text().count("-arch=sm_86") == 2
    assert not list(stage.temporary.iterdir())


def test_text_says_what_ran(stage):
    result = stage.run(stage.sample())
    assert result.returncode == 1
    assert "[dynamic-shared-missing]" in result.stdout
    assert "confirmation: confirmed, on Mock GPU with CUDA 12.9\n  flagged: it broke\n" in result.stdout
    assert "doesn't show that your program reaches it" in result.stdout


def test_no_findings_need_no_tools(stage):
    assert stage.run([]).returncode == 0
    assert not (stage.tools / "calls").exists()


def test_not_reproduced(stage):
    assert stage.confirm(FLAGGED=CLEAN)["verdict"] == "not-reproduced"


@pytest.mark.parametrize("behaviour, evidence", [
    ({"CONTROL": SYMPTOM}, "the control was not clean: it broke"),
    ({"FLAGGED": "echo 'failed: cudaMalloc: out of memory'; exit 2"}, "out of memory"),
    ({"FLAGGED": "kill -KILL $$"}, "status 137"),
    ({"FLAGGED": "exit 1"}, "status 1"),
    ({"FLAGGED": "echo 'symptom: it broke'"}, "status 0"),
    ({"REJECTS": "FLAGGED", "REJECTION": "a typo"}, "a typo"),
    ({"REJECTS": "CONTROL", "REJECTION": "a typo"}, "a typo"),
])
def test_inconclusive(stage, behaviour, evidence):
    confirmation = stage.confirm(**behaviour)
    assert confirmation["verdict"] == "inconclusive"
    assert evidence in confirmation["evidence"]


def sleeper(stage):
    return f"sleep 60 & echo $! > '{stage.folder}/pid.new'; mv '{stage.folder}/pid.new' '{stage.folder}/pid'; wait"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def sleeper_has_ended(stage):
    try:
        with open(f"/proc/{(stage.folder / 'pid').read_text().strip()}/stat") as status:
            return status.read().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_time_limit_ends_the_whole_process_group(stage):
    confirmation = stage.confirm(options=["--run-timeout", "1"], FLAGGED=sleeper(stage))
    assert (confirmation["verdict"], confirmation["flagged"]["outcome"]) == ("inconclusive", "timed-out")
    wait_until(lambda: sleeper_has_ended(stage))


def test_interrupt_leaves_nothing_behind(stage):
    process = stage.start(stage.sample(), FLAGGED=sleeper(stage))
    wait_until((stage.folder / "pid").exists)
    process.terminate()
    process.communicate(timeout=30)
    assert process.returncode == -signal.SIGTERM
    assert not list(stage.temporary.iterdir())
    wait_until(lambda: sleeper_has_ended(stage))


@pytest.mark.parametrize("missing", ["no NVIDIA driver is installed", "no GPU was found"])
def test_without_a_gpu_only_compile_time_findings_are_confirmed(stage, missing):
    findings = stage.sample() + stage.sample("host-variable-in-device-launch")
    run_time, compile_time = stage.confirmations(
        findings, PROBE=f"echo 'missing: {missing}'", REJECTS="FLAGGED", REJECTION='"host_fanOut" is undefined')
    assert (run_time["verdict"], run_time["evidence"], run_time["gpu"]) == ("unavailable", missing, None)
    assert (compile_time["verdict"], compile_time["flagged"]["tool"]) == ("confirmed", "nvcc")


def test_another_compile_error_confirms_nothing(stage):
    confirmation = stage.confirm("host-variable-in-device-launch", REJECTS="FLAGGED", REJECTION="a typo")
    assert confirmation["verdict"] == "inconclusive"


def test_without_nvcc(stage):
    os.remove(stage.tools / "nvcc")
    result = stage.run(stage.sample())
    assert result.returncode == 1
    assert "[dynamic-shared-missing]" in result.stdout
    assert "confirmation: unavailable: nvcc was not found" in result.stdout


def test_sanitizer_sees_what_a_plain_run_misses(stage):
    confirmation = stage.confirm("out-of-bounds", FLAGGED=CLEAN, REPORT=report(9))
    assert (confirmation["verdict"], confirmation["flagged"]["tool"]) == ("confirmed", "memcheck")
    assert confirmation["control"]["tool"] == "memcheck"
    assert stage.confirm("out-of-bounds", FLAGGED=CLEAN)["verdict"] == "not-reproduced"


def test_a_plain_run_refutes_nothing_that_needs_the_sanitizer(stage):
    refused = stage.confirm("out-of-bounds", FLAGGED=CLEAN, REPORT="========= Error: Device not supported.\\n")
    assert refused["verdict"] == "unavailable"
    assert "Device not supported" in refused["evidence"]
    os.remove(stage.tools / "compute-sanitizer")
    assert stage.confirm("out-of-bounds", FLAGGED=CLEAN)["verdict"] == "unavailable"
    assert stage.confirm("out-of-bounds")["verdict"] == "confirmed"


def test_the_users_kernel_decides(stage):
    confirmed = stage.confirm("out-of-bounds", "stencil", REPORT=report(STENCIL_LINE))
    assert (confirmed["verdict"], confirmed["ran"]) == ("confirmed", "kernel")
    assert f"kernels.cu:{STENCIL_LINE}" in confirmed["evidence"]
    clean = stage.confirm("out-of-bounds", "stencil")
    assert (clean["verdict"], clean["ran"]) == ("not-reproduced", "kernel")


@pytest.mark.parametrize("sample, behaviour, reason", [
    (("out-of-bounds", "global"), {}, "arguments are not all known"),
    (("out-of-bounds", "stencil"), {"REJECTS": "KERNEL_FLAGGED", "REJECTION": "no torch.h"}, "no torch.h"),
    (("out-of-bounds", "stencil"), {"REPORT": report(STENCIL_LINE * 10)}, "a fault on other lines"),
    (("shared-uninitialized", "count_up"), {}, "not-reproduced: all is well"),
])
def test_falls_back_to_the_pattern_and_says_why(stage, sample, behaviour, reason):
    confirmation = stage.confirm(*sample, **behaviour)
    assert (confirmation["verdict"], confirmation["ran"]) == ("confirmed", "pattern")
    assert reason in confirmation["fallback"]


def test_wrong_time_limit(stage):
    result = stage.run(stage.sample(), "--run-timeout", "0")
    assert result.returncode == 2
    assert "--run-timeout" in result.stderr
