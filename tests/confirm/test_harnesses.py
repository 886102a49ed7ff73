"""From the real analysis to a harness: what the witness carries, the copies with probes, and the fix as the control."""

import json
import shutil
import subprocess

import pytest
from faults import FAULTS, KERNELS, MENDABLE, findings_by_kernel
from test_verdicts import CLEAN, NVCC, SYMPTOM, USUAL


@pytest.fixture(scope="module")
def findings():
    return findings_by_kernel(FAULTS)


def emit(project, *arguments):
    project.call(project.executable, "confirm", "--cuda-path", "none", "--nvcc", "/nonexistent", "--emit", "out",
                 *arguments, status=1)
    return {path.name: path.read_text(errors="replace") for path in (project / "out").iterdir()}


def buffer_of(launch, pointer):
    return next(buffer for buffer in launch["buffers"] if buffer["buffer"] == pointer["buffer"])


def test_each_fault_is_found(findings):
    assert sorted(findings) == sorted(KERNELS)


def test_a_struct_has_its_members(findings):
    launch = findings["struct_argument"]["witness"]["launch"]
    scale, cells, count = launch["arguments"][0]["contents"]
    assert (scale["at"], scale["values"], cells["at"], count["at"], count["values"]) == (0, [0.5], 8, 16, [100])
    assert buffer_of(launch, cells).items() >= {"bytes": 400, "element_kind": "real", "element_bytes": 4}.items()


def test_a_variable_has_what_the_host_put_there(findings):
    [variable] = [buffer for buffer in findings["symbol"]["witness"]["launch"]["buffers"] if "variable" in buffer]
    assert (variable["variable"], variable["contents"][0]["values"]) == ("settings::last", [40])


def test_a_table_of_pointers_leads_to_its_buffers(findings):
    witness = findings["pointer_table"]["witness"]
    rows = buffer_of(witness["launch"], witness["launch"]["arguments"][0])["contents"]
    assert [buffer_of(witness["launch"], row)["bytes"] for row in rows] == [256, 128]
    assert witness["buffer"] == rows[1]["buffer"]


def test_a_probe_in_a_header_is_reached_through_copies_of_its_includers(project):
    header = "\ufeff#pragma once\r\n#include \"size.h\"\r\n__global__ void k(int *d) { __shared__ int s[N]; s[threadIdx.x] = 1; }"
    project.write("include/k.cuh", header)
    project.write("include/size.h", "#define N 32\n")
    project.write("all.h", "#include <k.cuh>\n")
    project.write("a.cu", '#include "all.h"\nvoid run(int *d) { k<<<1, 64>>>(d); }\n')
    files = emit(project, "a.cu", "--", "-Iinclude")
    name = "01-out-of-bounds-harness"
    assert "(s[threadIdx.x])) = 1;" in files[f"{name}.1.cuh"] and "\ufeff" not in files[f"{name}.1.cuh"]
    assert f'#include "{project / "include/size.h"}"' in files[f"{name}.1.cuh"]
    for includer, included in (("2.cuh", "1.cuh"), ("3.cuh", "2.cuh"), ("cu", "3.cuh")):
        assert f'#include "{name}.{included}"' in files[f"{name}.{includer}"]
    assert (project / "include/k.cuh").read_bytes() == header.encode()


def test_only_the_control_is_mended_and_its_lines_stay(project):
    project.write("a.cu", MENDABLE["barrier"])
    control, flagged = emit(project, "a.cu")["01-shared-race-harness-fix.1.cuh"].split("#else\n")
    assert (control.count("__syncthreads"), flagged.count("__syncthreads")) == (2, 1)
    assert "// use\n    __syncthreads();\n#line 6\n\n  }" in control
    assert (project / "a.cu").read_text() == MENDABLE["barrier"]


def test_a_fix_that_fails_its_trial_is_no_control(project):
    project.write("a.cu", """__global__ void k(int *d) {
  __shared__ int s[64];
  s[threadIdx.x] = d[threadIdx.x];
  d[threadIdx.x] = s[63 - threadIdx.x];
  d[threadIdx.x] += s[threadIdx.x ^ 32]++;
}
void run(int *d) { k<<<1, 64>>>(d); }
""")
    findings = project.report("a.cu")["findings"]
    assert findings[0]["fix"]
    assert "01-shared-race-harness-fix.cu" not in emit(project, "a.cu")


@pytest.mark.parametrize("mended, is_fix, programs", [(CLEAN, True, 2), (SYMPTOM, None, 4)])
def test_another_control_is_tried_if_the_mended_kernel_fails(project, mended, is_fix, programs):
    project.write("a.cu", MENDABLE["cast"])
    nvcc = project.script("tools/nvcc", NVCC)
    environment = {**USUAL, "KERNEL_FLAGGED": SYMPTOM, "MENDED_FLAGGED": SYMPTOM, "MENDED_CONTROL": mended}
    result = project.call(project.executable, "confirm", "--cuda-path", "none", "--nvcc", nvcc, "--format", "json",
                          "a.cu", status=1, env=environment)
    confirmation = json.loads(result.stdout)["findings"][0]["confirmation"]
    assert (confirmation["verdict"], confirmation["ran"], confirmation.get("control_is_fix")) == ("confirmed", "kernel", is_fix)
    assert (project / "tools/calls").read_text().count("-arch=") == programs


@pytest.mark.skipif(not shutil.which("nvcc"), reason="nvcc is not installed")
def test_each_kind_of_probe_compiles(project, findings):
    shutil.copy(FAULTS, project / "a.cu")
    harnesses = {text.rpartition("call_of(")[2].split(",")[0]: name
                 for name, text in emit(project, "a.cu").items() if name.endswith("-harness.cu")}
    assert len(harnesses) == len(KERNELS)
    kinds = ("struct_argument", "shared_array", "dynamic_size", "dynamic_alias", "atomic_race", "overflow", "heap_loop")
    result = subprocess.run(["nvcc", "-w", "-rdc=true", "-std=c++17", "-ptx", *(harnesses[kind] for kind in kinds)],
                            cwd=project / "out", text=True, capture_output=True)
    assert result.returncode == 0, result.stderr
