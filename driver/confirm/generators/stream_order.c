// stream-race and missing-sync: two operations on one buffer, the first behind a slow kernel. They run once
// with a wait between them and once as in the witness, and the outcomes are compared.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
// What the buffer holds in the end, followed by what each operation read.
static std::vector<char> outcome(cudaStream_t first_stream, cudaStream_t second_stream, bool waits) {
    char *parts[] = {(char *)allocate(kSize), zeroed<char>(kSize), (char *)allocate_pinned(kSize)};
    std::vector<char> all(3 * kSize);
    for (int i = 0; i < 3; i++) {
        memset(&all[i * kSize], i + 1, kSize);
        SETUP(cudaMemcpy(parts[i], &all[i * kSize], kSize, cudaMemcpyDefault));
    }
    SETUP(wait_for_gpu());

    stay_busy<<<1, 1, 0, first_stream>>>();
    first(first_stream, parts[0] + kFirstOffset, parts[1], kFirstBytes);
    if (waits) SETUP(cudaStreamSynchronize(first_stream));
    second(second_stream, parts[0] + kSecondOffset, parts[2], kSecondBytes);

    SETUP(wait_for_gpu());
    for (int i = 0; i < 3; i++) SETUP(cudaMemcpy(&all[i * kSize], parts[i], kSize, cudaMemcpyDefault));
    return all;
}

int main() {
    cudaStream_t first_stream = ${first_stream}, second_stream = ${second_stream};
    std::vector<char> ordered = outcome(first_stream, second_stream, true);
    watch_for_crash();
    std::vector<char> seen = outcome(first_stream, second_stream, kFixed);
    long long wrong = 0;
    for (size_t i = 0; i < seen.size(); i++) wrong += seen[i] != ordered[i];
    if (wrong) symptom("${second} overtook the first operation: %lld bytes differ from an ordered run", wrong);
    clean("the outcome is that of an ordered run");
}
)cuda";

static void order(Program *program, const json_t *first, const json_t *second, const char *memory) {
    program->code = code;
    program->symptom = "the outcome differs from that of a run in program order";
    program->control = "the host waits for the first stream";
    program_slot(program, "first_stream", calls_stream(witness_text(first, "stream", "non-blocking")));
    program_ranges(program, witness_ranges(first, second, MAX_BUFFER_BYTES / 4));
    calls_allocator(program, "allocate", memory);
    calls_allocator(program, "allocate_pinned", "pinned");
    calls_operation(program, "first", first, 10);
}

static void race_streams(Program *program, const json_t *witness) {
    const json_t *second = witness_field(witness, "second");
    order(program, witness_field(witness, "first"), second, "device");
    calls_operation(program, "second", second, 20);
    program_slot(program, "second_stream", calls_stream(witness_text(second, "stream", "non-blocking")));
    program_slot(program, "second", "the second stream");
}

static void race_host(Program *program, const json_t *witness) {
    order(program, witness_field(witness, "pending"), witness, witness_text(witness, "memory", "managed"));
    program_define(program,
                   "\nstatic void second(cudaStream_t, char *data, char *other, long long bytes) { %s }",
                   witness_flag(witness, "host_writes", false) ? "memcpy(data, other, bytes);"
                                                               : "memcpy(other, data, bytes);");
    program_slot(program, "second_stream", "nullptr");
    program_slot(program, "second", "the host");
}

const Generator stream_race_generator = {.pattern = race_streams};
const Generator missing_sync_generator = {.pattern = race_host};
