// memset-value: fills a buffer with the witness's value, and reads an element back.
#include "driver/confirm/generator.h"

#include <math.h>

static const char code[] =
    R"cuda(constexpr long long kCount = (kBytes + sizeof(Element) - 1) / sizeof(Element);

__global__ void fill(Element *data, Element value) {
    for (long long i = threadIdx.x; i < kCount; i += blockDim.x) data[i] = value;
}

int main() {
    volatile auto value = ${value};
    Element *data = zeroed<Element>(kCount), wanted = value;
    if (kFixed) fill<<<1, 256>>>(data, wanted);
    else SETUP(${call}(data, value, kCount * sizeof(Element)));
    SETUP(wait_for_gpu());
    if (fetch(data) != wanted) symptom("the elements hold %.10g instead of %.10g", (double)fetch(data), (double)wanted);
    clean("the elements hold %.10g", (double)wanted);
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    const char *text = witness_text(witness, "value", "1.5");
    double value = g_ascii_strtod(text, NULL);
    bool whole = fabs(value) < 0x1p62 && value == (double)(int64_t)value;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, whole ? "%.0f" : "%.17g", value);
    const char *type = witness_text(witness, "element_type", NULL);
    if (scalar_bytes(type) <= 1) type = whole ? "int" : "float";

    program->code = code;
    program->symptom = "the elements don't hold the value";
    program->control = "a kernel stores the value in each element";
    program_slot(program, "value", isfinite(value) ? digits : value < 0 ? "-HUGE_VAL" : "HUGE_VAL");
    program_slot(program, "call",
                 witness_mentions(witness, "call", "Async") ? "cudaMemsetAsync" : "cudaMemset");
    program_element(program, type, 0);
    program_number(program, "kBytes", witness_buffer_bytes(witness, "bytes"));
}

const Generator memset_value_generator = {.pattern = pattern};
