constexpr unsigned kEmpty = 0xffffffff;

void clear_table(unsigned *slots, size_t n) { cudaMemset(slots, kEmpty, n * sizeof(unsigned)); }
