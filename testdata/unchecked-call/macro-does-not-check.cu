#define CUDA_CALL(call) call

void select_gpu(int index) { CUDA_CALL(cudaSetDevice(index)); }  // expect: unchecked-call
