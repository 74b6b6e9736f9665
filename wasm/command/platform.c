/* platform.c: the command's state, which optimises hot code as the package's states do. */
#include "cli/platform.h"

#include <stdlib.h>

#include "../backend/backend.h"
#include "api/zone.h"
#include "node.h"

/* Both give text that is never freed. */
FROM_NODE(systemName) const char *node_system_name(void);
FROM_NODE(processorName) const char *node_processor_name(void);
FROM_NODE(poll) void node_poll(Vm *vm);
FROM_NODE(zone) bool node_zone(const char *, double, int32_t *, bool *, char *);

/* Windows has no zone files, so the rules are those of JavaScript's Intl. */
bool zone_offset(Vm *vm, const char *zone, double unix_seconds, int32_t *offset, bool *is_summer,
                 char *abbreviation) {
    return node_zone(zone, unix_seconds, offset, is_summer, abbreviation);
}

tea_State *platform_new_state(steep_Language language) {
    static Host host;
    if (!host.poll) {
        host = os_host;
        host.system_name = node_system_name();
        host.processor_name = node_processor_name();
        host.poll = node_poll;
    }
    tea_State *T = steep_new_state(&(steep_Options){.language = language});
    if (!T) return NULL;
    T->vm.host = &host;
    optimizer_attach(&T->vm, &wasm_backend);
    return T;
}

/* The C library allocates through these, and wasm/libc has only `realloc` and `free`. */

FOR_NODE(malloc) void *malloc(size_t size) { return realloc(NULL, size); }
void *emscripten_builtin_malloc(size_t size) { return malloc(size); }

void *__libc_calloc(size_t count, size_t size) {
    void *block = malloc(count * size); /* It asks only for small tables of its own. */
    return block ? memset(block, 0, count * size) : NULL;
}
