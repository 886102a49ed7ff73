void download(float *d_out, const float *h_in, size_t n) { cudaMemcpy(d_out, h_in, n * sizeof(float), cudaMemcpyDeviceToHost); }
