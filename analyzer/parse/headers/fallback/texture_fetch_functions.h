// Toolkits once had this header and its kin. What is left of them comes with the runtime's.
#include <cuda_runtime.h>
