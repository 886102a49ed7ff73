// invalid-handle: brings a stream or an event into the witness's state, and uses it. An event stands for the
// other kinds of handle.
#include "driver/confirm/generator.h"

static const char misused[] = R"cuda(
int main() {
    cuda${Kind}_t handle = nullptr;
    SETUP(cudaFree(nullptr));
    watch_for_crash();
    if (kFixed) SETUP(cuda${Kind}Create(&handle));
    ${spoil}
    WATCH(${use}(handle));
    clean("the call succeeded");
}
)cuda";

static const char timed[] = R"cuda(
int main() {
    cudaEvent_t start, end;
    float time;
    SETUP(cudaEventCreate(&start));
    SETUP(cudaEventCreateWithFlags(&end, kUntimed && !kFixed ? cudaEventDisableTiming : cudaEventDefault));
    SETUP(cudaEventRecord(start));
    if (kUntimed || kFixed) SETUP(cudaEventRecord(end));
    SETUP(wait_for_gpu());
    WATCH(cudaEventElapsedTime(&time, start, end));
    clean("the events are %g ms apart", time);
}
)cuda";

static const char outliving[] = R"cuda(
struct Owner {
    void *data = nullptr;
    ~Owner() {
        if (!data) return;
        WATCH(cudaFree(data));
        clean("the destructor released the memory");
    }
};

static Owner global;

int main() {
    Owner local;
    SETUP(cudaMalloc(kFixed ? &local.data : &global.data, 256));
}
)cuda";

static void misuse(Program *program, const json_t *witness) {
    const bool is_stream = witness_is(witness, "resource", "stream");
    const bool is_undefined = witness_is(witness, "problem", "undefined");
    program->code = misused;
    program->control = "the handle is created just before";
    program_slot(program, "Kind", is_stream ? "Stream" : "Event");
    program_slot(program, "spoil", is_undefined ? "if (!kFixed) memset(&handle, 0x58, sizeof handle);" : "");
    if (witness_is(witness, "problem", "reset"))
        program_slot(
            program, "spoil",
            "if (!kFixed) SETUP(cuda${Kind}Create(&handle));\n    if (!kFixed) SETUP(cudaDeviceReset());");
    program_slot(program, "use",
                 witness_mentions(witness, "use", "Destroy") ? "cuda${Kind}Destroy"
                                                             : "cuda${Kind}Synchronize");
}

static void pattern(Program *program, const json_t *witness) {
    program->symptom = "the call fails or crashes";
    if (witness_is(witness, "problem", "shutdown")) {
        program->code = outliving;
        program->control = "the owner is a local of main";
    } else if (witness_is(witness, "problem", "unrecorded") || witness_is(witness, "problem", "untimed")) {
        program->code = timed;
        program->control = "both events keep time, and are recorded";
        program_flag(program, "kUntimed", witness_is(witness, "problem", "untimed"));
    } else {
        misuse(program, witness);
    }
}

const Generator invalid_handle_generator = {.pattern = pattern};
