/* timeline.c: birth numbers. */
#include "vm/timeline.h"

#include "vm/memory/pages.h"
#include "vm/observer.h"

static double *birth_word(const Object *object) {
    return (double *)((char *)object + object_size(object)) - 1;
}

double object_birth(const Object *object) { return *birth_word(object); }

void timeline_note_birth(Vm *vm, Object *object) {
    Timeline *timeline = vm->timeline;
    /* A pause is a chance to collect too. Taking it would make a replay differ from its run. */
    timeline->may_collect = vm->heap.young_bytes > vm->heap.young_limit;
    if (timeline->may_collect) vm->wants_checkpoint = true;
    if (!(NUMBERED_TYPES & TYPE_BIT(object->type))) return;
    double birth = 0;
    if (vm->observer) {
        const double first = (double)timeline->passed * BIRTHS_PER_MOMENT;
        birth = timeline->last_birth =
            (timeline->last_birth > first ? timeline->last_birth : first) + 1;
        if (birth == timeline->awaited_birth) timeline->awaited = object;
    }
    *birth_word(object) = birth;
}
