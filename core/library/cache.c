#include "library/cache.h"

/* A cache is a list of keys, each followed by its block, with the newest last. */
enum { CACHED_STRINGS = 16 };

void *cache_find(Vm *vm, Root root, const String *key, bool by_contents) {
    if (vm->roots[root] == NIL) return NULL;
    const List *cache = as_list(vm->roots[root]);
    for (uint32_t end = list_length(cache); end > 0; end -= 2) {
        const String *known = as_string(cache->items[end - 2]);
        if (known == key || (by_contents && string_equal(known, key)))
            return as_block(cache->items[end - 1]);
    }
    return NULL;
}

void cache_add(Vm *vm, Root root, String *key, void *block) {
    if (vm->roots[root] == NIL) vm->roots[root] = list_value(list_new(vm, 2));
    List *cache = as_list(vm->roots[root]);
    list_append_items(vm, cache, (Value[]){string_value(key), block_value(block)}, 2);
    for (Value oldest; list_length(cache) > 2 * CACHED_STRINGS;)
        list_remove_at(vm, cache, 0, &oldest);
}
