#include "driver/confirm/clusters.h"

#include "driver/confirm/witness.h"

enum { MAX_EXTENT = 64 };

static const char launcher[] = R"cuda(
template <class Kernel> static cudaError_t launch_clusters(Kernel kernel, dim3 grid, dim3 cluster, int *data) {
    int has_clusters = 0;
    SETUP(cudaDeviceGetAttribute(&has_clusters, cudaDevAttrClusterLaunch, 0));
    if (!has_clusters) END(2, "failed: this GPU has no clusters");
    SETUP(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    cudaLaunchAttribute shape = {};
    shape.id = cudaLaunchAttributeClusterDimension;
    shape.val.clusterDim = {cluster.x, cluster.y, cluster.z};
    cudaLaunchConfig_t config = {grid, dim3(1), 0, 0, &shape, 1};
    return cudaLaunchKernelEx(&config, kernel, data);
})cuda";

static const char shape_code[] = R"cuda(${launcher}

__global__ void mark(int *ran) { *ran = 1; }

int main() {
    int *ran = zeroed<int>();
    const dim3 pair(2);
    WATCH(launch_clusters(mark, kFixed ? pair : kGrid, kFixed ? pair : kCluster, ran));
    SETUP(cudaDeviceSynchronize());
    if (!fetch(ran)) symptom("the kernel never ran");
    clean("the kernel ran");
}
)cuda";

void cluster_shape_pattern(Program *program, const json_t *witness) {
    const Dim3 given = witness_dim3(witness, "cluster", (Dim3){1, 1, 1});
    const Dim3 cluster = {CLAMP(given.x, 1, MAX_EXTENT), CLAMP(given.y, 1, MAX_EXTENT),
                          CLAMP(given.z, 1, MAX_EXTENT)};
    const Dim3 grid = witness_dim3(witness, "launch.grid", (Dim3){1, 1, 1});
    program->code = shape_code;
    program->symptom = "the launch is refused";
    program->control = "the grid is one cluster of two blocks";
    program_slot(program, "launcher", launcher);
    program_dim3(program, "kCluster", cluster);
    // One whole cluster, and the blocks that are left over.
    program_dim3(program, "kGrid",
                 (Dim3){cluster.x + grid.x % cluster.x, cluster.y + grid.y % cluster.y,
                        cluster.z + grid.z % cluster.z});
}

static const char access_code[] = R"cuda(
#include <cooperative_groups.h>
${launcher}

// Block 1 reads the word that block 0 has stored. The one whose step should come first is held up.
__global__ void exchange(int *seen) {
#if __CUDA_ARCH__ >= 900
    __shared__ int word;
    const auto cluster = cooperative_groups::this_cluster();
    volatile int *first = cluster.map_shared_rank(&word, 0);
    const bool owns = cluster.block_rank() == 0;
    if (owns) *first = 0;
    cluster.sync();
    if (owns && !kLeavesEarly) pause_ms(20);
    if (owns) *first = 1;
    if (kFixed || kLeavesEarly) cluster.sync();
    if (!owns && kLeavesEarly) pause_ms(20);
    if (!owns) *seen = *first;
    if (kFixed || !kLeavesEarly) cluster.sync();
#endif
}

int main() {
    int *seen = zeroed<int>();
    SETUP(launch_clusters(exchange, dim3(2), dim3(2), seen));
    WATCH(cudaDeviceSynchronize());
    if (fetch(seen) != 1) symptom("the other block read a word that was not the stored one");
    clean("the other block read the stored word");
}
)cuda";

void cluster_access_pattern(Program *program, const json_t *witness) {
    const bool leaves_early = witness_is(witness, "cluster_problem", "exited");
    program->code = access_code;
    program->symptom =
        leaves_early ? "the access to a block that has exited faults" : "a block reads a word too soon";
    program->control = "a barrier of the cluster lies between";
    program_slot(program, "launcher", launcher);
    program_flag(program, "kLeavesEarly", leaves_early);
}
