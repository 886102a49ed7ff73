// Follows data from outside the program, such as a file's, through the calls that read and copy it.
#include "analyzer/host/path.h"

#include <string.h>

// The first operand that the call fills from a file or a stream, or its count of operands.
static uint32_t first_filled(const IrNode *call) {
    static const struct {
        const char *name;
        uint32_t position;
    } READERS[] = {{"fread", 0},
                   {"std::fread", 0},
                   {"scanf", 1},
                   {"fscanf", 2},
                   {"std::fscanf", 2},
                   {"sscanf", 2},
                   {"read", 1},
                   {"std::basic_istream::read", 1},
                   {"std::basic_istream::operator>>", 1}};
    for (size_t i = 0; call->function->is_library && i < G_N_ELEMENTS(READERS); i++)
        if (strcmp(call->function->name, READERS[i].name) == 0) return READERS[i].position;
    return call->count;
}

static void note_copy(const Path *path, Scalar to, Scalar from) {
    Region *target = path_region(path, to);
    const Region *source = path_region(path, from);
    if (!target) return;
    // The rest of a buffer that is filled in parts may be anything.
    const bool is_from_outside = source && source->contents == CONTENTS_FROM_OUTSIDE && !to.fingerprint;
    target->contents = is_from_outside ? CONTENTS_FROM_OUTSIDE : CONTENTS_UNSEEN;
}

void path_follow_input(Path *path, const IrNode *call, const Value *operands) {
    const CallModel *model = call->function->model;
    if (model && (model->effect == CALL_COPY || model->effect == CALL_FILL) && model->target &&
        call->count >= MAX(model->target, model->source))
        note_copy(path, operands[model->target - 1].one, operand_at(call, operands, model->source, 0));
    for (uint32_t i = first_filled(call); i < call->count; i++) {
        Region *region = path_region(path, operands[i].one);
        if (region) region->contents = CONTENTS_FROM_OUTSIDE;
    }
}
