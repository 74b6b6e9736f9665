/* class.h: classes, both those of scripts and those of the built-in types. */
#pragma once
#include "vm/object/native.h"

typedef enum {
    MEMBER_METHOD, /* Gets a receiver. The constructor is one of these. */
    MEMBER_STATIC, /* Gets none. A binary operator is one of these, named by its symbol. */
    MEMBER_GETTER,
    MEMBER_SETTER,
    MEMBER_KIND_COUNT,
} MemberKind;

enum { SPECIAL_MEMBER_COUNT = 28 };

struct Class {
    Object header;
    String *name;
    Class *superclass;               /* Or NULL. Members are copied down, never looked up. */
    Map *members[MEMBER_KIND_COUNT]; /* Each NULL while empty. */
    const Method *unread_rows;       /* Become members when first needed. */
    Shape *root_shape;
    Shape *table_shapes[2];        /* By `may_hide_members`. */
    Value constructor;             /* Or UNSET. */
    List *initializers;            /* Methods that run before the constructor, or NULL. */
    Map *declared_fields;          /* Its keys are the names that they set. Or NULL. */
    uint32_t field_hint;           /* The most fields that an instance has had. */
    const struct Foreign *foreign; /* Set if it stands for a host's objects: see run/foreign.h. */
    bool is_builtin;
    bool needs_constructor; /* `new` fails if it has none. */
    /* In its maps or instances every string key is a field, however it was written: see map.h. */
    bool keys_are_fields;
    bool is_cached, has_cached_write;     /* An inline cache may depend on its members. */
    bool has_cached_fallback;             /* Or on which names it does not have. */
    Value specials[SPECIAL_MEMBER_COUNT]; /* For class_find_special. Each is 0 until asked for. */
};

Class *class_new(Vm *vm, String *name);
/* A class whose members are these rows, which may be NULL. */
Class *class_new_builtin(Vm *vm, const char *name, const Method *rows);

/* Adds a member. It replaces every other of that name, except that a getter and a setter may share
 * one. */
void class_define(Vm *vm, Class *class, MemberKind kind, String *name, Value member);
/* Copies in the members of `other`, over any of the same name. */
void class_copy_members(Vm *vm, Class *class, Class *other);

/* The member, or UNSET. */
Value class_find(Vm *vm, Class *class, MemberKind kind, String *name);
Value class_find_c(Vm *vm, Class *class, MemberKind kind, const char *name);
/* The same for a member that operations look for each time, such as an operator's. The language
 * gives each of those a `slot` of its own, where the answer is kept. */
ALWAYS_INLINE Value class_find_special(Vm *vm, Class *class, uint32_t slot, MemberKind kind,
                                       const char *name) {
    ASSERT(slot < SPECIAL_MEMBER_COUNT);
    if (UNLIKELY(!class->specials[slot]))
        class->specials[slot] = class_find_c(vm, class, kind, name);
    return class->specials[slot];
}
/* Name to member, or NULL if there is none of that kind. */
const Map *class_members(Vm *vm, Class *class, MemberKind kind);

/* The class that the language's `types` table describes. Every visible type has one. */
Class *class_of_type(Vm *vm, Type type);
Class *class_of(Vm *vm, Value value);

Value instance_new(Vm *vm, Class *class);
