template <class Action> struct Finally {
  Action action;
  ~Finally() { action(); }
};
template <class Action> Finally<Action> finally(Action action) { return {action}; }

bool run(bool dry_run) {
  void *scratch;
  if (cudaMalloc(&scratch, 256) != cudaSuccess) return false;
  auto guard = finally([&] { cudaFree(scratch); });
  if (dry_run) return false;
  return cudaMemset(scratch, 0, 256) == cudaSuccess;
}
