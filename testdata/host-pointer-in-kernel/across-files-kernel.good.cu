// Launched from across-files-launch.cu.
__global__ void stamp_owner(const void *owner, unsigned long long *stamps) {
  stamps[threadIdx.x] = reinterpret_cast<unsigned long long>(owner);
}
