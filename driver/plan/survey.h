// What a C or C++ file has to do with CUDA, as far as its text and its project's headers tell. Each file is
// read once in a run, and none is parsed.
#pragma once

#include "driver/flags/command.h"

typedef struct {
    bool uses_cuda;
    bool includes_cuda;        // One of the toolkit's headers.
    bool has_device_code;      // That every compiler sees, so only a CUDA compiler can take the file.
    bool may_have_device_code; // In its own text, if only under a test for such a compiler.
} CudaUse;

typedef struct Survey Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);

// Has `text` stand for what is on disk at `path`.
void survey_assume(Survey *survey, const char *path, const char *text, size_t length);

CudaUse survey_file(Survey *survey, const char *path, const CompileCommand *command);
