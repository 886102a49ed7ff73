void try_size(const cudaChannelFormatDesc *format) {
  cudaArray_t array;
  cudaMallocArray(&array, format, 64, 64);
  cudaFreeArray(array);
}
