// allocation-too-small: a kernel, a runtime call or the host uses more bytes than were allocated. Allocations
// are rounded up, so an overrun that passes is measured against the driver's record of the size.
#include "driver/confirm/generator.h"
#include "driver/confirm/watches.h"

static const char code[] = R"cuda(
__global__ void use_last(char *pointer) { touch<Element>(pointer + kBytes - sizeof(Element), sizeof(Element), kWrites); }

int main() {
    SETUP(cudaFree(nullptr));
    char *pointer = (char *)allocate(kFixed ? kBytes : kSize), *other = zeroed<char>(kBytes);
    watch_for_crash();
    ${use}
    WATCH(wait_for_gpu());
    long long owned = allowance(pointer);
    if (owned && owned < kBytes) symptom("byte %lld was used, and the driver says there are %lld", kBytes - 1, owned);
    clean("all %lld bytes could be used", kBytes);
}
)cuda";

static const char guarded_allocator[] = R"cuda(
// Host memory that ends where an inaccessible page begins.
static void *allocate(size_t bytes) {
    size_t page = sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
    char *start = (char *)mmap(nullptr, usable + page + kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mprotect(start, usable, PROT_READ | PROT_WRITE)) END(2, "failed: mmap");
    return start + usable - bytes;
})cuda";

static const char *use(const json_t *witness, bool pageable) {
    if (witness_is(witness, "call", "kernel")) return "use_last<<<1, 1>>>(pointer);";
    if (witness_is(witness, "call", "host")) return "touch<Element>(pointer, kBytes, kWrites);";
    if (!pageable) return calls_transfer(witness, "call");
    return witness_is(witness, "role", "source")
               ? "WATCH(cudaMemcpy(other, pointer, kBytes, cudaMemcpyHostToDevice));"
               : "WATCH(cudaMemcpy(pointer, other, kBytes, cudaMemcpyDeviceToHost));";
}

static void pattern(Program *program, const json_t *witness) {
    int64_t allocated = MAX(witness_size(witness, "allocated_bytes", 256), 1);
    int64_t needed = MAX(witness_size(witness, "needed_bytes", 4 * allocated), 1);
    Reach reach = reach_shrink((Reach){allocated, 0, needed}, MAX_BUFFER_BYTES / 2);
    bool pageable = witness_is(witness, "memory", "pageable");

    program->code = code;
    program->symptom = "the use fails, or runs past the end of the allocation";
    program->control = "the allocation has the bytes that are used";
    program_slot(program, "use", use(witness, pageable));
    program_element(program, witness_text(witness, "element_type", NULL),
                    reach.bytes | (pageable ? reach.size : 0));
    program_number(program, "kSize", reach.size);
    program_number(program, "kBytes", reach.bytes);
    program_flag(program, "kWrites", !witness_is(witness, "role", "source"));
    if (pageable)
        program_define(program, "%s", guarded_allocator);
    else
        calls_allocator(program, "allocate", witness_text(witness, "memory", "device"));
    if (witness_is(witness, "call", "kernel")) program->sanitizer = SANITIZER_MEMCHECK;
}

const Generator allocation_too_small_generator = {.pattern = pattern, .kernel = watch_overrun};
