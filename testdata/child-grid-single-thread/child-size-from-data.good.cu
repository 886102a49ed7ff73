__global__ void child(int *row) { row[threadIdx.x] = 1; }
__global__ void parent(int **rows, const int *lengths) { child<<<1, lengths[threadIdx.x]>>>(rows[threadIdx.x]); }

void run(int **rows, const int *lengths) { parent<<<1, 8>>>(rows, lengths); }
