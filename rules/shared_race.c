// Two threads of a block use one shared address with no barrier between, and one writes.
#include "rules/support/families.h"

void check_shared_race(Report *report) {
    report_races(report, true);
    report_peers(report);
}
