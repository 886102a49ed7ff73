// child-grid-single-thread: each parent thread launches one child thread, which marks the slot that it takes
// for its own.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void child(int parent_thread, int *marked, int *slots) {
    int slot = kFixed ? parent_thread : threadIdx.x;
    if (atomicExch(&marked[slot], 1) == 0) atomicAdd(slots, 1);
}

__global__ void parent(int *marked, int *slots) { child<<<1, 1>>>(threadIdx.x, marked, slots); }

int main() {
    int *slots = zeroed<int>();
    parent<<<1, kParents>>>(zeroed<int>(kParents), slots);
    SETUP(wait_for_gpu());
    if (fetch(slots) != kParents) symptom("the children of %lld threads marked %d slots", kParents, fetch(slots));
    clean("each child marked its parent's slot");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "all the children take the same index";
    program->control = "the parent passes its index as an argument";
    program_uses_child_launches(program);
    program_number(program, "kParents", witness_number(witness, "parent_threads", 32, 1, MAX_BLOCK_THREADS));
}

const Generator child_grid_single_thread_generator = {.pattern = pattern};
