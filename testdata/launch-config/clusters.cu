// flags: -arch=sm_90
// A grid is made of whole clusters, of at most 16 blocks.

template <int N> __global__ void __cluster_dims__(1, N) declared() {}
__global__ void plain() {}

void launch(unsigned blocks, unsigned cluster) {
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributePriority;
  attributes[0].val.priority = 0;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim.x = cluster;
  attributes[1].val.clusterDim.y = attributes[1].val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(blocks);
  config.blockDim = dim3(32);
  config.attrs = attributes;
  config.numAttrs = 2;
  cudaLaunchKernelEx(&config, plain); // expect: launch-config
}

int main() {
  declared<2><<<dim3(3, 5), 32>>>(); // expect: launch-config #2
  launch(10, 4);
}
