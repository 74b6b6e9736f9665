/* type_tests.c: the built-ins whose answers depend only on classes, such as `typeof` and `is`.
 *
 * All the values of a simple kind have one class. So for each such kind that the instruction has
 * met, the built-in is asked now, about a sample, and the code only has to test a tag. */
#include "optimize/builder.h"

static const struct {
    Kinds kind;
    uint8_t type;
    Value sample; /* Unless it is an object. */
} simple_kinds[] = {{KINDS_NUMBER, TYPE_NUMBER, 0},
                    {KIND_STRING, TYPE_STRING},
                    {KIND_LIST, TYPE_LIST},
                    {KIND_BOOLEAN, TYPE_BOOLEAN, TRUE_VALUE},
                    {KIND_NIL, TYPE_NIL, NIL}};

Ref build_type_test(Builder *builder, const Call *call, Helper quickly) {
    const Ref subject = call->arguments[0];
    const Ref last = call->arguments[call->count - 1];
    const Value class = call->count == 1 ? NIL : constant_value(builder, last);
    const Kinds expected = class == PENDING ? 0 : kinds_expected(builder, subject, 1);
    Label done = {builder->pc};
    for (size_t index = 0; index < COUNT_OF(simple_kinds); index++) {
        const Kinds kind = simple_kinds[index].kind;
        const Object object = {.type = simple_kinds[index].type};
        if (!(expected & kind)) continue;
        const Value sample =
            kind & KINDS_OBJECT ? object_value(&object) : simple_kinds[index].sample;
        builder->state->slots[SCRATCH_SLOT] =
            value_constant(builder, quickly(builder->vm, sample, class));
        jump_if(builder, is_of_kind(builder, subject, kind), &done);
    }
    if (is_reachable(builder))
        builder->state->slots[SCRATCH_SLOT] =
            consult(builder, quickly, subject, last, REGION_FIXED, 0);
    return take_scratch(builder, &done);
}
