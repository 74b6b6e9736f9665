/* environment.c: where a testing build reads its switches. See tests/testing-wasm.js. */
#include <stdbool.h>
#include <stdlib.h>

#ifdef STEEP_TESTING

/* False if the variable is not set. */
__attribute__((import_module("testing"), import_name("readVariable"))) bool
read_variable(const char *name, char *value, size_t room);

char *getenv(const char *name) {
    static char value[16];
    return read_variable(name, value, sizeof value) ? value : NULL;
}

#endif
