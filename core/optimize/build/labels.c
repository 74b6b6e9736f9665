/* labels.c: the places in the bytecode that have been jumped to, and not yet reached. */
#include "optimize/builder.h"

Waiting *find_waiting(Builder *builder, const OpenFrame *frame, const Word *pc) {
    for (uint32_t index = 0; index < builder->waiting_count; index++) {
        Waiting *waiting = &builder->waiting[index];
        if (waiting->frame == frame && (!pc || waiting->label.pc == pc)) return waiting;
    }
    return NULL;
}

Label *label_at(Builder *builder, const Word *pc) {
    for (OpenLoop *loop = builder->loop; loop && loop->frame == builder->frame; loop = loop->outer)
        if (loop->head.pc == pc) return &loop->head;
    Waiting *waiting = find_waiting(builder, builder->frame, pc);
    if (waiting) return &waiting->label;
    waiting = find_waiting(builder, NULL, NULL);
    if (!waiting && builder->waiting_count == MAX_EDGES) refuse_as_too_large(builder);
    if (!waiting) waiting = &builder->waiting[builder->waiting_count++];
    *waiting = (Waiting){builder->frame, {pc}};
    return &waiting->label;
}

Label *target_label(Builder *builder) { return label_at(builder, builder->instruction.target); }

void place_waiting(Builder *builder, Waiting *waiting) {
    place_label(builder, &waiting->label);
    waiting->frame = NULL;
}
