// These start at zero, but any other file may set them.
int tuned_threads;
dim3 tuned_grid(0, 0, 0);

__global__ void tick() {}

void run() { tick<<<tuned_grid, tuned_threads>>>(); }
