"""Small random kernels, most of them nearly right, and a C++ program that runs every thread of them."""

import random
from dataclasses import dataclass

GRIDS, BLOCKS, SIZES = (1, 2, 3), (1, 2, 3, 4, 8), range(10)
SHARED_LENGTH = 8
PARAMETERS = "int *out, const int *in, int n, int m"

FOR_CUDA = f"""\
#define KERNEL(name) __global__ void name({PARAMETERS})
#define SHARED __shared__ int tile[{SHARED_LENGTH}];
#define READ(array, index) sum += array[index]
#define WRITE(array, index) array[index] = sum
#define ADD(array, index) atomicAdd(&array[index], sum)
#define SYNC __syncthreads()
#define WARP_SYNC __syncwarp()
#define LEAVE return
"""

# Prints for each kernel and launch: how many ints it needs in `out` and `in`, and whether it reads before them or
# outside `tile`, parts at a barrier, or races. No address depends on memory, so each thread runs by itself.
FOR_HOST = f"""\
#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>
using std::max; using std::min;
struct {{ unsigned x; }} threadIdx, blockIdx, blockDim, gridDim;
enum {{ id_out, id_in, id_tile }};
struct Access {{ unsigned block, thread; size_t phase; int warp_phase; char kind; }};
static std::map<std::pair<int, long long>, std::vector<Access>> accesses;
static std::vector<int> barriers;
static int warp_phase;
static bool has_left;
static void note(int array, long long index, char kind) {{
    accesses[{{array, index}}].push_back({{blockIdx.x, threadIdx.x, barriers.size(), warp_phase, kind}});
}}
#define KERNEL(name) static void name({PARAMETERS})
#define SHARED
#define READ(array, index) note(id_##array, index, 'r')
#define WRITE(array, index) note(id_##array, index, 'w')
#define ADD(array, index) note(id_##array, index, 'a')
#define SYNC barriers.push_back(__COUNTER__)
#define WARP_SYNC warp_phase++
#define LEAVE do {{ has_left = true; return; }} while (0)

static bool run_block(void (*kernel)({PARAMETERS}), int n, int m) {{
    std::vector<std::pair<std::vector<int>, bool>> threads;
    for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++) {{
        barriers.clear(), warp_phase = 0, has_left = false;
        kernel(nullptr, nullptr, n, m);
        threads.push_back({{barriers, has_left}});
    }}
    for (auto &a : threads)
        for (auto &b : threads)
            if (a.first.size() <= b.first.size() && a.first != b.first &&
                !(a.second && std::equal(a.first.begin(), a.first.end(), b.first.begin())))
                return true;
    return false;
}}

static void run(int number, void (*kernel)({PARAMETERS}), unsigned grid, unsigned block, int n, int m) {{
    gridDim.x = grid, blockDim.x = block;
    accesses.clear();
    bool parts = false, strays = false, races = false;
    for (blockIdx.x = 0; blockIdx.x < grid; blockIdx.x++) parts |= run_block(kernel, n, m);
    long long needs[3] = {{}};
    for (auto &[word, list] : accesses) {{
        needs[word.first] = max(needs[word.first], word.second + 1);
        strays |= word.second < 0 || needs[id_tile] > {SHARED_LENGTH};
        for (size_t i = 0; i < list.size() && !races && word.first != id_in; i++)
            for (auto &b : list) {{
                auto &a = list[i];
                if (a.kind == b.kind && a.kind != 'w') continue;
                races |= a.block != b.block ? word.first == id_out
                                            : a.thread != b.thread && a.phase == b.phase && a.warp_phase == b.warp_phase;
            }}
    }}
    printf("%d %u %u %d %d %lld %lld %d %d %d\\n", number, grid, block, n, m, needs[0], needs[1], strays, parts, races);
}}
"""


@dataclass
class Kernel:
    text: str
    # Its launch, in terms of n.
    grid: str
    block: int
    m: int
    length: str


class Writer:
    def __init__(self, seed: int):
        self.random = random.Random(seed)
        self.counters: list[str] = []
        self.count = 0

    def pick(self, usual: list[str], odd: list[str], odds: float = 0.2) -> str:
        return self.random.choice(odd if self.random.random() < odds else usual)

    def value(self, depth: int = 0) -> str:
        if depth == 2 or self.random.random() < 0.4:
            return self.random.choice(["i", "t", "u", "n", "m", "j", "b", "1", "2", *self.counters])
        a, b = self.value(depth + 1), self.value(depth + 1)
        return self.random.choice([
            f"({a} + {b})", f"({a} - {b})", f"({a} * 2)", f"({a} * m)", f"({a} / 2)", f"({a} % 4)", f"({a} ^ 1)",
            f"({a} & 6)", f"({a} & ~1)", f"({a} & {b})", f"({a} | 1)", f"({a} >> 1)", f"({a} % m)", f"({a} / m)",
            f"min((int){a}, (int){b})", f"max((int){a}, (int){b})", f"({a} < {b} ? {a} : {b})", f"(unsigned char){a}",
            f"clamp({a}, {b})", f"first_even({a}, n)"])

    def index(self, array: str) -> str:
        k = self.random.choice(self.counters or ["j"])
        if array == "tile":
            return self.pick(["t", "t", "u", "blockDim.x - 1 - t", f"t + {k}", k, "0", "t ^ 1"], [self.value()])
        return self.pick(["i", "i", "i", k, f"i * m + {k}", f"b * n + {k}", "i * 2 + 1", "i + n", "b", "i / m * m + i % m"],
                         [self.value()])

    def condition(self) -> str:
        k = self.random.choice(self.counters or ["j"])
        return self.pick(["i < n", "i < n", "t == 0", f"t < {k}", "b == 0", "n > 3", "i > 0 && i < n", "t < 4", f"{k} < 2"],
                         [f"{self.value()} {self.random.choice(['<', '<=', '==', '!=', '>='])} {self.value(1)}"], 0.3)

    def loop(self, depth: int) -> str:
        self.count += 1
        k = f"k{self.count}"
        header = self.pick(
            [f"int {k} = 0; {k} < m; {k}++", f"int {k} = i; {k} < n; {k} += gridDim.x * blockDim.x",
             f"int {k} = t; {k} < n; {k} += blockDim.x", f"int {k} = blockDim.x / 2; {k} > 0; {k} /= 2",
             f"int {k} = 1; {k} < blockDim.x; {k} *= 2"],
            [f"int {k} = n; {k} > 0; {k} >>= 1", f"int {k} = n - 1; {k} >= 0; {k} -= 2", f"int {k} = 0; {k} <= t; {k}++",
             f"unsigned {k} = n; {k} < 20; {k} -= 3", f"int {k} = t; {k} < n; {k} += 2, j++",
             f"int {k} = t + 1; {k} < n; {k} <<= 1", f"int {k} = 0; {k} < 3; {k}++, j += m",
             f"int {k} = 0; {k} + 2 <= n; {k} += 2", f"int {k} = 0; {k} != n; {k}++"], 0.4)
        self.counters.append(k)
        body = self.statements(depth + 1)
        self.counters.pop()
        start, test, step = header.split("; ")
        if "!=" not in test and "continue" not in body and self.random.random() < 0.2:
            return f"{{ {start}; do {{ {body} {step}; }} while ({test} && {k} > 0); j = {k}; }}"
        if self.random.random() < 0.2:
            return f"{{ {start}; for (; {test}; {step}) {{ {body} }} j = {k}; }}"
        return f"for ({header}) {{ {body} }}"

    def statement(self, depth: int) -> str:
        kind = self.random.choices(["access", "sync", "exchange", "if", "loop", "jump", "set", "switch"],
                                   [10, 3, 2, 4 * (depth < 3), 4 * (depth < 2), 2, 1, 0.5 * (depth < 2)])[0]
        if kind == "access":
            verb, array = self.random.choice([("READ", "in"), ("READ", "out"), ("WRITE", "out"), ("WRITE", "out"),
                                              ("ADD", "out"), ("READ", "tile"), ("WRITE", "tile")])
            return f"{verb}({array}, {self.index(array)});"
        if kind == "sync":
            return self.pick(["SYNC;"], ["WARP_SYNC;"])
        if kind == "exchange":
            first, second = (self.pick(["SYNC;"], ["", f"if ({self.condition()}) SYNC;"], 0.3) for _ in range(2))
            return f"WRITE(tile, t); {first} READ(tile, {self.index('tile')}); {second}"
        if kind == "if":
            other = f" else {{ {self.statements(depth + 1)} }}" if self.random.random() < 0.25 else ""
            return f"if ({self.condition()}) {{ {self.statements(depth + 1)} }}{other}"
        if kind == "jump":
            jump = self.random.choice(["LEAVE", "break", "continue"] if self.counters else ["LEAVE"])
            return f"if (!({self.condition()})) {jump};"
        if kind == "switch":
            first, second, third = (self.statement(3) for _ in range(3))
            return f"switch ({self.value(1)}) {{ case 0: {first} case 1: {second} break; default: {third} }}"
        if kind == "set":
            return self.random.choice([f"j = {self.value()};", "j++;", "j += m;", "bump(j);"])
        return self.loop(depth)

    def statements(self, depth: int) -> str:
        return " ".join(self.statement(depth) for _ in range(self.random.choice([1, 1, 2, 2, 3])))

    def kernel(self, number: int) -> Kernel:
        text = (f"KERNEL(k{number}) {{\n  SHARED int t = threadIdx.x, b = blockIdx.x, i = b * blockDim.x + t, j = 0, sum = t;"
                f" unsigned u = threadIdx.x;\n  {self.statements(0)}\n}}\n")
        block = self.random.choice(BLOCKS[3:])
        return Kernel(text, self.random.choice([f"(n + {block - 1}) / {block}", "1", "2"]), block,
                      self.random.choice([1, 2, 3]), self.random.choice(["n", "n * 3", "24", "200", "200"]))


HELPERS = """\
DEVICE int clamp(int value, int limit) { if (value < 0) return 0; if (value >= limit) return limit - 1; return value; }
DEVICE int first_even(int from, int end) { for (int k = from; k < end && k > -9; k++) if (k % 2 == 0) return k; return 0; }
DEVICE void bump(int &value) { value += 2; }
"""


def kernels_from(seed: int, count: int) -> list[Kernel]:
    writer = Writer(seed)
    return [writer.kernel(number) for number in range(count)]


def library(kernels: list[Kernel]) -> str:
    return FOR_CUDA + HELPERS.replace("DEVICE", "__device__") + "".join(kernel.text for kernel in kernels)


def program(kernels: list[Kernel]) -> str:
    """It launches each kernel with any n from 1 to 9."""
    launches = "".join(
        f"  cudaMalloc(&out, ({kernel.length}) * sizeof(int));\n  cudaMalloc(&in, ({kernel.length}) * sizeof(int));\n"
        f"  k{number}<<<{kernel.grid}, {kernel.block}>>>(out, in, n, {kernel.m});\n" for number, kernel in enumerate(kernels))
    return f"{library(kernels)}int main(int n, char **) {{\n  if (n < 1 || n > 9) return 1;\n  int *out, *in;\n{launches}}}\n"


def oracle(kernels: list[Kernel]) -> str:
    def each(name: str, values) -> str:
        return f"for (int {name} : {{{', '.join(map(str, values))}}})"

    runs = "".join(f"    run({number}, k{number}, grid, block, n, m);\n" for number in range(len(kernels)))
    return (FOR_HOST + HELPERS.replace("DEVICE", "static") + "".join(kernel.text for kernel in kernels) +
            f"int main() {{\n  {each('grid', GRIDS)} {each('block', BLOCKS)} {each('n', SIZES)} {each('m', (1, 2, 3))} {{\n"
            f"{runs}  }}\n}}\n")
