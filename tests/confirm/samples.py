"""Witnesses for every generator, each with the verdict that a GPU should give it.

`harmful` is a bug. `harmless` is the one before it, altered so that nothing goes wrong.
"""

import copy
from dataclasses import dataclass


@dataclass
class Sample:
    rule: str
    name: str
    witness: dict
    verdicts: tuple
    ran: str = "pattern"
    label: str = ""  # Of the flagged lines in kernels.cu.


SAMPLES = []


def launch(block=64, grid=1, **fields):
    def dim3(shape):
        return [shape, 1, 1] if isinstance(shape, int) else shape

    return {"kernel": "k", "grid": dim3(grid), "block": dim3(block), "shared_bytes": 0, "from_device": False, **fields}


def access(kind, thread, offset, block=0, element="int"):
    return {"access": kind, "thread": [thread, 0, 0], "block": [block, 0, 0], "name": "data", "offset": offset,
            "bytes": 4, "element_type": element, "element_bytes": 4}


def operation(kind, stream, writes, offset=0, size=256):
    return {"kind": kind, "stream": stream, "writes": writes, "offset": offset, "bytes": size}


def harmful(rule, name, verdicts=("confirmed",), /, **witness):
    SAMPLES.append(Sample(rule, name, witness, verdicts))


def vary(name, verdicts=("confirmed",), ran=None, **changes):
    """The last sample with some fields changed; `launch__grid` is `launch.grid`."""
    sample = copy.deepcopy(SAMPLES[-1])
    for path, value in changes.items():
        *parents, key = path.split("__")
        holder = sample.witness
        for parent in parents:
            holder = holder[parent]
        holder[key] = value
    sample.name, sample.verdicts, sample.ran = name, verdicts, ran or sample.ran
    SAMPLES.append(sample)


def harmless(name, **changes):
    vary(f"harmless {name}", ("not-reproduced",), **changes)


def arguments(*values):
    """An integer is itself; [bytes] is a buffer."""
    return [{"kind": "buffer", "buffer": i, "offset": 0, "bytes": value[0], "element_kind": "integer",
             "element_bytes": 4} if isinstance(value, list)
            else {"kind": "integer", "value": value} for i, value in enumerate(values)]


def in_kernel(rule, label, block, grid, values, /, kernel=None, **witness):
    witness["launch"] = launch(block, grid, kernel=kernel or label, arguments=arguments(*values))
    SAMPLES.append(Sample(rule, label, witness, ("confirmed",), "kernel", label))


# CUDA leaves these undefined, and some drivers and systems let them pass.
EITHER = ("confirmed", "not-reproduced")

harmful("host-variable-in-device-launch", "block", name="fanOut", type="int", declaration="mutable", use="value",
        position="block")
vary("local of main", declaration="local", position="argument")
vary("undeclared", declaration="undeclared", position="stream")
harmless("constexpr", declaration="constexpr", position="grid")
harmful("host-variable-in-device-code", "mutable", name="offset", type="float", declaration="mutable", use="value")
vary("const set at run time", declaration="const")
vary("address of a const", use="address")
vary("constexpr array", declaration="constexpr", use="value", array=True)
harmless("constexpr scalar", array=False)

harmful("index-overflow", "product", operator="*", left=262144, right=16384, signed=False)
vary("signed sum", operator="+", left=2**31 - 1, right=1, signed=True)
vary("narrowed", operator="narrow", left=2**33)
harmless("small", operator="*", left=1000, right=1000)
in_kernel("index-overflow", "scatter", 3, 1, [[4096], 2**30, 2**22], operator="*", left=2, right=2**30, signed=True)

harmful("launch-config", "swapped", launch=launch(1563, 64), problem="swapped", limit=1024)
vary("grid y", launch=launch(32, [1, 65536, 1]), problem="grid", limit=65535)
vary("zero", launch=launch(32, 0), problem="zero")
vary("launch bounds", launch=launch(256), problem="launch-bounds", limit=128)
harmless("within bounds", launch=launch(128, [2**31 - 1, 65535, 65535]))
harmful("launch-config", "part of a cluster", launch=launch(32, 6), problem="cluster", limit=4, cluster=[4, 1, 1])
vary("large cluster", launch=launch(32, 32), cluster=[32, 1, 1])
harmless("whole clusters", launch=launch(32, 8), cluster=[4, 1, 1])

harmful("dynamic-shared-missing", "no count", launch=launch(), access=access("write", 63, 252), needed_bytes=256)
vary("child launch", launch__from_device=True)
harmless("count given", launch__shared_bytes=256)
harmful("dynamic-shared-too-small", "overrun that passes", launch=launch(32, shared_bytes=8),
        access=access("write", 31, 124, element="float"), needed_bytes=128)
vary("large", launch__shared_bytes=100000, access__offset=150000, needed_bytes=150004)
harmless("enough", launch__shared_bytes=150004)
harmful("dynamic-shared-limit", "no opt-in", launch=launch(shared_bytes=65536), static_bytes=0, limit="default",
        limit_bytes=49152)
vary("static plus dynamic", launch__shared_bytes=32768, static_bytes=32768)
vary("architecture", launch__shared_bytes=400000, static_bytes=0, limit="architecture")
vary("small opt-in", launch__shared_bytes=60000, limit="opt-in", limit_bytes=50000)
harmless("opt-in", limit_bytes=60000)
harmful("dynamic-shared-alias", "same bytes", launch=launch(), first=access("write", 0, 0), second=access("write", 0, 0))
harmless("disjoint", second__offset=256)

harmful("device-alloc-in-loop", "never freed", allocator="new[]", element_type="float", bytes=12, threads=100,
        rounds=10000, launches=1, freed=False, heap_bytes=8 << 20)
harmless("freed", freed=True)
vary("objects", allocator="new", element_type="Solid", bytes=8192, threads=1, rounds=2000, freed=False)
harmless("large heap", heap_bytes=1 << 30)
harmful("device-heap-exhausted", "per thread", allocator="malloc", element_type="float", bytes=16384, threads=2048,
        rounds=1, launches=1, freed=True, heap_bytes=8 << 20)
vary("over launches", threads=1, launches=5000, freed=False)
vary("huge", threads=16384, launches=1, bytes=1 << 20, heap_bytes=4 << 30)
harmless("few threads", threads=16, bytes=16384, heap_bytes=8 << 20)
harmful("device-heap-cross-stream", "device variable", allocator="malloc", element_type="int", bytes=800000,
        producer_stream="blocking", consumer_stream="blocking", ordering="none", route="device-variable")
vary("argument", route="argument", allocator="new[]", bytes=256, producer_stream="legacy", consumer_stream="non-blocking")
harmless("host wait", ordering="host-wait")
harmless("event", ordering="event", route="memory")
harmless("legacy stream", ordering="legacy-stream", consumer_stream="blocking")
harmful("device-heap-host-api", "free", allocator="new[]", element_type="double", bytes=808, call="cudaFree")
vary("copy", call="cudaMemcpy")
vary("fill", EITHER, call="cudaMemsetAsync")
harmful("device-launch-local-pointer", "local", launch=launch(1), memory="local", element_type="int", bytes=16)
vary("shared", memory="shared", bytes=256)
harmless("global", memory="device")
harmful("child-grid-single-thread", "many parents", launch=launch(1), parent_threads=32)
harmless("one parent", parent_threads=1)

harmful("symbol-misuse", "address to symbol call", misuse="address-to-symbol-call", memory="constant",
        call="cudaMemcpyToSymbol", bytes=8)
vary("name to symbol call", misuse="name-to-symbol-call")
vary("no symbol", misuse="no-symbol")
vary("address to copy", misuse="address-as-data", memory="device", call="cudaMemcpy")
vary("address to kernel", call="kernel")
vary("value", misuse="value-on-host")
harmless("managed", memory="managed")
harmful("use-after-free", "second release", resource="memory", allocator="cudaMalloc", releaser="cudaFree",
        use="release", bytes=2048)
vary("kernel", use="kernel")
vary("copy", use="cudaMemcpy")
vary("host", use="host", allocator="cudaMallocHost", releaser="cudaFreeHost")
vary("stream", EITHER, resource="stream", use="kernel")
vary("event", EITHER, resource="event", use="release")
harmful("allocator-mismatch", "free of pinned", allocator="cudaHostAlloc", releaser="free", bytes=4)
vary("cudaFree of malloc", allocator="malloc", releaser="cudaFree")
vary("delete of device", allocator="cudaMalloc", releaser="delete[]")
vary("in a kernel", releaser="free", on_device=True)
vary("array", allocator="cudaMallocArray", releaser="cudaFree", on_device=False)
harmless("matching", allocator="cudaMalloc")
harmful("memcpy-direction", "download", call="cudaMemcpyAsync", kind="cudaMemcpyHostToDevice",
        right_kind="cudaMemcpyDeviceToHost", destination="pageable", source="device", bytes=1024)
harmless("right kind", kind="cudaMemcpyDeviceToHost")
harmful("allocation-too-small", "copy", memory="device", allocated_bytes=4096, needed_bytes=8192, element_type="long",
        call="cudaMemcpy", role="destination")
vary("pageable source", memory="pageable", role="source")
vary("kernel", memory="managed", call="kernel", role="destination", needed_bytes=4104)
vary("host", call="host", allocated_bytes=16384, needed_bytes=32768)
vary("gigabytes", memory="device", call="cudaMemset", allocated_bytes=8 << 30, needed_bytes=32 << 30)
harmless("enough", call="kernel", needed_bytes=8 << 30)
harmful("host-pointer-in-kernel", "malloc", EITHER, launch=launch(128), access=access("read", 0, 0), memory="pageable",
        allocated_bytes=4000)
harmless("pinned", memory="pinned")
harmful("device-pointer-on-host", "store", memory="device", allocated_bytes=16, offset=8, bytes=8, writes=True)
harmless("managed", memory="managed")
harmful("invalid-argument", "pitch", problem="pitch", given=16, least=64)
harmless("padded rows", given=128)
vary("leading dimension", problem="leading-dimension", given=32, least=96)
vary("empty transform", problem="transform-size", given=0, least=1)
vary("plan of another type", problem="transform-type", call="cufftExecC2R", planned="CUFFT_R2C")
vary("plan of another precision", call="cufftExecZ2Z", planned="CUFFT_C2C")
vary("scratch", problem="scratch", given=1000, least=1 << 20)
vary("second registration", problem="registration")
vary("late limit", problem="late-limit")
vary("late limit of printf", parameter="cudaLimitPrintfFifoSize")
harmful("use-after-free", "executable", resource="graph", releaser="cudaGraphExecDestroy", use="cudaGraphLaunch")
harmful("use-after-free", "graph", resource="graph", releaser="cudaGraphDestroy", use="cudaGraphInstantiate")
harmful("use-after-free", "plan", resource="handle", use="cufftExecC2C")
harmful("memset-value", "float", call="cudaMemset", value="-1000", element_type="float", bytes=256)
vary("integer", value="1000", element_type="int")
harmless("all ones", value="-1")
harmful("missing-sync", "read before the copy", memory="pinned", pending=operation("copy", "blocking", True, 0, 4),
        host_writes=False, offset=0, bytes=4)
vary("write before the copy", pending__writes=False, host_writes=True)
vary("managed", memory="managed", pending=operation("kernel", "legacy", True), host_writes=False)
harmless("disjoint", offset=4096)
harmful("stream-race", "memset on the legacy stream", first=operation("memset", "legacy", True, 0, 256 << 20),
        second=operation("kernel", "non-blocking", True, (256 << 20) - 256))
harmless("blocking stream", second__stream="blocking")
vary("two copies", first=operation("copy", "blocking", True), second=operation("copy", "blocking", False))
vary("read, then write", first=operation("kernel", "per-thread", False), second=operation("kernel", "blocking", True))
vary("two fills", first=operation("memset", "blocking", True), second=operation("memset", "blocking", True))
harmless("disjoint", second__offset=256)

harmful("out-of-bounds", "global", launch=launch(256), access=access("write", 44, 1200), memory="device",
        allocated_bytes=1200)
harmless("inside", access__offset=1196)
vary("before", access__offset=-4)
vary("shared", memory="shared", access__offset=1200)
vary("local", memory="local", allocated_bytes=16, access__offset=16)
vary("constant", memory="constant", access__access="read")
harmless("inside a constant", access__offset=12)
in_kernel("out-of-bounds", "shift_left", 64, 4, [[800], [800], 200], access=access("read", 0, -4), memory="device",
          allocated_bytes=800)
in_kernel("out-of-bounds", "stencil", 64, 4, [[800], [800], 200], access=access("read", 7, 800, 3), memory="device",
          allocated_bytes=800)
harmless("one fewer", launch__arguments=arguments([800], [800], 199))
vary("unknown kernel", ran="pattern", launch__kernel="missing")
harmful("barrier-divergence", "whole warps", launch=launch(256), arriving=128)
vary("part of a warp", arriving=16)
harmless("everyone", arriving=256)
harmful("barrier-divergence", "grid", launch=launch(64, 4), block=[0, 0, 0], absent_block=[3, 0, 0])
in_kernel("barrier-divergence", "guarded_barrier", 256, 3, [[2560], 640], arriving=128, block=[2, 0, 0])
harmless("full blocks", launch__arguments=arguments([3072], 768), arriving=256)
harmful("warp-mask", "absent source", call="__shfl_down_sync", mask=2**32 - 1, calling=0x7FF, exited=2**32 - 0x800,
        problem="absent-source", lane=0, source_lane=16, operand=16, width=32)
harmless("present source", operand=4, source_lane=4)
vary("absent lane", call="__syncwarp", problem="absent-lane", exited=0)
harmless("narrow mask", mask=0x7FF)
vary("caller omitted", problem="caller-omitted", mask=0xFFFF, calling=2**32 - 1, lane=16)
in_kernel("warp-mask", "half_mask", 32, 1, [[128]], **SAMPLES[-1].witness)
in_kernel("warp-mask", "warp_sum", 64, 2, [[428], 107, [4]], **SAMPLES[-6].witness)
in_kernel("warp-mask", "half_votes", 64, 2, [[512]], call="__ballot_sync", problem="absent-lane", mask=2**32 - 1,
          calling=0xFFFF, exited=0)
harmful("warp-mask", "width of twelve", call="__shfl_sync", problem="bad-width", width=12)
harmless("width of four", width=4)
harmful("warp-mask", "source outside the mask", call="__shfl_sync", mask=0xFFFF0000, calling=2**32 - 1, exited=0,
        problem="absent-source", lane=16, source_lane=0, operand=0, width=32)
harmful("warp-mask", "a tile's reduction", call="cooperative_groups::reduce", mask=2**32 - 1, calling=0x7FF,
        exited=2**32 - 0x800, problem="absent-source", lane=0, source_lane=11, operand=0, width=32)
harmful("null-pointer", "read", launch=launch(128), access=access("read", 0, 0), pointer="null")
vary("write at an offset", access__access="write", access__offset=4096)
harmful("async-copy-unwaited", "no wait", copy=access("write", 0, 0), access=access("read", 1, 0), problem="no-wait",
        memory="shared")
for problem in ("uncommitted", "left-in-flight", "no-barrier", "phase"):
    vary(problem, problem=problem)
vary("target overwritten", problem="no-wait", access__access="write")
vary("shared source reused", copy__access="read")
# The store follows the copy's read down one path to memory.
vary("global source reused", ("confirmed", "not-reproduced"), memory="device")
harmless("waited for", copy__access="write", access__access="read", problem="none", memory="shared")

harmful("shared-race", "another block's", cluster_problem="race")
vary("block has exited", cluster_problem="exited")
harmful("shared-race", "two warps", launch=launch(), first=access("read", 32, 0), second=access("write", 0, 0),
        same_warp=False)
vary("one warp", first__thread=[1, 0, 0], same_warp=True)
harmless("two addresses", second__offset=4)
in_kernel("shared-race", "sum", 1024, 8, [[65536], 16384, [32768]], kernel="tiles::sum<int, 1024>",
          first=access("read", 32, 0), second=access("write", 0, 0))
vary("a launch too large to run whole", launch__grid=[2**22, 1, 1], launch__arguments=arguments([65536], 16384, [2**34]))
in_kernel("shared-race", "fold", 256, 1, [[1024], 0], first=access("write", 1, 4), second=access("read", 0, 4))
harmless("with __syncwarp", launch__arguments=arguments([1024], 1))
harmful("global-race", "two blocks", launch=launch(128, 40), first=access("write", 0, 0), second=access("write", 0, 0, 39))
vary("one warp", second=access("read", 1, 0))
harmless("atomics", first__access="atomic", second__access="atomic")
in_kernel("global-race", "accumulate", 128, 40, [[20000], [4], 5000], first=access("write", 0, 0),
          second=access("read", 1, 0))
harmful("missing-fence", "acquire", launch=launch(32, 2), lacks="acquire", scope="none", needed_scope="device")
vary("fence of a block", scope="block")
harmless("with the fence", scope="device")
vary("release", EITHER, lacks="release", scope="none")
vary("within a block", EITHER, needed_scope="block")
harmful("capture-unsafe-call", "stream wait", problem="stream-wait", call="cudaStreamSynchronize", stream="blocking")
for problem in ("event-wait", "device-wait", "other-wait", "legacy-stream", "allocation", "callback", "outside-event", "unjoined",
                "legacy-origin", "dead-buffer"):
    vary(problem, problem=problem)
harmless("beside a non-blocking stream", problem="legacy-stream", stream="non-blocking")
harmful("global-uninitialized", "never written", memory="device", allocated_bytes=4, written_bytes=0, reader="kernel")
vary("short copy", allocated_bytes=4000, written_bytes=1000, writer="cudaMemcpy")
harmless("all written", allocated_bytes=4000, written_bytes=4000)
harmful("shared-uninitialized", "read", launch=launch(), access=access("read", 3, 12), allocated_bytes=256)
in_kernel("shared-uninitialized", "count_up", 64, 512, [3, [2048]], access=access("atomic", 0, 0), allocated_bytes=4)

harmful("incomplete-coverage", "floored", launch=launch(256, 3), access=access("write", 0, 3072, block=3), allocated_bytes=4000)
harmless("rounded up", launch__grid=[4, 1, 1])

harmful("misaligned-access", "vector", access={**access("read", 0, 20), "bytes": 16}, memory="device")
vary("in shared memory", memory="shared", access__access="write")
harmless("at a multiple", access__offset=32)

harmful("invalid-handle", "at shutdown", problem="shutdown", resource="memory", use="cudaFree")
vary("never created", problem="undefined", resource="stream", use="kernel")
vary("null stream destroyed", problem="null", use="cudaStreamDestroy")
harmless("null stream used", use="cudaStreamSynchronize")
harmful("invalid-handle", "null event", problem="null", resource="event", use="cudaEventRecord")
vary("destroyed after a reset", problem="reset", use="cudaEventDestroy")
vary("never recorded", problem="unrecorded")
vary("keeps no time", problem="untimed")

# With one GPU the program says that it needs two.
for resource in ("memory", "pool", "variable", "stream", "event", "timing"):
    harmful("wrong-device", resource, ("confirmed", "inconclusive"), resource=resource, owner=0, device=1)

harmful("torch-default-stream", "legacy", stream="legacy")
vary("per-thread", stream="per-thread")
harmful("torch-device-guard", "another device")
harmful("torch-noncontiguous", "a slice")

harmful("unchecked-launch", "launch", call="k")
harmful("unchecked-call", "allocation", call="cudaMalloc")
vary("copy", call="cudaMemcpy")
vary("other", call="cudaStreamCreate")
harmful("device-memory-leak", "device", allocator="cudaMalloc", bytes=1024)
vary("pinned", allocator="cudaMallocHost")

harmful("slow-global-access", "a column", offsets=[16384 * lane for lane in range(32)], bytes=4, writes=False)
vary("stored", writes=True)
harmless("a row", offsets=[4 * lane for lane in range(32)])
harmful("slow-bank-conflict", "a column", offsets=[128 * lane for lane in range(32)], bytes=4, writes=False)
vary("of vectors", bytes=16, writes=True)
harmless("padded", offsets=[144 * lane for lane in range(32)])
harmful("slow-double-precision", "two operations", operations=2)
harmful("slow-launch-shape", "a partial warp", problem="partial-warp", threads=16, blocks=1000, shared_bytes=0)
vary("shared memory", problem="shared-memory", threads=32, shared_bytes=40000)
vary("few blocks", problem="few-blocks", threads=256, blocks=1, shared_bytes=0)
harmless("many blocks", blocks=4096)
harmful("slow-host-loop", "a wait", problem="wait")
vary("an allocation", problem="allocation")
vary("a copy", problem="copy")
