// The operations that no rule models, by the form of their declarations. Each list declares with `X`.
#pragma once

// clang-format off

// A method and a function that return a tensor, with a form of each that works in place or into an output.
#define __TORCH_ELEMENTWISE(X) \
    X(abs) X(acos) X(add) X(addbmm) X(addcdiv) X(addcmul) X(addmm) X(addmv) X(asin) X(atan) X(atan2) \
    X(baddbmm) X(bernoulli) X(bitwise_and) X(bitwise_not) X(bitwise_or) X(bitwise_xor) X(ceil) X(clamp) \
    X(clamp_max) X(clamp_min) X(clip) X(cos) X(cosh) X(cumprod) X(cumsum) X(div) X(eq) X(erf) X(exp) X(exp2) \
    X(expm1) X(floor) X(floor_divide) X(fmod) X(ge) X(gt) X(index_add) X(index_copy) X(index_fill) \
    X(index_put) X(le) X(lerp) X(log) X(log10) X(log1p) X(log2) X(logical_and) X(logical_not) X(logical_or) \
    X(lt) X(masked_fill) X(masked_scatter) X(mul) X(nan_to_num) X(ne) X(neg) X(pow) X(reciprocal) X(relu) \
    X(remainder) X(round) X(rsqrt) X(scatter) X(scatter_add) X(sigmoid) X(sign) X(sin) X(sinh) X(sqrt) \
    X(square) X(sub) X(tan) X(tanh) X(tril) X(triu) X(true_divide) X(trunc) X(acosh) X(asinh) X(atanh) \
    X(bitwise_left_shift) X(bitwise_right_shift) X(erfc) X(erfinv) X(frac) X(lgamma) X(logical_xor) X(logit) \
    X(scatter_reduce) X(sgn)

// A method and a function that return a tensor, and a function that writes into an output.
#define __TORCH_OPERATIONS(X) \
    X(all) X(amax) X(amin) X(any) X(argmax) X(argmin) X(argsort) X(as_strided) X(bincount) X(bmm) \
    X(broadcast_to) X(conj) X(count_nonzero) X(cross) X(diag) X(diagonal) X(diff) X(dot) X(flip) X(gather) \
    X(index) X(index_select) X(inverse) X(isfinite) X(isinf) X(isnan) X(log_softmax) X(logsumexp) \
    X(masked_select) X(matmul) X(maximum) X(mean) X(minimum) X(mm) X(movedim) X(multinomial) X(mv) \
    X(nonzero) X(norm) X(outer) X(prod) X(repeat_interleave) X(roll) X(softmax) X(std) X(sum) X(swapaxes) \
    X(take) X(tile) X(trace) X(unflatten) X(var) X(where) X(cholesky) X(det) X(diag_embed) X(histc) X(kron) \
    X(nansum) X(ravel) X(rot90) X(take_along_dim)

// A method and a function that return two tensors.
#define __TORCH_PAIRS(X) X(aminmax) X(cummax) X(cummin) X(kthvalue) X(mode) X(sort) X(topk)

// A method and a function that return a vector of tensors.
#define __TORCH_SPLITS(X) X(chunk) X(split) X(split_with_sizes) X(tensor_split) X(unbind)

// A method that returns a tensor.
#define __TORCH_METHODS(X) \
    X(coalesce) X(col_indices) X(crow_indices) X(grad) X(indices) X(_indices) X(mT) X(pin_memory) X(repeat) \
    X(to_dense) X(to_sparse) X(unfold) X(values) X(_values)

// A method that changes its tensor and returns it.
#define __TORCH_UPDATES(X) \
    X(as_strided_) X(detach_) X(exponential_) X(normal_) X(random_) X(requires_grad_) X(resize_as_) X(set_) \
    X(set_requires_grad) X(squeeze_) X(t_) X(transpose_) X(uniform_) X(unsqueeze_) X(fill_diagonal_)

// A function that returns a tensor, and one that writes into an output.
#define __TORCH_FUNCTIONS(X) \
    X(adaptive_avg_pool2d) X(arange) X(avg_pool1d) X(avg_pool2d) X(avg_pool3d) X(batch_norm) X(bucketize) \
    X(cat) X(cdist) X(concat) X(constant_pad_nd) X(conv1d) X(conv2d) X(conv3d) X(conv_transpose1d) \
    X(conv_transpose2d) X(conv_transpose3d) X(convolution) X(dropout) X(einsum) X(elu) X(embedding) \
    X(empty_strided) X(eye) X(gelu) X(group_norm) X(hardtanh) X(hstack) X(imag) X(instance_norm) \
    X(layer_norm) X(leaky_relu) X(linear) X(linspace) X(max_pool1d) X(max_pool2d) X(max_pool3d) X(mish) \
    X(normal) X(one_hot) X(pad) X(randint) X(randperm) X(range) X(real) X(scalar_tensor) \
    X(scaled_dot_product_attention) X(searchsorted) X(silu) X(softplus) X(sparse_coo_tensor) X(stack) \
    X(tensor) X(view_as_complex) X(view_as_real) X(vstack) X(col2im) X(complex) X(fft_fft) X(fft_ifft) \
    X(fft_irfft) X(fft_rfft) X(grid_sampler) X(im2col) X(linalg_cholesky) X(linalg_inv) X(linalg_solve) \
    X(pixel_shuffle) X(rsub) X(tensordot) X(upsample_bilinear2d) X(upsample_nearest2d)

// clang-format on
