// A host variable used in device code, outside a launch.
#include "rules/support/families.h"

void check_host_variable_in_device_code(Report *report) {
    report_host_variables(report, false);
}
