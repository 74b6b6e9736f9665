/* lint.h: every syntax error of a source, and warnings about the traps of its language. */
#pragma once
#include "compiler/survey.h"

typedef struct Problems {
    const Problem *items; /* In source order. They last until the next checkpoint. */
    uint32_t count;
} Problems;

/* There is an error among them exactly if `source` does not compile. Like compiling, it declares
 * names in the source's module. */
Problems lint(Vm *vm, Source *source, ChunkKind kind);

/* For a language's `warn`. Looks for the letters of other libraries, `YYYY` and `DD`, in the
 * argument at `position` of each call of the row `format` of `module`. */
void lint_date_formats(Survey *survey, const Method *module, uint32_t position, const char *hint);
