// shared-race and global-race: the witness's two threads make its two accesses. The kernel runs twice, with
// one thread or the other held up, and the outcomes are compared.
#include "driver/confirm/clusters.h"
#include "driver/confirm/generator.h"
#include "driver/confirm/watches.h"

static const char code[] = R"cuda(
enum Kind { kRead, kWrite, kAtomic };

// Returns a digest of what was read.
__device__ unsigned access(Kind kind, volatile char *at, int bytes, char mark, bool slow) {
    if (slow) pause_ms(5);
    unsigned digest = 0;
    for (int i = 0; i < bytes; i++)
        if (kind == kRead) digest = digest * 31 + at[i];
        else if (kind == kWrite) at[i] = mark;
        else atomicAdd((unsigned *)((size_t)(at + i) & ~3ull), 1u << (size_t)(at + i) % 4 * 8);
    return digest;
}

__global__ void race(char *global, unsigned *digests, bool first_is_slow, int turn) {
    ${memory}
    bool is_first = blockIdx.x == 0 && thread_rank() == kFirstThread && turn != 2;
    bool is_second = blockIdx.x == kBlocks - 1 && thread_rank() == kSecondThread && turn != 1;
    if (is_first) digests[0] = access(${first}, memory + kFirstOffset, kFirstBytes, 1, first_is_slow);
    else if (is_second && !kFixed) digests[1] = access(${second}, memory + kSecondOffset, kSecondBytes, 2, !first_is_slow);
    __syncthreads();
    if (is_second && kFixed) digests[1] = access(${second}, memory + kSecondOffset, kSecondBytes, 2, !first_is_slow);
    ${save}
}

// What the memory holds in the end, followed by what each thread read.
static std::vector<char> outcome(bool first_is_slow) {
    std::vector<char> all(kPadded + 2 * sizeof(unsigned));
    char *global = zeroed<char>(all.size());
    bool two_launches = kFixed && kBlocks > 1;
    for (int turn = two_launches; turn <= 2 * two_launches; turn++)
        race<<<kBlocks, kBlock>>>(global, (unsigned *)(global + kPadded), first_is_slow, turn);
    SETUP(wait_for_gpu());
    SETUP(cudaMemcpy(all.data(), global, all.size(), cudaMemcpyDefault));
    return all;
}

int main() {
    if (outcome(true) != outcome(false)) symptom("the outcome depends on which of the two threads is slower");
    clean("the outcome is the same whichever thread is slower${limit}");
}
)cuda";

static const char shared_memory[] = R"cuda(__shared__ __align__(4) char memory[kPadded];
    if (thread_rank() == 0) memset(memory, 0, kPadded);
    __syncthreads();)cuda";

static const char *kind(const json_t *access) {
    if (witness_is(access, "access", "read")) return "kRead";
    return witness_is(access, "access", "atomic") ? "kAtomic" : "kWrite";
}

static void pattern(Program *program, const json_t *witness) {
    if (witness_field(witness, "cluster_problem")) {
        cluster_access_pattern(program, witness);
        return;
    }
    const json_t *first = witness_field(witness, "first");
    const json_t *second = witness_field(witness, "second");
    bool shared = program->finding->rule == RULE_shared_race;
    bool two_blocks = !shared && !json_equal(witness_field(first, "block"), witness_field(second, "block")) &&
                      witness_field(first, "block");
    Dim3 block = witness_block(witness);

    program->code = code;
    program->symptom = "the outcome depends on the order of the two threads";
    program->control =
        two_blocks ? "the two accesses are in separate launches" : "a barrier lies between the accesses";
    if (shared) program->sanitizer = SANITIZER_RACECHECK;
    program_dim3(program, "kBlock", block);
    program_number(program, "kBlocks", two_blocks ? 2 : 1);
    program_number(program, "kFirstThread", witness_thread(first, "thread", block, 0));
    program_number(program, "kSecondThread", witness_thread(second, "thread", block, 32));
    program_ranges(program, witness_ranges(first, second, DEFAULT_SHARED_BYTES));
    program_define(program, "constexpr long long kPadded = (kSize + 3) / 4 * 4;");
    program_slot(program, "first", kind(first));
    program_slot(program, "second", kind(second));
    program_slot(program, "limit",
                 witness_is(first, "access", "atomic") && witness_is(second, "access", "atomic")
                     ? "; a GPU that does all atomics in one cache won't show a scope that is too narrow"
                     : "");
    program_slot(program, "memory", shared ? shared_memory : "char *memory = global;");
    program_slot(program, "save",
                 shared ? "__syncthreads();\n    if (thread_rank() == 0) memcpy(global, memory, kPadded);"
                        : "");
}

const Generator shared_race_generator = {.pattern = pattern, .kernel = watch_race};
const Generator global_race_generator = {.pattern = pattern, .kernel = watch_race};
