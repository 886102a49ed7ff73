__constant__ int offsets[8];

template <class T> void upload(T *to, const T *from, int n) { cudaMemcpy(to, from, n * sizeof(T), cudaMemcpyHostToDevice); }  // expect: symbol-misuse

void set_offsets(const int *values) { upload(offsets, values, 8); }  // expect: symbol-misuse
