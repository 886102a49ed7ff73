"""The stand-in for PyTorch's headers, and that the real ones give the same findings."""

import importlib.util
import os
from pathlib import Path

import pytest
from worker import TOOLKIT, found, needs_toolkit, parse, precompiled, with_each_toolkit
from workspace import MISSING, ROOT

EXTENSION = Path(__file__).with_name("extension.cu")
INSTALLED = importlib.util.find_spec("torch")
TORCH = os.environ.get("CUDALINT_TORCH") or (INSTALLED and INSTALLED.submodule_search_locations[0])
needs_torch = pytest.mark.skipif(TORCH in (None, "none"), reason="no PyTorch is installed, and CUDALINT_TORCH names none")


@with_each_toolkit
def test_an_extension_is_complete_and_an_edit_reuses_the_precompiled_stand_in(project, toolkit):
    project.write("a.cu", EXTENSION.read_text())
    report = parse(project, "a.cu", toolkit=toolkit)
    assert (report["status"], report["reason"]) == ("complete", "")
    assert {rule for _, rule in found(report)} >= {MISSING, "launch-config"}
    project.write("a.cu", EXTENSION.read_text().replace("64, 0, stream", "64, 256, stream"))
    report = parse(project, "a.cu", toolkit=toolkit)
    assert precompiled(report) == (2, 0) and MISSING not in {rule for _, rule in found(report)}


@pytest.mark.parametrize("code, remedy", [
    ("torch::nn::Linear layer;", "the stand-in for PyTorch lacks it"),
    ("#include <ATen/ops/cumsum.h>\n#include <c10/cuda/impl/CUDATest.h>\nauto stream = at::cuda::getCurrentCUDAStream();", ""),
    ("#include <ATen/native/cuda/Loops.cuh>\nvoid f() { gpu_kernel(1); }", "the stand-in for PyTorch lacks it"),
    ("#include <ATen/NumericUtils.h>\nbool f(at::Half h, at::Tensor t) { return at::_isnan(at::exp(h)) && at::exp(t).defined(); }", ""),
    ("""#include <ATen/Dispatch_v2.h>
        template <class T, int N> __global__ void k(T *) {}
        void f(at::Tensor t) {
          AT_DISPATCH_V2(t.scalar_type(), "f", AT_WRAP([&] { k<scalar_t, 1><<<1, 1>>>(t.data_ptr<scalar_t>()); }),
                         AT_EXPAND(AT_ALL_TYPES_AND_COMPLEX), AT_EXPAND(AT_FLOAT8_TYPES), at::kHalf, at::kBFloat16);
        }""", ""),
    ('#include <torch/torch.h>\nvoid f(at::Tensor t) { at::elu_(t, 1); }\nPYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("f", &f); }', ""),
    ("""#include <ATen/cuda/CUDABlas.h>
        #include <THC/THC.h>
        #include <pybind11/numpy.h>
        at::Tensor f(at::Tensor t, py::array_t<float> a) {
          static auto op = c10::Dispatcher::singleton().findSchemaOrThrow("a::abs", "").typed<at::Tensor(at::Tensor)>();
          float *p = (float *)THCudaMalloc(at::globalContext().lazyInitCUDA(), a.request().size);
          at::cuda::blas::gemm<float>('n', 'n', 1, 1, 1, 1, p, 1, a.data(), 1, 0, p, 1);
          return op.call(at::autocast::cached_cast(at::kFloat, at::zeros({2}, torch::CUDA(at::kFloat)).to("cuda")));
        }""", ""),
    ("PyObject *one() { return PyLong_FromLong(1); }", "install Python's headers"),
    ('PyMODINIT_FUNC PyInit_a() { static PyModuleDef m = {PyModuleDef_HEAD_INIT, "a", NULL, -1, NULL}; return PyModule_Create(&m); }', ""),
])
def test_a_file_that_needs_more_than_the_stand_ins_says_so(project, tmp_path_factory, code, remedy):
    project.write("a.cu", f"#include <Python.h>\n#include <torch/all.h>\n{code}\n")
    report = parse(project, "a.cu", cache=tmp_path_factory.getbasetemp() / "stand-in-cache")
    assert report["status"] == ("partial" if remedy else "complete") and remedy in report["reason"]


@needs_toolkit
def test_half_s_own_operators_are_turned_off_where_they_are_ambiguous(project):
    project.write("a.cu", """#include <cuda_fp16.h>
        namespace c10 { struct Half { operator float() const; operator __half() const; }; }
        __global__ void compare(const c10::Half *in, bool *out) { *out = in[0] < in[1]; }""")
    assert parse(project, "a.cu", toolkit=TOOLKIT)["status"] == "complete"


@needs_toolkit
@needs_torch
def test_the_real_headers_give_the_same_findings(project):
    # Each other set of headers would take as long again to precompile.
    def includes(path):
        return [line for line in path.read_text(errors="replace").splitlines() if line.startswith("#include")]

    files = [EXTENSION, *(path for path in sorted(ROOT.glob("testdata/**/*.cu")) if includes(path) == includes(EXTENSION))]
    project.usual_options = ["--cuda-path", TOOLKIT]
    project.write("probe.cu", "\n".join(includes(EXTENSION)) + "\nc10::TensorImpl *only_in_the_real_headers;\n")
    assert project.found("probe.cu", env={"CUDALINT_TORCH": TORCH}) == []

    def findings(torch):
        report = project.report(*files, env={"CUDALINT_TORCH": torch})
        assert {file["status"] for file in report["files"]} == {"complete"}
        return [(each["file"], each["line"], each["rule"], each["severity"]) for each in report["findings"]]

    assert findings(TORCH) == findings("none") != []
