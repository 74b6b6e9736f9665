/* spreading.c: `[...a, b]` and `f(...a)` where the lists have been sunk, as is the rest parameter
 * of an inlined function. Their items are then known one by one, and no list is made at all. */
#include "optimize/builder.h"
#include "optimize/runtime/helpers.h"

/* Adds the list's items to the call's arguments, if it is sunk and they fit. */
static bool gather_items(const Builder *builder, Call *call, Ref list) {
    const Ref *sunk = sunk_slots(builder, list);
    if (!sunk || sunk_type(builder, list) != TYPE_LIST ||
        call->count + sunk_room(builder, list) > MOST_FREE_ITEMS)
        return false;
    for (uint32_t index = 0; index < sunk_room(builder, list); index++)
        call->arguments[call->count++] =
            resolve_sunk(builder, builder->state, sunk[SUNK_PARTS + index]);
    return true;
}

bool build_sunk_filling(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    const Opcode opcode = instruction->opcode;
    Call items = {0};
    if (opcode == OP_BEGIN_LIST) {
        if (as_number(instruction->subject.value) > MOST_FREE_ITEMS) return false;
    } else if ((opcode != OP_APPEND && opcode != OP_SPREAD) ||
               !gather_items(builder, &items, read_input(builder, 0)) ||
               (opcode == OP_SPREAD && !gather_items(builder, &items, read_input(builder, 1)))) {
        return false;
    }
    if (items.count + instruction->listed_count > MOST_FREE_ITEMS) return false;
    for (uint32_t index = 0; index < instruction->listed_count; index++)
        items.arguments[items.count++] =
            read_register(builder, (int32_t)instruction_listed(instruction, index));
    const Ref list = sink_object(builder, TYPE_LIST, NULL, items.count);
    memcpy(sunk_slots(builder, list) + SUNK_PARTS, items.arguments, items.count * sizeof(Ref));
    write_register(builder,
                   (int32_t)(opcode == OP_BEGIN_LIST ? instruction->results[0]
                                                     : instruction->inputs[0].source),
                   list);
    return true;
}

bool build_spread_call(Builder *builder) {
    const Instruction *instruction = &builder->instruction;
    const int32_t place = (int32_t)instruction->listed_start;
    Call call = {read_register(builder, place), .place = instruction->listed_start,
                 .result = (int32_t)instruction->results[0]};
    if (instruction->number != OP_CALL ||
        !gather_items(builder, &call, read_register(builder, place + 2)))
        return false;
    call_value(builder, &call, NULL);
    return true;
}
