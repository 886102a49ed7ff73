// async-copy-unwaited: many blocks start a copy, make the witness's mistake, and count the words that are
// wrong.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
constexpr int kBlocks = 1024, kThreads = 128, kWords = kThreads * 4, kRounds = 8;

#define PTX(...) asm volatile(__VA_ARGS__ : "memory")

__device__ unsigned in_shared(const void *at) { return (unsigned)__cvta_generic_to_shared(at); }

// The buffer holds 1s. The copy's source is changed to 2s, or its target holds 2s until it has arrived.
__global__ void copy(int *global, unsigned *wrong, int *ran) {
    __shared__ __align__(128) int tile[kWords];
    __shared__ unsigned long long barrier;
    int *part = global + blockIdx.x * kWords;
    const int own = threadIdx.x * 4, other = kWords - 4 - own;
    volatile int *seen = tile;
    for (int i = 0; i < 4; i++) {
        seen[own + i] = kChangesSource && kInShared ? 1 : 2;
        if (kChangesSource) part[own + i] = kInShared ? 0 : 1;
    }
    __syncthreads();
${mistake}
}

__global__ void fill(int *global) { global[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

int main() {
    int *global = zeroed<int>(kBlocks * kWords), *ran = zeroed<int>();
    unsigned *wrong = zeroed<unsigned>();
    for (int round = 0; round < kRounds; round++) {
        fill<<<kBlocks, kWords>>>(global);
        copy<<<kBlocks, kThreads>>>(global, wrong, ran);
    }
    SETUP(cudaGetLastError());
    SETUP(cudaDeviceSynchronize());
    if (!fetch(ran)) END(2, "failed: this GPU has no such copy");
    if (unsigned count = fetch(wrong)) symptom("%u threads found a word that the copy did not bring", count);
    if (kFixed) clean("every word was the copied one");
    clean("each copy happened to be over in time; this hardware doesn't show the race, which remains one");
}
)cuda";

static const char in_groups[] = R"cuda(#if __CUDA_ARCH__ >= 800
    *ran = 1;
    PTX("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(in_shared(tile + own)), "l"(part + own));
    if (kFixed || kCommits) PTX("cp.async.commit_group;" ::);
    if (kBarrierFirst) __syncthreads();
    if (kFixed || kWaits) PTX("cp.async.wait_group %0;" :: "n"(!kFixed && kLeavesGroup ? 1 : 0));
    if (kFixed || !kBarrierFirst) __syncthreads();
    if (kChangesSource || kOverwrites) {
        (kChangesSource ? (volatile int *)part : seen)[other] = 3;
        PTX("cp.async.wait_all;" ::);
        __syncthreads();
    }
    if (seen[other] != (kOverwrites ? 3 : 1)) atomicAdd(wrong, 1);
    PTX("cp.async.wait_all;" ::);
#endif)cuda";

static const char on_barrier[] = R"cuda(#if __CUDA_ARCH__ >= 800
    *ran = 1;
    if (threadIdx.x == 0) PTX("mbarrier.init.shared.b64 [%0], %1;" :: "r"(in_shared(&barrier)), "n"(kThreads));
    __syncthreads();
    PTX("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(in_shared(tile + own)), "l"(part + own));
    if (kFixed) PTX("cp.async.mbarrier.arrive.shared.b64 [%0];" :: "r"(in_shared(&barrier)));
    PTX("{ .reg .b64 token; .reg .pred done; mbarrier.arrive.shared.b64 token, [%0];\n"
        "again: mbarrier.test_wait.shared.b64 done, [%0], token; @!done bra again; }" :: "r"(in_shared(&barrier)));
    if (seen[other] != 1) atomicAdd(wrong, 1);
    PTX("cp.async.wait_all;" ::);
#endif)cuda";

static const char from_shared[] = R"cuda(#if __CUDA_ARCH__ >= 900
    *ran = 1;
    PTX("fence.proxy.async;" ::);
    __syncthreads();
    if (threadIdx.x == 0) {
        PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" :: "l"(part), "r"(in_shared(tile)), "n"(kWords * 4));
        PTX("cp.async.bulk.commit_group;" ::);
        if (kFixed) PTX("cp.async.bulk.wait_group.read 0;" ::);
    }
    __syncthreads();
    seen[other] = 2;
    if (threadIdx.x == 0) PTX("cp.async.bulk.wait_group 0;" ::);
    __syncthreads();
    if (((volatile int *)part)[other] != 1) atomicAdd(wrong, 1);
#endif)cuda";

static void pattern(Program *program, const json_t *witness) {
    const bool changes_source = witness_is(witness, "copy.access", "read");
    const bool in_shared = witness_is(witness, "memory", "shared");
    const bool is_tracked =
        witness_is(witness, "problem", "phase") || witness_is(witness, "problem", "bytes");
    const char *mistake = is_tracked && !changes_source ? on_barrier : in_groups;
    program->code = code;
    program->symptom = "a word differs from the one that was copied";
    program->control = "a wait covers the copy, and a barrier follows it";
    program_slot(program, "mistake", changes_source && in_shared ? from_shared : mistake);
    program_flag(program, "kChangesSource", changes_source);
    program_flag(program, "kInShared", in_shared);
    program_flag(program, "kOverwrites", !changes_source && witness_is(witness, "access.access", "write"));
    program_flag(program, "kCommits", !witness_is(witness, "problem", "uncommitted"));
    program_flag(program, "kWaits", !is_tracked && !witness_is(witness, "problem", "no-wait"));
    program_flag(program, "kLeavesGroup", witness_is(witness, "problem", "left-in-flight"));
    program_flag(program, "kBarrierFirst", witness_is(witness, "problem", "no-barrier"));
}

const Generator async_copy_unwaited_generator = {.pattern = pattern};
