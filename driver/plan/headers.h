// Lints a header through files that include it, since only they instantiate its templates and launch its
// kernels. Includers are sought among the run's own files, then in the compile database, then in the project.
#pragma once

#include "driver/plan/plan.h"

void headers_choose_includers(Plan *plan);

// Once the jobs are done, does the same for each source that did not parse alone. Its includers may then
// still be to run. A header that did not gets the run's other headers that include it and did.
void headers_adopt_fragments(Plan *plan);

// Once the jobs are done, drops the includers that turned out not to read their header. A header left with
// none rests on its own job, which is then still to be run.
void headers_drop_false_includers(Plan *plan);
