#include "driver/answers.h"

#include "driver/python/python.h"
#include "driver/run/pool.h"

bool jobs_answer(const GPtrArray *jobs, const Options *options, GError **error) {
    return python_lint(jobs, options, error) && pool_run(jobs, options, error);
}
