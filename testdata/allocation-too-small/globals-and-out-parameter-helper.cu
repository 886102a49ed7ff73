static double *g_positions;
static size_t g_bodies;

template <class T> static void allocate(T **out, size_t count) { cudaMalloc(out, count * sizeof(T)); }  // expect: allocation-too-small

static void init(size_t bodies) {
  g_bodies = bodies;
  allocate(&g_positions, bodies);  // expect: allocation-too-small
}

void start(const double *xyz, size_t bodies) {
  init(bodies);
  cudaMemcpy(g_positions, xyz, 3 * g_bodies * sizeof(double), cudaMemcpyHostToDevice);  // expect: allocation-too-small
}
