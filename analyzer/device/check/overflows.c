// An index or a size that doesn't fit the type in which it is computed, and is then used.
#include "analyzer/device/check/checker.h"

enum { MAX_INDEX_PRODUCTS = 16 };

static void on_use(void *state, const Event *event) {
    const Watch *watch = state;
    const Suspicion *suspicion = event->suspicion;
    if (suspicion->kind < SUSPECT_OVERFLOW) return;
    Candidate candidate =
        candidate_here(watch->execution, CANDIDATE_OVERFLOW, HAZARD_OVERFLOW, suspicion->place.node);
    candidate.hazard.place = suspicion->place;
    candidate.hazard.overflow = *suspicion;
    candidate.hazard.use = event->node;
    candidates_add(watch->candidates, (uintptr_t)suspicion->place.node, &candidate);
}

// The block in which a product is largest tells best when it would overflow.
static void note_product(GArray *known, const Product *product, uint32_t region) {
    for (guint i = 0; i < known->len; i++) {
        IndexProduct *index = &g_array_index(known, IndexProduct, i);
        if (index->region != region || index->product.place.node != product->place.node) continue;
        if (product->left.number > index->product.left.number) index->product = *product;
        return;
    }
    if (known->len < MAX_INDEX_PRODUCTS) g_array_append_vals(known, &(IndexProduct){*product, region}, 1);
}

// Products that fit for the sizes tried go to the host, which may ask about larger ones.
static void note_address(const Execution *execution, const Area *area, const Scalar *address) {
    const GArray *products = execution->machine->products;
    if (!area || area->is_shared || !(address->marks & MARK_BLOCK)) return;
    for (guint i = 0; i < products->len; i++) {
        const Product *product = &g_array_index(products, Product, i);
        if (product->right.sizes & ~execution->block_sizes &&
            !((product->left.sizes | product->right.sizes) & ~address->sizes))
            note_product(execution->effects->products, product, address->region);
    }
}

static void on_access(void *state, const Event *event) {
    const AccessEvent *access = event->access;
    note_address(((const Watch *)state)->execution, access->area,
                 value_at(access->address, access->lanes[0]));
}

// A library that is given the address uses it.
static void on_unseen(void *state, const Event *event) {
    const Execution *execution = ((const Watch *)state)->execution;
    if (event->unseen.pointer)
        note_address(execution, event->unseen.area,
                     value_at(event->unseen.pointer, execution->machine->ids[0]));
}

const Checker overflows_checker = {
    .state_size = sizeof(Watch),
    .on = {[EVENT_USE] = on_use, [EVENT_ACCESS] = on_access, [EVENT_UNSEEN] = on_unseen}};
