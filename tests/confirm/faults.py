"""The findings of faults.cu, from the real analysis."""

import json
import os
import re
import subprocess
from pathlib import Path

FAULTS = Path(__file__).with_name("faults.cu")
KERNELS = re.findall(r"^void run_(\w+)\(", FAULTS.read_text(), re.M)


def findings_by_kernel(source):
    result = subprocess.run([os.environ["CUDALINT"], "--format", "json", source], capture_output=True, text=True)
    findings = json.loads(result.stdout)["findings"]
    return {finding["witness"]["launch"]["kernel"]: {**finding, "file": str(source), "related": [
        {**place, "file": str(source)} for place in finding["related"]]} for finding in findings}


# Each has one finding, with a fix.
INDEX = "int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
MENDABLE = {
    "barrier": """__global__ void k(int *d) {
  __shared__ int s[64];
  for (int round = 0; round < 4; round++) {
    s[threadIdx.x] = d[threadIdx.x];
    __syncthreads();
    d[threadIdx.x] = s[63 - threadIdx.x]; // use
  }
}
void run(int *d) { k<<<1, 64>>>(d); }
""",
    "guard": f"""__global__ void k(int *d, int n) {{
  {INDEX}  d[i] = 1;
}}
void run() {{ int *d; cudaMalloc(&d, 100 * sizeof(int)); k<<<2, 64>>>(d, 100); }}
""",
    "cast": """__global__ void k(char *d, int w) {
  int at = blockIdx.x * w;
  d[at] = 1;
}
void run() { char *d; cudaMalloc(&d, 5LL << 30); k<<<5, 1>>>(d, 1 << 30); }
""",
    "grid": f"""__global__ void k(int *d, int n) {{
  {INDEX}  if (i < n) d[i] = 1;
}}
void run(int *h) {{
  int *d, n = 100;
  cudaMalloc(&d, n * sizeof(int));
  k<<<n / 64, 64>>>(d, n);
  cudaMemcpy(h, d, n * sizeof(int), cudaMemcpyDeviceToHost);
}}
""",
    "shared size": """__global__ void k(int *d) {
  extern __shared__ int s[];
  s[threadIdx.x] = d[threadIdx.x];
}
void run(int *d) { k<<<1, 64, 64>>>(d); }
""",
}
