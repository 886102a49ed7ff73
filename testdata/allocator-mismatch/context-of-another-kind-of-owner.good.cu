// Each kind of buffer keeps its own thing in `context`, and has its own function to release it.
struct Buffer {
  void *context;
};

struct DeviceContext {
  int device;
};

void make_device_buffer(Buffer *buffer) { buffer->context = new DeviceContext; }

void release_pinned_buffer(Buffer *buffer) { cudaFreeHost(buffer->context); }
