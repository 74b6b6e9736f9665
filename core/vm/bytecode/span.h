/* span.h: a place in a source text. */
#pragma once
#include "vm/base.h"

/* Bytes of a source text, `end` excluded. */
typedef struct Span {
    uint32_t start, end;
} Span;
