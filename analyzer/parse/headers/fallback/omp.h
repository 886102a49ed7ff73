// GCC brings its own omp.h, so nvcc finds one where clang has none.
#ifndef __CUDALINT_OMP_H
#define __CUDALINT_OMP_H
extern "C" {
struct omp_lock_t {
    void *__state;
};
int omp_get_thread_num(), omp_get_num_threads(), omp_get_max_threads(), omp_get_num_procs(),
    omp_in_parallel();
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int), omp_set_max_active_levels(int);
double omp_get_wtime(), omp_get_wtick();
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *), omp_set_lock(omp_lock_t *),
    omp_unset_lock(omp_lock_t *);
}
#endif
