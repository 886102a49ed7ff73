// Every thread of a column stores the same value, whichever side the column takes.
__global__ void pick(float *out, const float *left, const float *right, int columns, float step, float start) {
  const int column = threadIdx.y + blockIdx.y * blockDim.y;
  if (column >= columns) return;
  const float position = column * step + start;
  if (position >= 0.0f)
    out[column] = right[column];
  else
    out[column] = left[column];
}

void run(float *out, const float *left, const float *right, int columns, float step, float start) {
  pick<<<dim3(1, (columns + 7) / 8), dim3(8, 8)>>>(out, left, right, columns, step, start);
}
