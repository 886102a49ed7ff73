"""A race that depends on data names data with which it happens."""

import pytest
from batch_lint import lint_texts

PROGRAM = """#include <cstdio>
struct Edge { int from, to; };
__global__ void k(const %s *in, int *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  %s
}
void run(FILE *file, int *out) {
  %s *in;
  cudaMallocManaged(&in, 256 * sizeof *in);
  fread(in, sizeof *in, 256, file);
  k<<<2, 128>>>(in, out);
}
"""


def race_in(cudalint, tmp_path, element, body):
    (finding,) = lint_texts(cudalint, tmp_path, {"race.cu": PROGRAM % (element, body, element)})["race.cu"].findings
    assert finding["rule"] == "global-race"
    return finding


def element_of(finding, parameter, index):
    (fill,) = [fill for fill in finding["witness"]["data"] if fill["parameter"] == parameter]
    assert index < fill["count"]
    return fill["first"] + index * fill["step"]


def threads_of(finding):
    accesses = finding["witness"]["first"], finding["witness"]["second"]
    return [128 * access["block"][0] + access["thread"][0] for access in accesses]


@pytest.mark.parametrize("element, index", [("int", "in[i]"), ("Edge", "in[i].to")])
def test_scatter_names_the_elements_that_are_equal(cudalint, tmp_path, element, index):
    finding = race_in(cudalint, tmp_path, element, f"if (i >= 5) out[{index}]++;")

    assert threads_of(finding) == [5, 6]
    assert finding["message"].endswith("when in[5] and in[6] are equal")
    assert finding["witness"]["second"]["offset"] == 4 * element_of(finding, "in", 5) == 4 * element_of(finding, "in", 6)


@pytest.mark.parametrize(
    "guard, passes",
    [
        ("in[i] > 5000 && in[i] > *out", lambda value, old: value > max(5000, old)),
        ("in[i] < -7 && in[i] < *out", lambda value, old: value < min(-7, old)),
        ("in[i] % 8 == 3 && in[i] < *out", lambda value, old: value % 8 == 3 and value < old),
    ],
)
def test_both_threads_pass_the_guard_with_the_data(cudalint, tmp_path, guard, passes):
    finding = race_in(cudalint, tmp_path, "int", f"if ({guard}) *out = in[i];")

    values = [element_of(finding, "in", thread) for thread in threads_of(finding)]
    assert values[0] != values[1]
    assert all(passes(value, element_of(finding, "out", 0)) for value in values)
    assert "when 'in' is {" in finding["message"]
