// A guard on data is no excuse where nearly every thread meets another.
__global__ void scan(const int *heads, int *values) {
    __shared__ int sums[128];
    const int t = threadIdx.x, first = heads[t];
    sums[t] = values[t];  // expect: shared-race
    if (t > first) values[t] += sums[t - 1];  // expect: shared-race
}
void run(const int *heads, int *values) { scan<<<1, 128>>>(heads, values); }
