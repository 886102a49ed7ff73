// Finds a guard on a tensor's extent that falls behind the block's index, as a mistyped one does.
#pragma once

#include "analyzer/device/trials/probe.h"

// An overrun, which the facts' arena owns; or NULL. Leaves sizes tried.
Hazard *find_stray_guard(const Probe *probe);
