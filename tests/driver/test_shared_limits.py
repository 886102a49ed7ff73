"""The shared memory that each target architecture allows."""

import shutil

import pytest

# Prints the most that the toolkit's occupancy calculator lets one multiprocessor have.
CALCULATOR = """#include <cuda_occupancy.h>
#include <cstdio>
#include <cstdlib>
int main(int count, char **words) {
  for (int i = 1; i < count; i++) {
    cudaOccDeviceProp device;
    device.computeMajor = atoi(words[i]) / 10;
    device.computeMinor = atoi(words[i]) % 10;
    size_t most = 0;
    for (size_t next = 1; cudaOccAlignUpShmemSizeVoltaPlus(&next, &device) == CUDA_OCC_SUCCESS; next++) most = next;
    printf("%zu\\n", most);
  }
}
"""


def findings(project, sizes, *targets):
    project.write("a.cu", "__global__ void k() {}\n" + "".join(
        f"void run{size}() {{ cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, {size}); "
        f"k<<<1, 1, {size}>>>(); }}\n" for size in sizes))
    flags = [f"-gencode=arch=compute_{target},code=sm_{target}" for target in targets]
    return project.report("a.cu", "--", *flags)["findings"]


def test_a_launch_that_some_targets_refuse_gets_a_note_that_names_them(project):
    some, every = findings(project, [64 * 1024, 120 * 1024, 228 * 1024], 90, 75, 88)
    assert (some["severity"], some["line"], some["witness"]["architectures"]) == ("note", 3, [75, 88])
    assert "sm_75" in some["message"] and "sm_88" in some["message"] and "sm_90" not in some["message"]
    assert (every["severity"], every["line"]) == ("error", 4)


@pytest.mark.parametrize("flags, severity", [
    ("-gencode=arch=compute_86,code=sm_86", "error"),
    ("-arch=compute_86 -code=sm_86", "error"),
    ("-arch=sm_120", "error"),
    ("-gencode=arch=compute_86,code=[sm_86,compute_86]", "note"),
    ("-gencode=code=compute_86,arch=compute_86", "note"),
    ("-arch=sm_86", "note"),
])
def test_embedded_ptx_runs_on_newer_gpus(project, flags, severity):
    findings(project, [120 * 1024])
    assert [found["severity"] for found in project.report("a.cu", "--", *flags.split())["findings"]] == [severity]


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
def test_the_limits_are_those_of_the_toolkit(project):
    targets = [name.removeprefix("sm_") for name in project.call("nvcc", "--list-gpu-code").stdout.split()]
    targets = [target for target in targets if int(target) >= 70]
    project.write("calculator.cpp", CALCULATOR)
    project.call("nvcc", "calculator.cpp", "-o", "calculator")
    sizes = project.call("./calculator", *targets).stdout.split()
    assert len(sizes) == len(targets) > 0
    for target, size in zip(targets, sizes):
        most = int(size) - (1024 if int(target) >= 80 else 0)  # The driver keeps this for each block.
        assert [finding["line"] for finding in findings(project, [most, most + 1], target)] == [3], target
