// Two threads use one global address with nothing to order them, and one writes.
#include "rules/support/families.h"

void check_global_race(Report *report) {
    report_races(report, false);
}
