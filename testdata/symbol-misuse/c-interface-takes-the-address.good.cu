// Cast to const void *, the address selects the C function, which is how that function names a symbol.
__device__ int limit;

void set_limit(int value) { cudaMemcpyToSymbol((const void *)&limit, &value, sizeof value); }
