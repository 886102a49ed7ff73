// Only what an extension needs to define an empty module, whose import registers its operators with PyTorch.
#pragma once
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct _object PyObject;
typedef struct PyModuleDef {
    PyObject *m_base;
    const char *m_name, *m_doc;
    long m_size;
    struct PyMethodDef *m_methods;
    void *m_slots, *m_traverse, *m_clear, *m_free;
} PyModuleDef;
PyObject *PyModule_Create(PyModuleDef *definition);

#define PyModuleDef_HEAD_INIT NULL
#define PyMODINIT_FUNC PyObject *
