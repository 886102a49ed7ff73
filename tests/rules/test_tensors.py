"""PyTorch extensions: how functions are exported, what a binding's checks bound, and how shapes are worded."""

import json
import re
import subprocess

import pytest

HEADERS = """
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
"""
LAUNCHER = """
__global__ void scale(float *x, int64_t width) {
  for (int64_t i = threadIdx.x; i < width; i += blockDim.x) x[blockIdx.y * width + i] *= 2;
}
void launch_scale(torch::Tensor x) {
  scale<<<dim3(1, x.size(0)), 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), x.size(1));
}
"""
BINDING = """
void launch_scale(torch::Tensor x);
void scale_(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2);
  if (x.size(0) == 0) return;
  CHECKS
  const c10::cuda::CUDAGuard guard(x.device());
  launch_scale(x);
}
"""
SCHEMA = 'TORCH_LIBRARY(ops, m) { m.def("scale_(Tensor(a!) x) -> ()"); }\n'
EXPORTS = {
    "pybind11": 'PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("scale_", &scale_); }',
    "def": 'TORCH_LIBRARY(ops, m) { m.def("scale_", scale_); }',
    "impl": SCHEMA + 'TORCH_LIBRARY_IMPL(ops, CUDA, m) { m.impl("scale_", &scale_); }',
    "torch-fn": SCHEMA + 'TORCH_LIBRARY_FRAGMENT(ops, m) { m.impl("scale_", torch::kCUDA, TORCH_FN(scale_)); }',
}


@pytest.fixture
def report_on(cudalint, tmp_path):
    def run(**sources):
        for name, text in sources.items():
            (tmp_path / name.replace("_", ".")).write_text(HEADERS + text)
        # Under ASan, the stand-in for PyTorch nearly fills a small file's share of the default limit.
        command = [cudalint, "--format", "json", "--memory-limit", "8192", tmp_path]
        report = json.loads(subprocess.run(command, capture_output=True, text=True).stdout)
        assert {file["status"] for file in report["files"]} == {"complete"}
        return report

    return run


def warnings_of(report):
    return {found["rule"]: found["message"] for found in report["findings"] if found["severity"] != "note"}


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_what_a_binding_lets_through_reaches_the_other_file(report_on, export):
    report = report_on(scale_cu=LAUNCHER, binding_cpp=BINDING.replace("CHECKS", "") + export)
    found = warnings_of(report)

    assert found.keys() == {"launch-config"}
    assert "torch-noncontiguous" in {note["rule"] for note in report["findings"]}
    assert "for x of shape [65536, " in found["launch-config"]


def test_the_checks_of_a_binding_hold_in_the_other_file(report_on):
    binding = BINDING.replace("CHECKS", "TORCH_CHECK(x.is_contiguous() && x.size(0) <= 65535);")

    assert report_on(scale_cu=LAUNCHER, binding_cpp=binding + EXPORTS["impl"])["findings"] == []


ROWS = """
template <int BITS> __global__ void clear(float *x, int width) {
  if (threadIdx.x < width) x[(int64_t)blockIdx.y * width + threadIdx.x] = 0;
}
static int bits_for(int value) {
  int bits = 0;
  while ((1 << bits) < value) ++bits;
  return bits;
}
#define CASE(BITS) \\
  case BITS: clear<BITS><<<dim3(1, x.size(0)), 1 << BITS>>>(x.data_ptr<float>(), x.size(1)); break;
void clear_(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 2);
  switch (bits_for(x.size(1))) {
    CASE(6)
    CASE(7)
    CASE(8)
  }
}
"""


def test_one_grid_gives_one_finding_with_a_shape_that_leads_there(report_on):
    report = report_on(rows_cu=ROWS)

    [message] = [found["message"] for found in report["findings"] if "blocks in y" in found["message"]]
    assert 32 < int(re.search(r"for x of shape \[65536, (\d+)\]$", message)[1]) <= 256


def test_an_exported_function_need_not_ask_for_the_device_to_be_misaligned(report_on):
    source = """
__global__ void clear(float *x, int64_t width) { *(float4 *)(x + blockIdx.x * width) = make_float4(0, 0, 0, 0); }
void clear_(torch::Tensor x) { clear<<<x.size(0), 1>>>(x.data_ptr<float>(), x.size(1)); }
"""
    export = 'TORCH_LIBRARY(ops, m) { m.def("clear_", clear_); }'

    assert "misaligned-access" not in warnings_of(report_on(clear_cu=source))
    assert "misaligned-access" in warnings_of(report_on(clear_cu=source + export))


def test_a_block_that_a_switch_decides_is_known(report_on):
    report = report_on(
        sum_cu="""
template <int THREADS> __global__ void pad(float *x) {
  if (threadIdx.x >= THREADS) x[0] = 0;
}
void pad_(torch::Tensor x) {
  const int threads = x.size(1) / 4;
  switch (threads) {
  case 64: pad<64><<<1, threads>>>(x.data_ptr<float>()); break;
  case 128: pad<128><<<1, threads>>>(x.data_ptr<float>()); break;
  }
}
"""
    )

    assert [kernel["status"] for kernel in report["files"][0]["kernels"]] == ["checked"]


def test_a_tensor_keeps_its_name_inside_a_dispatch(report_on):
    report = report_on(
        fill_cu="""
template <class T> __global__ void fill(T *x) { x[threadIdx.x] = 1; }
void fill_(torch::Tensor &out) {
  AT_DISPATCH_FLOATING_TYPES(out.scalar_type(), "fill", [&] { fill<<<1, 32>>>(out.data_ptr<scalar_t>()); });
}
"""
    )

    assert "uses tensor 'out' on" in warnings_of(report)["torch-default-stream"]


def test_a_tensor_that_a_lambda_captures_keeps_its_name(project):
    project.write("ext.cu", HEADERS + """
__global__ void clear(float *data) { data[threadIdx.x] = 0; }
torch::Tensor make(torch::Tensor x) {
  auto sums = torch::empty({4}, x.options());
  [&] { clear<<<1, 64, 0, at::cuda::getCurrentCUDAStream()>>>(sums.data_ptr<float>()); }();
  return sums;
}
""")
    messages = [finding["message"] for finding in project.report("ext.cu")["findings"] if finding["severity"] == "error"]
    assert messages == ["thread 4 writes sums[4], past its 16 bytes"]
