// A host variable, or an undeclared name, in a launch made from device code.
#include "rules/support/families.h"

void check_host_variable_in_device_launch(Report *report) {
    report_host_variables(report, true);
}
