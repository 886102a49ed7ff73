void wait_all(cudaStream_t *streams, int count) {
  auto wait = [&] {
    for (int s = 0; s < count; ++s) cudaStreamSynchronize(streams[s]);  // expect: unchecked-call
  };
  wait();
}
