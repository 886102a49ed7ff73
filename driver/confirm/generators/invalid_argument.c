// invalid-argument: makes a call of the witness's kind, with its numbers, and looks at the status.
#include "driver/confirm/generator.h"

static const char pitch_code[] = R"cuda(
int main() {
    char *from = zeroed<char>(2 * (kGiven + kLeast)), *to = zeroed<char>(2 * kLeast);
    WATCH(cudaMemcpy2D(to, kLeast, from, kFixed ? kLeast : kGiven, kLeast, 2, cudaMemcpyDeviceToDevice));
    clean("the rows were copied");
}
)cuda";

static const char leading_dimension_code[] = R"cuda(
#include <cublas_v2.h>

int main() {
    float *a = zeroed<float>(2 * (kGiven + kLeast)), *b = zeroed<float>(4), *c = zeroed<float>(2 * kLeast);
    const float one = 1;
    cublasHandle_t blas;
    if (cublasCreate(&blas)) END(2, "failed: cublasCreate");
    if (int status = cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, kLeast, 2, 2, &one, a, kFixed ? kLeast : kGiven, b, 2,
                                 &one, c, kLeast))
        symptom("cublasSgemm returned status %d", status);
    SETUP(wait_for_gpu());
    clean("the matrices were multiplied");
}
)cuda";

static const char transform_size_code[] = R"cuda(
#include <cufft.h>

int main() {
    SETUP(cudaFree(nullptr));
    cufftHandle plan;
    if (int status = cufftPlan1d(&plan, kFixed ? 64 : kGiven, CUFFT_C2C, 1)) symptom("cufftPlan1d returned status %d", status);
    clean("the plan was made");
}
)cuda";

static const char transform_type_code[] = R"cuda(
#include <cufft.h>

constexpr int kFloats = 512;

static void transform(cufftType type, float *result) {
    float signal[kFloats], *in = zeroed<float>(kFloats), *out = zeroed<float>(kFloats);
    for (int i = 0; i < kFloats; i++) signal[i] = 1 + i % 7;
    SETUP(cudaMemcpy(in, signal, sizeof signal, cudaMemcpyHostToDevice));
    cufftHandle plan;
    if (cufftPlan1d(&plan, 64, type, 1)) END(2, "failed: cufftPlan1d");
    if (int status = ${run}) symptom("the transform returned status %d", status);
    SETUP(cudaMemcpy(result, out, sizeof signal, cudaMemcpyDeviceToHost));
}

int main() {
    float wanted[kFloats], got[kFloats];
    transform(${right_type}, wanted);
    transform(kFixed ? ${right_type} : ${planned}, got);
    if (memcmp(wanted, got, sizeof got)) symptom("the result is not that of the right plan");
    clean("the result is that of the right plan");
}
)cuda";

static const char scratch_code[] = R"cuda(
#include <cub/device/device_radix_sort.cuh>

int main() {
    int *in = zeroed<int>(kGiven + kLeast), *out = zeroed<int>(kGiven + kLeast);
    size_t bytes = 0;
    SETUP(cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, kFixed ? kLeast : kGiven));
    WATCH(cub::DeviceRadixSort::SortKeys(zeroed<char>(bytes), bytes, in, out, kLeast));
    SETUP(wait_for_gpu());
    clean("the keys were sorted");
}
)cuda";

static const char registration_code[] = R"cuda(
int main() {
    void *memory = aligned_alloc(4096, 4096);
    SETUP(cudaHostRegister(memory, 4096, cudaHostRegisterDefault));
    if (kFixed) SETUP(cudaHostUnregister(memory));
    WATCH(cudaHostRegister(memory, 4096, cudaHostRegisterDefault));
    clean("the memory was registered");
}
)cuda";

static const char late_limit_code[] = R"cuda(
__global__ void borrow(void **kept) { ${use} }

int main() {
    if (!kFixed) borrow<<<1, 1>>>(zeroed<void *>(1));
    SETUP(wait_for_gpu());
    WATCH(cudaDeviceSetLimit(${limit}, 64 << 20));
    clean("the limit was set");
}
)cuda";

static void choose_transform(Program *program, const json_t *witness) {
    static const struct {
        const char *suffix, *type, *run;
    } TRANSFORMS[] = {
        {"C2R", "CUFFT_C2R", "cufftExecC2R(plan, (float2 *)in, out)"},
        {"R2C", "CUFFT_R2C", "cufftExecR2C(plan, in, (float2 *)out)"},
        {"C2C", "CUFFT_C2C", "cufftExecC2C(plan, (float2 *)in, (float2 *)out, CUFFT_FORWARD)"},
        {"Z2D", "CUFFT_Z2D", "cufftExecZ2D(plan, (double2 *)in, (double *)out)"},
        {"D2Z", "CUFFT_D2Z", "cufftExecD2Z(plan, (double *)in, (double2 *)out)"},
        {"Z2Z", "CUFFT_Z2Z", "cufftExecZ2Z(plan, (double2 *)in, (double2 *)out, CUFFT_FORWARD)"}};
    size_t run = 0;
    size_t planned = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(TRANSFORMS); i++) {
        if (witness_mentions(witness, "call", TRANSFORMS[i].suffix)) run = i;
        if (witness_is(witness, "planned", TRANSFORMS[i].type)) planned = i;
    }
    program->symptom = "the transform fails, or gives another result";
    program_slot(program, "run", TRANSFORMS[run].run);
    program_slot(program, "right_type", TRANSFORMS[run].type);
    program_slot(program, "planned", TRANSFORMS[planned].type);
}

static void pattern(Program *program, const json_t *witness) {
    static const struct {
        const char *problem, *code, *control, *library;
    } RECIPES[] = {{"pitch", pitch_code, "the pitch is the width of a row", NULL},
                   {"leading-dimension", leading_dimension_code,
                    "the leading dimension is the number of rows", "-lcublas"},
                   {"transform-size", transform_size_code, "the size is positive", "-lcufft"},
                   {"transform-type", transform_type_code, "the plan has the type that is run", "-lcufft"},
                   {"scratch", scratch_code, "the storage is sized for the items that are given", NULL},
                   {"registration", registration_code, "the memory is unregistered first", NULL},
                   {"late-limit", late_limit_code, "the limit is set before any launch", NULL}};
    size_t chosen = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++)
        if (witness_is(witness, "problem", RECIPES[i].problem)) chosen = i;
    program->code = RECIPES[chosen].code;
    program->symptom = "the call returns an error";
    program->control = RECIPES[chosen].control;
    if (program->code == transform_type_code) choose_transform(program, witness);
    const bool prints = witness_is(witness, "parameter", "cudaLimitPrintfFifoSize");
    program_slot(program, "limit", prints ? "cudaLimitPrintfFifoSize" : "cudaLimitMallocHeapSize");
    program_slot(program, "use", prints ? "printf(\"%p\\n\", kept);" : "free(*kept = malloc(64));");
    if (RECIPES[chosen].library) g_ptr_array_add(program->flags, g_strdup(RECIPES[chosen].library));

    const int64_t least = MAX(witness_size(witness, "least", 64), 1);
    const int64_t given = witness_size(witness, "given", 16);
    // Both shrink alike, so that the one stays below the other.
    const int64_t scale = MAX(least, given) / (4 * MIB) + 1;
    program_number(program, "kLeast", (least + scale - 1) / scale);
    program_number(program, "kGiven", given < least ? given / scale : (given + scale - 1) / scale);
}

const Generator invalid_argument_generator = {.pattern = pattern};
