struct Table {
  int *values;
};
__global__ void attach(Table *table, int *values) { table->values = values; }
__global__ void k(Table *table) {
  table->values[threadIdx.x] = 1;
}
void run(int *values) {
  Table empty{nullptr}, *table;
  cudaMalloc(&table, sizeof(Table));
  cudaMemcpy(table, &empty, sizeof empty, cudaMemcpyHostToDevice);
  attach<<<1, 1>>>(table, values);
  k<<<1, 64>>>(table);
}
