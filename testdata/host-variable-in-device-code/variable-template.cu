// Each instance of a variable template is a variable.
template <class T> T scale = T(2);
template <class T> struct Limits { static inline T top = 100; };
template <class T> __global__ void apply(T *data) {
  data[threadIdx.x] *= scale<T>;  // expect: host-variable-in-device-code
  data[threadIdx.x] += Limits<T>::top;  // expect: host-variable-in-device-code #2
}
void launch(float *data) { apply<<<1, 32>>>(data); }
