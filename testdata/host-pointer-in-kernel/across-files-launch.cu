// The kernel, defined in across-files-kernel.good.cu, dereferences its second argument alone.
__global__ void stamp_owner(const void *owner, unsigned long long *stamps);

void host_stamps() {
  unsigned long long stamps[32];
  stamp_owner<<<1, 32>>>(nullptr, stamps);  // expect: host-pointer-in-kernel
  cudaDeviceSynchronize();
}

void host_owner(unsigned long long *device_stamps) {
  int owner = 0;
  stamp_owner<<<1, 32>>>(&owner, device_stamps);
}
