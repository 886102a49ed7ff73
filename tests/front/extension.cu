// Uses much of PyTorch's interface. It must parse alike on the stand-in and on the real headers.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

using namespace at;

template <class T> __device__ T smaller(T a, const T b) { return a < b ? a : T(exp(b)); }

template <class T> __global__ void reverse(const T *in, T *out) {
  extern __shared__ float row[];
  row[threadIdx.x] = static_cast<float>(smaller(in[0], T(2)));
  __syncthreads();
  out[0] = row[63 - threadIdx.x] * 0.5f + std::numeric_limits<T>::max();
}

template <class T> __global__ void clear(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> x) {
  if (blockIdx.x < x.size(0) && threadIdx.x < x.size(1)) x[blockIdx.x][threadIdx.x] = 0;
}

std::vector<torch::Tensor> forward(torch::Tensor x, const c10::optional<at::Tensor> &bias, double scale) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2, "got ", x.sizes(), " of ", x.dtype(), " on ", x.device());
  TORCH_CHECK(x.dtype() == torch::kFloat16 || x.scalar_type() != at::ScalarType::Int);
  TORCH_CHECK_GT(x.size(1), 0);
  CHECK(x.size(0) > 0) << "no rows";
  if (scale < 0) LOG(FATAL) << "process " << getpid() << " got " << scale;
  const at::cuda::OptionalCUDAGuard guard(device_of(x));
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  if (x.options().dtype() != torch::kHalf) std::cout << x.options() << x.sizes() << x.scalar_type();
  x = x.contiguous();
  auto out = torch::empty_like(x);
  auto sums = torch::zeros({x.size(0), 1}, torch::dtype(torch::kFloat32).device(x.device()));
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "forward", [&] {
    reverse<scalar_t><<<1, 64, 0, stream>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  clear<float><<<1, 2048, 0, stream>>>(sums.packed_accessor32<float, 2, torch::RestrictPtrTraits>());
  AT_CUDA_CHECK(cudaGetLastError());
  if (bias.has_value()) out += bias->view({1, -1}).to(x.dtype()) * scale;
  for (const auto i : c10::irange(x.dim())) sums.add_(x.stride(i) * at::cuda::getCurrentDeviceProperties()->major);
  out.index_put_({torch::indexing::Slice(), 0}, std::get<0>(x.max(1)).sum().item<float>());
  return {torch::cat({out, at::matmul(x, x.t())}, 1), sums.to(torch::kCPU)};
}

struct Scale : torch::autograd::Function<Scale> {
  static torch::Tensor forward(torch::autograd::AutogradContext *context, torch::Tensor x, double factor) {
    context->saved_data["factor"] = factor;
    return x * factor;
  }
  static torch::autograd::tensor_list backward(torch::autograd::AutogradContext *context,
                                               torch::autograd::tensor_list gradients) {
    return {gradients[0] * context->saved_data["factor"].toDouble(), torch::Tensor()};
  }
};
torch::Tensor scaled(torch::Tensor x, double factor) { return Scale::apply(x, factor); }

TORCH_LIBRARY(example, m) { m.def("scaled(Tensor x, float factor) -> Tensor"); }
TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("scaled", TORCH_FN(scaled)); }

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.doc() = "An example";
  m.def("forward", &forward, "Forward", py::arg("x"), py::arg("bias") = py::none(), py::arg("scale") = 1.0,
        py::call_guard<py::gil_scoped_release>());
}
