enum Width : unsigned char { WIDE = 192 };
template <int A, int B> struct Area { static constexpr int value = A * B; };

__global__ void __launch_bounds__(WIDE + 128) byEnumerator(int *d) { d[threadIdx.x] = 1; }
template <unsigned char N> __global__ void __launch_bounds__(N + 128, 2) byArgument(int *d) { d[threadIdx.x] = 1; }
__global__ void __launch_bounds__(Area<16, 20>::value, 1) byMember(int *d) { d[threadIdx.x] = 1; }

void run(int *d) {
  byEnumerator<<<1, 320>>>(d);
  byArgument<192><<<1, 320>>>(d);
  byMember<<<1, 320>>>(d);
}
