double samples[32];
long ticks;

__global__ void describe(long *out) {
  decltype(ticks) count = sizeof(samples) / sizeof(*samples);
  out[threadIdx.x] = count + alignof(decltype(ticks));
}

void run(long *out) { describe<<<1, 4>>>(out); }
