/* names.h: completion and hover. Neither runs script code, or declares anything. */
#pragma once
#include "vm/vm.h"

/* A name is described by a list with these items. */
enum {
    NAME_TEXT,
    NAME_KIND, /* "variable", "function", "class", "module", "method", "property" or "keyword". */
    /* Of a built-in, the owner and the name of its row, as the reference has them. Otherwise nil.
     */
    NAME_OWNER,
    NAME_ROW,
    /* Of anything else: a function's parameters, a variable's type or a module's name. Or nil. */
    NAME_DETAIL,
    NAME_DEFINITION, /* The offset at which the source defines it, or nil. */
    NAME_ITEM_COUNT,
};

/* What could be written at `offset`, whatever has been typed of it so far. Nearer names come first.
 * The source is taken as a further chunk of `module`. */
List *names_complete(Vm *vm, Module *module, const String *text, uint32_t offset);

/* The name that `offset` is in or touches, or NIL. `*span` is set to its place. */
Value names_describe(Vm *vm, Source *source, uint32_t offset, Span *span);
