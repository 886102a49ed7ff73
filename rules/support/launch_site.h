// Says a kernel's block size, parameters, constants and types in the names that one launch of it can use.
// What can't be said so is the unknown formula, or NULL.
#pragma once

#include "analyzer/device/facts.h"
#include "rules/support/formula.h"
#include "rules/support/written.h"

typedef struct {
    Written *written;
    const LaunchFact *launch;
    const WrittenFunction *kernel, *host;
    Names names;
    Formula block[3];
} LaunchSite;

// False if the launch is not written out, or may start another kernel in another build or instantiation.
bool launch_site_init(LaunchSite *site, Written *written, const LaunchFact *launch);

Formula launch_site_argument(LaunchSite *site, uint32_t position);

// A literal, macro, constant or template parameter in the kernel, which is `value` in this build.
Formula launch_site_constant(LaunchSite *site, const Token *token, int64_t value);

// What the elements of an array or a pointer of the kernel's are declared as; interned.
const char *launch_site_element_type(LaunchSite *site, const IrVariable *variable);
