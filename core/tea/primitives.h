/* primitives.h: the C functions that Tea's parser lowers its own constructs to. */
#pragma once
#include "vm/vm.h"

typedef enum {
    PRIMITIVE_RANGE,           /* (start, end, step?) */
    PRIMITIVE_INCLUSIVE_RANGE, /* The same. */
    PRIMITIVE_SLICE,           /* (receiver, start, end) reads `receiver[start:end]`. */
    PRIMITIVE_IS,              /* (value, class) */
    /* (list, count, position of the name with `...`, or -1) gives a list of `count` items. */
    PRIMITIVE_UNPACK,
    PRIMITIVE_CLASS,         /* (name) */
    PRIMITIVE_INHERIT,       /* (class, superclass) gives the superclass. */
    PRIMITIVE_DEFINE_MEMBER, /* (class, MemberKind, function), under the function's name. */
    PRIMITIVE_SUPER_METHOD,  /* (superclass, name, self) gives it unbound, to call at once. */
    PRIMITIVE_SUPER_MEMBER,  /* (superclass, name, self) */
    PRIMITIVE_IMPORT_NAME,   /* (name) */
    PRIMITIVE_IMPORT_PATH,   /* (path) */
    PRIMITIVE_IMPORT_EXPORT, /* (module, name) */
    PRIMITIVE_EXPORT,        /* (name, value) */
} Primitive;

extern const Method tea_primitives[];
