struct Params {
  float gain;
};
__constant__ Params params;
__constant__ float taps[4];

template <class T> void set_symbol(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }

void configure(const float (&values)[4]) {
  set_symbol(params, Params{2});
  cudaMemcpyToSymbol(taps, values, sizeof values);
}
