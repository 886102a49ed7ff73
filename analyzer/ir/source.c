#include "analyzer/ir/source.h"

#include <glib.h>

bool source_same_start(SourceRange a, SourceRange b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

int source_compare(SourceRange a, SourceRange b) {
    if (a.file != b.file) return g_strcmp0(a.file, b.file);
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}
