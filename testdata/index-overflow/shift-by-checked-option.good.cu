// The count is checked first.
#include <cstdlib>
#include <unistd.h>

int main(int argc, char **argv) {
    int bits = 20;
    for (int option; (option = getopt(argc, argv, "b:")) != -1;)
        if (option == 'b') bits = atoi(optarg);
    if (bits < 0 || bits > 30) return 1;
    const size_t count = size_t(1 << bits);
    char *table;
    cudaMalloc(&table, count);
}
