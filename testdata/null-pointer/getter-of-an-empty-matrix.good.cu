// data() allows for an empty matrix, which callers of scale() don't pass.
struct Segment {
  float *floats;
};

class Matrix {
  Segment *segment;
  int count;

public:
  float *data() const { return segment == nullptr ? nullptr : segment->floats; }
  int size() const { return count; }
};

__global__ void twice(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= 2;
}

void scale(Matrix &matrix) { twice<<<(matrix.size() + 127) / 128, 128>>>(matrix.data(), matrix.size()); }
