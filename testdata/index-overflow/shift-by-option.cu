// The cast comes after the shift, whose count the user gives.
#include <cstdlib>
#include <unistd.h>

int main(int argc, char **argv) {
    int bits = 20;
    for (int option; (option = getopt(argc, argv, "b:")) != -1;)
        if (option == 'b') bits = atoi(optarg);
    const size_t count = size_t(1 << bits);  // expect: index-overflow
    char *table;
    cudaMalloc(&table, count);
}
