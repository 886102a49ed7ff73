// Host memory that is registered with CUDA, and what becomes of its mapping afterwards.
#include "analyzer/host/path.h"

// Only a buffer that is registered in one piece is followed.
static void note_registered(Path *path, const IrNode *node, const Value *operands, Region *region) {
    Registration *registration = &path_usage(path, region)->registration;
    const Actor actor = path_actor(path, ACTOR_CALL, node);
    const Scalar start = operands[0].one;
    if (region->space == SPACE_REGISTERED && !registration->is_in_pieces && registration->begun.node &&
        registration->start == start.fingerprint && !path->ran_unseen_code)
        path_refuse(path,
                    &(Refusal){.kind = REFUSED_REGISTRATION, .actor = actor, .cause = registration->begun});
    *registration =
        (Registration){.begun = actor.place,
                       .start = start.fingerprint,
                       .is_in_pieces = registration->is_in_pieces || region->space != SPACE_PAGEABLE};
}

void path_register(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    Region *region = path_region(path, operands[0].one);
    path->analysis->registers_memory = true;
    if (!region) return;
    // The host's variables are accessed without checks, so one that is registered is simply let be.
    region->provenance.is_lent = true;
    if (!space_is_host(region->space) || region->space == SPACE_PINNED) return;
    if (model->space == SPACE_REGISTERED)
        note_registered(path, node, operands, region);
    else if (region->space == SPACE_REGISTERED)
        path_usage(path, region)->registration.ended = machine_place(path->machine, node);
    region->space = model->space;
}
