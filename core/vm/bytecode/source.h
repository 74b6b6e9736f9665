/* source.h: a program's text, kept for error reports. Spans count its bytes as they were given,
 * with any byte order mark and carriage returns. */
#pragma once
#include "vm/state.h"

typedef struct Routine Routine;

struct Source {
    Object header;
    String *path; /* As errors show it. */
    String *text; /* Ends in a zero byte. */
    Module *module;
    String *real_path; /* Of the file that it came from, or NULL. Imports start from it. */
    Routine *routine;  /* Set while it is being compiled as one: see compiler/routine.h. */
};

typedef struct Position {
    uint32_t line, column; /* From 1. Columns count code points. */
    Span line_span;        /* Without its line break. */
} Position;

Source *source_new(Vm *vm, Module *module, String *path, String *text);

/* The offset of the first byte after any byte order mark. */
uint32_t source_start(const Source *source);

/* The length of the line break at `at`, or 0. CR LF and LF CR are one each. */
uint32_t source_line_break(const char *at);

/* Takes time in proportion to `offset`. Never allocates. */
Position source_locate(const Source *source, uint32_t offset);
/* The same, but searching on from an earlier position. */
Position source_locate_from(const Source *source, Position from, uint32_t offset);
