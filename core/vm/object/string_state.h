/* string_state.h: the strings that a state shares out, and the key of its hashes. */
#pragma once
#include "vm/object/value.h"

typedef struct Strings {
    uint64_t hash_key;
    String **interned; /* An open hash table, which keeps nothing alive. */
    uint32_t interned_count, interned_mask;
    String *empty, *constructor_name;
    String *out_of_memory, *over_memory_limit; /* Made beforehand, while there is memory. */
    String *bytes[256];                        /* Those of one byte. */
} Strings;
