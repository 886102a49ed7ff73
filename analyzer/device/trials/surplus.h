// Finds threads that a rounded-up grid adds, and that nothing keeps from a buffer which is out of sight.
#pragma once

#include "analyzer/device/trials/probe.h"

// An overrun, which the facts' arena owns; or NULL. The sizes must have been chosen, and stay as they are.
Hazard *find_surplus(const Probe *probe);
