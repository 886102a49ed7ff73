// Warp functions under names that CUDA and ROCm share.
#pragma once
#include <torch/stand_in/numbers.h>

unsigned ACTIVE_MASK(), WARP_BALLOT(int predicate, unsigned mask = 0xffffffff);
void WARP_SYNC(unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL(T value, int srcLane, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_UP(T value, unsigned delta, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_DOWN(T value, unsigned delta, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_XOR(T value, int laneMask, int width = 32, unsigned mask = 0xffffffff);
template <class T> T doLdg(const T *ptr);
