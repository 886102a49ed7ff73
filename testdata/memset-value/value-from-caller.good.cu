void device_memset(void *memory, int value, size_t bytes) { cudaMemset(memory, value, bytes); }
