__constant__ float filter[9];
__device__ unsigned changed;

void set_filter(const float (&taps)[25]) { cudaMemcpyToSymbol(filter, taps, sizeof taps); }  // expect: allocation-too-small

void read_changed(unsigned *result) { cudaMemcpyFromSymbol(result, changed, sizeof(result)); }  // expect: allocation-too-small #2
