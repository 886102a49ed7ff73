// Each instance of a variable template is a variable.
template <class T> __device__ T scale = T(2);
template <class T> struct Limits { static constexpr T top = 100; };
template <class T> __global__ void apply(T *data) {
  data[threadIdx.x] *= scale<T>;
  data[threadIdx.x] += Limits<T>::top;
}
void launch(float *data) { apply<<<1, 32>>>(data); }
