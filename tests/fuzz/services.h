/* services.h: what must hold of lint, completion and hover, whatever the source. */
#pragma once
#include "harness.h"

/* Asks all three, the last two at `offset`. Unless `answers` is NULL, it gets a line for each
 * problem and name. */
void fuzz_services(const Language *language, Bytes source, uint32_t offset, FILE *answers);

/* An offset that differs from one input to the next. */
static inline uint32_t offset_within(Bytes source) {
    return source.size ? (uint32_t)(source.data[0] * 257U + source.data[source.size / 2]) %
                             (uint32_t)(source.size + 1)
                       : 0;
}
