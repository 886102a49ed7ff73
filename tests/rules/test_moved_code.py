"""Moving a statement into a helper, a template, a method, a lambda or a macro leaves the findings the same."""

import random
from dataclasses import dataclass

import pytest
from batch_lint import lint_texts


@dataclass
class Scenario:
    """`program` has MOVED where `statement` goes. SIZE is a random size, and CHOICE makes or mends the bug."""

    rule: str
    program: str
    statement: str
    parameters: list[str]
    wrong: str
    right: str
    on_device: bool = False


REVERSE = """
__global__ void reverse(int *x) {
  extern __shared__ int row[];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
}"""
LAUNCH = "void run(int *x) { kernel<<<1, SIZE>>>(x); }"

SCENARIOS = [
    Scenario(
        "dynamic-shared-missing",
        REVERSE + "\nHELPER\nvoid run(int *x) { size_t bytes = CHOICE; MOVED }",
        "reverse<<<1, SIZE, bytes>>>(x);",
        ["int *x", "size_t bytes"],
        wrong="0",
        right="SIZE * sizeof(int)",
    ),
    Scenario(
        "allocation-too-small",
        "HELPER\nvoid run(int n) { int *x; MOVED cudaMemset(x, 0, n * sizeof(int)); cudaFree(x); }",
        "cudaMalloc(&x, CHOICE);",
        ["int *&x", "int n"],
        wrong="n",
        right="n * sizeof(int)",
    ),
    Scenario(
        "use-after-free",
        "HELPER\nvoid run() { int *x; cudaMalloc(&x, SIZE); MOVED cudaFree(x); }",
        "cudaFree(x); CHOICE",
        ["int *&x"],
        wrong="",
        right="x = nullptr;",
    ),
    Scenario(
        "missing-sync",
        "__global__ void fill(int *x) { x[threadIdx.x] = 1; }\nHELPER\n"
        "int run() { int *x; cudaMallocManaged(&x, SIZE * sizeof(int)); MOVED return x[0]; }",
        "fill<<<1, SIZE>>>(x); CHOICE",
        ["int *x"],
        wrong="",
        right="cudaDeviceSynchronize();",
    ),
    Scenario(
        "shared-race",
        "HELPER\n__global__ void kernel(int *x) {\n"
        "__shared__ int row[SIZE]; int t = threadIdx.x; MOVED x[t] = row[SIZE - 1 - t]; }\n" + LAUNCH,
        "row[t] = x[t]; CHOICE",
        ["int *row", "int *x", "int t"],
        wrong="",
        right="__syncthreads();",
        on_device=True,
    ),
    Scenario(
        "out-of-bounds",
        "HELPER\n__global__ void kernel(int *x) {\n"
        "__shared__ int row[SIZE - 1]; int t = threadIdx.x; MOVED __syncthreads(); x[t] = row[0]; }\n" + LAUNCH,
        "if (t CHOICE SIZE - 1) row[t] = t;",
        ["int *row", "int t"],
        wrong="<=",
        right="<",
        on_device=True,
    ),
    Scenario(
        "barrier-divergence",
        "HELPER\n__global__ void kernel(int *x) {\n"
        "int t = threadIdx.x; if (t < CHOICE) { MOVED } x[t] += 1; }\n" + LAUNCH,
        "x[t] = 0; __syncthreads();",
        ["int *x", "int t"],
        wrong="SIZE / 2",
        right="SIZE",
        on_device=True,
    ),
]


def placements(scenario):
    """Each way to place the statement, as (what is defined beforehand, what stands in its place)."""
    body, space = scenario.statement, "__device__" if scenario.on_device else ""
    parameters = ", ".join(scenario.parameters)
    names = [parameter.split()[-1].lstrip("*&") for parameter in scenario.parameters]
    arguments, generic = ", ".join(names), ", ".join(f"T{name} &{name}" for name in names)
    types = ", ".join(f"class T{name}" for name in names)
    return {
        "inline": ("", body),
        "helper": (f"static {space} void moved({parameters}) {{ {body} }}", f"moved({arguments});"),
        "template": (f"template <{types}> {space} void moved({generic}) {{ {body} }}", f"moved({arguments});"),
        "method": (f"struct Step {{ {space} void operator()({parameters}) {{ {body} }} }};", f"Step{{}}({arguments});"),
        "lambda": ("", f"auto moved = [&] {{ {body} }}; moved();"),
        "macro": (f"#define STEP({arguments}) do {{ {body} }} while (0)", f"STEP({arguments});"),
    }


def programs(scenario, choice, size):
    for name, (helper, moved) in placements(scenario).items():
        text = scenario.program.replace("HELPER", helper).replace("MOVED", moved)
        yield f"{name}.cu", text.replace("CHOICE", choice).replace("SIZE", str(size)) + "\n"


@pytest.mark.parametrize("is_wrong", [True, False], ids=["wrong", "right"])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.rule)
def test_findings_follow_the_code(cudalint, tmp_path, scenario, is_wrong):
    size = 32 * random.Random(scenario.rule).randint(2, 32)
    texts = dict(programs(scenario, scenario.wrong if is_wrong else scenario.right, size))

    results = lint_texts(cudalint, tmp_path, texts)

    found = {name: [(f["rule"], f["severity"]) for f in result.findings] for name, result in results.items()}
    assert [rule for rule, _ in found["inline.cu"]] == ([scenario.rule] if is_wrong else [])
    assert found == dict.fromkeys(texts, found["inline.cu"])
