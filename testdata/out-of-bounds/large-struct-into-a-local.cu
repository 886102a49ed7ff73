struct Record {
  int values[100];
};
__global__ void k(const Record *in, int *out) {
  Record kept[2];
  for (int i = 0; i <= 2; i++) kept[i] = in[i]; // expect: out-of-bounds
  out[threadIdx.x] = kept[1].values[threadIdx.x];
}
void run(const Record *in, int *out) { k<<<1, 32>>>(in, out); }
