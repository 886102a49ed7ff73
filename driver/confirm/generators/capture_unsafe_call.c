// capture-unsafe-call: makes the witness's kind of call inside a capture, and then launches the graph.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void add_one(int *count) { atomicAdd(count, 1); }

int main() {
    int *count = zeroed<int>(), *spare = zeroed<int>(), value = 1;
    cudaStream_t stream = new_stream(${flags}), other = new_stream(cudaStreamNonBlocking);
    cudaEvent_t event;
    SETUP(cudaEventCreate(&event));
    add_one<<<1, 1>>>(spare);
    SETUP(wait_for_gpu());
    stay_busy<<<1, 1, 0, other>>>();
    SETUP(cudaEventRecord(event, other));

    WATCH(cudaStreamBeginCapture(${origin}, cudaStreamCaptureModeGlobal));
    add_one<<<1, 1, 0, stream>>>(count);
    if (!kFixed) {
        ${call}
    }
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    WATCH(cudaStreamEndCapture(stream, &graph));
    SETUP(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    SETUP(cudaGraphLaunch(executable, stream));
    SETUP(wait_for_gpu());
    if (fetch(count) != value) symptom("the graph did not do its work");
    clean("the graph was captured and ran");
}
)cuda";

static const char dead_buffer_code[] = R"cuda(
static int kept = 7;

static __attribute__((noinline)) void capture_copy(int *target, cudaStream_t stream) {
    int values[256];
    for (int &value : values) value = kept;
    SETUP(cudaMemcpyAsync(target, kFixed ? &kept : values, sizeof(int), cudaMemcpyHostToDevice, stream));
}

static __attribute__((noinline)) void reuse_stack() {
    volatile int values[4096];
    for (volatile int &value : values) value = -1;
}

int main() {
    int *target = zeroed<int>();
    cudaStream_t stream = new_stream(cudaStreamNonBlocking);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    SETUP(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    capture_copy(target, stream);
    SETUP(cudaStreamEndCapture(stream, &graph));
    SETUP(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    reuse_stack();
    SETUP(cudaGraphLaunch(executable, stream));
    SETUP(wait_for_gpu());
    if (fetch(target) != kept) symptom("the graph copied %d instead of %d", fetch(target), kept);
    clean("the graph copied the value");
}
)cuda";

static const struct {
    const char *problem, *call;
} CALLS[] = {
    {"event-wait", "SETUP(cudaEventRecord(event, stream));\n        WATCH(cudaEventSynchronize(event));"},
    {"device-wait", "WATCH(cudaDeviceSynchronize());"},
    {"other-wait", "WATCH(cudaStreamSynchronize(other));"},
    {"legacy-stream", "WATCH(cudaMemcpy(spare, &value, sizeof value, cudaMemcpyHostToDevice));"},
    {"allocation", "WATCH(cudaMalloc(&spare, sizeof value));"},
    {"callback",
     "WATCH(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0));"},
    {"outside-event", "WATCH(cudaStreamWaitEvent(stream, event, 0));"},
    {"unjoined",
     "SETUP(cudaEventRecord(event, stream));\n        SETUP(cudaStreamWaitEvent(other, event, 0));\n"
     "        add_one<<<1, 1, 0, other>>>(spare);"},
    {"legacy-origin", ""},
};

static void pattern(Program *program, const json_t *witness) {
    if (witness_is(witness, "problem", "dead-buffer")) {
        program->code = dead_buffer_code;
        program->symptom = "the graph copies what has since taken the buffer's place";
        program->control = "the buffer outlives the launch";
        return;
    }
    program->code = code;
    program->symptom = "the call or the capture fails";
    program->control = "the call is left out, and a created stream is captured";
    const char *call = "WATCH(cudaStreamSynchronize(stream));";
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        if (witness_is(witness, "problem", CALLS[i].problem)) call = CALLS[i].call;
    program_slot(program, "call", call);
    program_slot(program, "flags",
                 witness_is(witness, "stream", "non-blocking") ? "cudaStreamNonBlocking"
                                                               : "cudaStreamDefault");
    program_slot(program, "origin",
                 witness_is(witness, "problem", "legacy-origin") ? "kFixed ? stream : cudaStreamLegacy"
                                                                 : "stream");
}

const Generator capture_unsafe_call_generator = {.pattern = pattern};
