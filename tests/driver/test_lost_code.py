"""A file that lost a kernel or a launch to parse errors fails the run."""

import json

import pytest

from workspace import GOOD, KERNEL, SIZED

LOSSES = {
    "launch-setting": SIZED,
    "launch-argument": GOOD.replace("(data);", "(absent);"),
    "unknown-kernel": "void run() { absent<<<1, 1>>>(); }",
    "launch-by-macro": KERNEL + "#define GO(k, d) k<<<1, 64, 256>>>(d)\n#define RUN GO\nvoid run() { RUN(reverse, absent); }",
    "launch-in-macro-argument": KERNEL + "#define ONCE(x) do { x; } while (0)\nvoid run() { ONCE((reverse<<<1, 1>>>(absent))); }",
    "launch-by-call": KERNEL + "void run(void **a) { cudaLaunchKernel((void *)reverse, GRID, 64, a, 256, 0); }",
    "launch-in-template": KERNEL + "template <class T> void run(T d) { reverse<<<1, 1>>>(d); }\ntemplate void run(float);",
    "kernel-parameter": "__global__ void k(Data *d) { d[threadIdx.x] = 1; }",
    "kernel-statement": "__global__ void k(int *d) { __shared__ int s[TILE]; d[0] = s[0]; }",
    "kernel-helper": "__device__ int f() { return ABSENT; }\n__global__ void k(int *d) { d[threadIdx.x] = f(); }",
    "kernel-template": "template <class T> __global__ void k(Tensor<T> d) { d[0] = 1; }",
    "kernel-by-macro": "#define KERNEL extern \"C\" __global__ void\nKERNEL k(Data d) {}",
    "kernel-swallowed": "BEGIN_NAMESPACE(a\n__global__ void k(int *d) {}",
}
ELSEWHERE = "void other() { absent(); }\n"
WHOLE = {
    "host-function": ELSEWHERE + GOOD,
    "same-line": KERNEL + "void run(int *d) { absent(); reverse<<<1, 64, 256>>>(d); absent(); }",
    "unknown-parameter": GOOD.replace("run(int *data)", "run(int *data, Comm comm)"),
    "argument-of-unknown-type": GOOD.replace("run(int *data)", "run(Data data)"),
    "prototype": "__global__ void k(Data d);",
    "by-macro": ELSEWHERE + KERNEL + "#define GO(k, d) \\\n k<<<1, 64, 256>>>(d)\nvoid run(int *d) { GO(reverse, d); }",
    "in-macro-argument": KERNEL + "#define TIME(a, x) a; x\nvoid run(int *d) { TIME(absent(), (reverse<<<1, 64, 256>>>(d))); }",
    "discarded-by-macro": ELSEWHERE + KERNEL + "#define DEBUG(x)\nvoid run(int *d) { DEBUG((reverse<<<1, 64, 256>>>(d))); }",
    "by-call": ELSEWHERE + KERNEL + "void run(void **a) { cudaLaunchKernel((void *)reverse, 1, 64, a, 256, 0); }",
    "in-template": ELSEWHERE + "template <class T> __global__ void k(T) {}\n"
                   "template <class T> void run(T d) { k<T><<<1, 1>>>(d); k<<<1, 1>>>(d); cudaLaunchKernel(k<T>, 1, 1, d); }",
    "in-lambda": ELSEWHERE + KERNEL + "void run(int *d) { [&](auto n) { reverse<<<1, n, 256>>>(d); }(64); }",
    "kernel-by-macro": ELSEWHERE + "#define MAKE(name) __global__ void name() {}\nMAKE(a)\nnamespace n { MAKE(b) }",
    "not-code": ELSEWHERE + '#if 0\n__global__ void k() { k<<<1, 1>>>(); }\n#endif\n// k<<<1, 1>>>();\nauto s = "k<<<1, 1>>>()";',
    "operator": ELSEWHERE + "template <class T> int operator<<(T, T);\nstruct S { friend int operator<<<S>(S, S); };",
    "missing-header": "#include <absent.h>\n" + GOOD,
}


@pytest.mark.parametrize("text", LOSSES.values(), ids=LOSSES)
def test_a_loss_fails_the_run(project, text):
    project.write("a.cu", text + "\n")
    result = project.lint("--format", "json", "a.cu", status=2)
    (file,) = json.loads(result.stdout)["files"]
    assert file["status"] == "partial"
    assert f"error: a.cu was only partly linted, and lost {file['lost']}: {file['reason']}" in result.stderr
    assert "--allow-partial" in result.stderr


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
def test_other_errors_only_warn(project, text):
    project.write("a.cu", text + "\n")
    assert "warning: a.cu was only partly linted: " in project.lint("a.cu").stderr


def test_the_option_and_the_setting_accept_a_loss(project):
    project.write("a.cu", SIZED)
    assert "warning: a.cu was only partly linted, and lost the launch at a.cu:8" in project.lint("--allow-partial", "a.cu").stderr
    project.lint("a.cu", status=2)
    project.write(".cudalint.yaml", "allow-partial: true\n")
    project.lint("a.cu")
    project.write("b.cu", b"\0")
    project.lint("b.cu", status=2)


def test_the_wrapper_only_remarks(project):
    project.write("a.cu", SIZED)
    project.script("nvcc", "exit 0")
    assert "warning: a.cu was only partly linted, and lost" in project.lint("--fail-on", "warning", "./nvcc", "-c", "a.cu").stderr


def test_other_formats_call_it_an_error(project):
    project.write("a.cu", SIZED)
    assert project.lint("--format", "github", "a.cu", status=2).stdout.startswith("::error ")
    (invocation,) = json.loads(project.lint("--format", "sarif", "a.cu", status=2).stdout)["runs"][0]["invocations"]
    assert not invocation["executionSuccessful"]
