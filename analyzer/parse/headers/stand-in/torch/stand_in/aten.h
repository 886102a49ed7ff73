// All of ATen and c10 that needs no CUDA. Most of their headers' names lead here.
#pragma once
#include "checks.h"
#include "dispatch.h"
#include "functions.h"
