/* foreign.h: userdata that stands for an object of the host's own language.
 *
 * Scripts see an instance of a class with no members. The host, not the language, says what each
 * `object.name` means. */
#pragma once
#include "vm/language.h"
#include "vm/object/class.h"

typedef struct Foreign {
    /* Like the Language's, but the answer must suit every object of the class. */
    Member (*find_member)(Vm *vm, String *name, Access access);
} Foreign;

static inline bool is_foreign(Value value) {
    return tag_of(value) == TAG_INSTANCE && as_map(value)->shape->owner->foreign;
}
