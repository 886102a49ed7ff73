// All of ATen and c10 that needs no CUDA. Most of their headers' names lead here.
#pragma once
#include "checks.h"
#include "dispatch.h"
#include "functions.h"

// Logging in the manner of glog. These too take a message after <<.
#define __TORCH_LOG_INFO std::cerr
#define __TORCH_LOG_WARNING std::cerr
#define __TORCH_LOG_ERROR std::cerr
#define __TORCH_LOG_FATAL __TORCH_FAIL(), std::cerr
#define LOG(severity) __TORCH_LOG_##severity
#define LOG_IF(severity, condition) \
    if (condition) __TORCH_LOG_##severity
#define DLOG(severity) __TORCH_LOG_##severity
#define VLOG(level) std::cerr
#define CHECK(condition) LOG_IF(FATAL, !(condition))
#define DCHECK(condition) LOG_IF(FATAL, !(condition))

// PyTorch 1 had these names too.
#define CHECK_EQ TORCH_CHECK_EQ
#define CHECK_NE TORCH_CHECK_NE
#define CHECK_LE TORCH_CHECK_LE
#define CHECK_LT TORCH_CHECK_LT
#define CHECK_GE TORCH_CHECK_GE
#define CHECK_GT TORCH_CHECK_GT
