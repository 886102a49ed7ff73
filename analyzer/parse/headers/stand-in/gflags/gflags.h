// The flags of a command line. Each is defined out of sight, as its value is known only at run time.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#define GFLAGS_NAMESPACE google
namespace google {
typedef int32_t int32;
typedef uint32_t uint32;
typedef int64_t int64;
typedef uint64_t uint64;
uint32 ParseCommandLineFlags(int *argc, char ***argv, bool remove_flags);
uint32 ParseCommandLineNonHelpFlags(int *argc, char ***argv, bool remove_flags);
void SetUsageMessage(const std::string &usage), SetVersionString(const std::string &version),
    ShutDownCommandLineFlags(), ShowUsageWithFlags(const char *argv0),
    ShowUsageWithFlagsRestrict(const char *argv0, const char *part);
const char *ProgramUsage();
} // namespace google
namespace gflags {
using namespace google;
}

#define DECLARE_bool(name) extern bool FLAGS_##name
#define DECLARE_int32(name) extern int32_t FLAGS_##name
#define DECLARE_uint32(name) extern uint32_t FLAGS_##name
#define DECLARE_int64(name) extern int64_t FLAGS_##name
#define DECLARE_uint64(name) extern uint64_t FLAGS_##name
#define DECLARE_double(name) extern double FLAGS_##name
#define DECLARE_string(name) extern std::string FLAGS_##name
#define DEFINE_bool(name, value, help) DECLARE_bool(name)
#define DEFINE_int32(name, value, help) DECLARE_int32(name)
#define DEFINE_uint32(name, value, help) DECLARE_uint32(name)
#define DEFINE_int64(name, value, help) DECLARE_int64(name)
#define DEFINE_uint64(name, value, help) DECLARE_uint64(name)
#define DEFINE_double(name, value, help) DECLARE_double(name)
#define DEFINE_string(name, value, help) DECLARE_string(name)
