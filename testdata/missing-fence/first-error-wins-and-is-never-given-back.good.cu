struct Report { unsigned error, thread; };

__device__ void complain(Report *report, unsigned error) {
  if (atomicCAS(&report->error, 0, error) == 0) report->thread = threadIdx.x;
}

__global__ void check(const int *values, Report *report) {
  for (int i = 0; i < 2; i++)
    if (values[2 * threadIdx.x + i] < 0) complain(report, 1);
}

void run(const int *values, Report *report) { check<<<1, 64>>>(values, report); }
