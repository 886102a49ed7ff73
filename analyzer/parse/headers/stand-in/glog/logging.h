// glog's logging and checks, each of which takes a message after <<. A failed check ends the path.
#pragma once
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace google {
void InitGoogleLogging(const char *argv0), ShutdownGoogleLogging(), InstallFailureSignalHandler();
template <class T> T CheckNotNull(T &&pointer);
} // namespace google
extern bool FLAGS_logtostderr, FLAGS_alsologtostderr, FLAGS_colorlogtostderr;
extern int FLAGS_minloglevel, FLAGS_stderrthreshold, FLAGS_v;

#define __GLOG_INFO std::cerr
#define __GLOG_WARNING std::cerr
#define __GLOG_ERROR std::cerr
#define __GLOG_FATAL abort(), std::cerr
#define LOG(severity) __GLOG_##severity
#define DLOG(severity) __GLOG_##severity
#define LOG_IF(severity, condition) \
    if (!(condition)) { \
    } else \
        __GLOG_##severity
#define VLOG(level) LOG_IF(INFO, FLAGS_v >= (level))

#define CHECK(condition) LOG_IF(FATAL, !(condition))
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_NOTNULL(pointer) google::CheckNotNull(pointer)
#define DCHECK CHECK
#define DCHECK_EQ CHECK_EQ
#define DCHECK_NE CHECK_NE
#define DCHECK_LE CHECK_LE
#define DCHECK_LT CHECK_LT
#define DCHECK_GE CHECK_GE
#define DCHECK_GT CHECK_GT
