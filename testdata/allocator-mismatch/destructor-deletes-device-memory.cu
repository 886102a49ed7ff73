class Volume {
public:
  explicit Volume(size_t voxels) { cudaMalloc(&density_, voxels * sizeof(short)); }  // expect: allocator-mismatch
  ~Volume() { delete[] density_; }  // expect: allocator-mismatch

private:
  short *density_;
};

void render(size_t voxels) { Volume volume(voxels); }
