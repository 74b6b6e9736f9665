/* zone.h: time zones, from the system's TZif files (RFC 8536).
 *
 * The C library can answer for one zone only, chosen by a variable that all threads share. So it
 * is asked about the local zone, and the files of the others are read here. */
#pragma once
#include "vm/vm.h"

/* The `zone_offset` of a Host. */
bool zone_offset(Vm *vm, const char *zone, double unix_seconds, int32_t *offset, bool *is_summer,
                 char *abbreviation);
