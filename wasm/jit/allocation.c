/* allocation.c: making cells, lists, records and closures. */
#include "translation.h"

uint32_t depend_on(Translation *translation, void *object) {
    List *constants = translation->unit->functions[0]->constants;
    const Value value = object_value(object);
    uint32_t index = 0;
    while (index < list_length(constants) && constants->items[index] != value) index++;
    if (index == list_length(constants)) list_append(translation->out.vm, constants, value);
    return (uintptr_t)object;
}

void allocate(Translation *translation, Type type, uint32_t size, uint32_t flags, uint32_t length) {
    const SizeClass *cells = &translation->out.vm->heap.classes[size / 8];
    const Object header = {(uint8_t)type, 0, (uint8_t)(size / 8), (uint8_t)flags, length};
    load_fixed(translation, I32_LOAD, (const void *)&cells->cursor);
    CODE(translation, TEE(OBJECT));
    load_fixed(translation, I32_LOAD, (const void *)&cells->limit);
    CODE(translation, I32_EQ);
    fail_if(translation);
    CODE(translation, SMALL(0), GET(OBJECT));
    assemble_i32(&translation->out, size);
    CODE(translation, I32_ADD);
    assemble_access(&translation->out, I32_STORE, (uintptr_t)&cells->cursor);
    CODE(translation, GET(OBJECT));
    assemble_i64(&translation->out, *(const uint64_t *)&header);
    CODE(translation, I64_STORE, 0, 0);
}

static void set_word(Translation *translation, uint32_t offset, uint32_t word) {
    CODE(translation, GET(OBJECT));
    assemble_i32(&translation->out, word);
    assemble_access(&translation->out, I32_STORE, offset);
}

void fill(Translation *translation, uint32_t offset, uint32_t first, uint32_t count) {
    for (uint32_t bytes = 0; bytes < count * sizeof(Value); bytes += sizeof(Value)) {
        CODE(translation, GET(OBJECT));
        read_value(translation, first + bytes);
        assemble_access(&translation->out, I64_STORE, offset + bytes);
    }
}

void allocate_record(Translation *translation, Type type, Shape *shape, uint32_t capacity) {
    allocate(translation, type, sizeof(Map) + capacity * sizeof(Value),
             capacity * OBJECT_FIRST_FREE_FLAG, shape->header.length);
    set_word(translation, offsetof(Map, shape), depend_on(translation, shape));
    CODE(translation, GET(OBJECT), GET(OBJECT), SMALL(sizeof(Map)), I32_ADD,
         FIELD(I32_STORE, Map, slots));
}

static void translate_list(Translation *translation) {
    const Word *pc = translation->pc;
    const uint32_t capacity = pc->c ? pc->c : EMPTY_LIST_CAPACITY;
    bool are_numbers = true;
    for (uint32_t index = 0; index < pc->c; index++)
        are_numbers &= is_known_number(translation, pc->b + index * sizeof(Value));
    allocate(translation, TYPE_LIST, sizeof(List) + capacity * sizeof(Value),
             are_numbers * LIST_NUMBERS, pc->c);
    CODE(translation, GET(OBJECT), GET(OBJECT), SMALL(sizeof(List)), I32_ADD,
         FIELD(I32_STORE, List, items));
    set_word(translation, offsetof(List, capacity), capacity);
    set_word(translation, offsetof(List, head), 0);
    fill(translation, sizeof(List), pc->b, pc->c);
    write_object(translation, pc->a, TAG_LIST);
}

void push_capture(Translation *translation, uint32_t opcode, uint32_t index) {
    CODE(translation, GET(BASE), SMALL(sizeof(Value)), I32_SUB, I32_LOAD, 0, 0);
    assemble_access(&translation->out, opcode, offsetof(Closure, captures) + index * sizeof(Value));
}

static void translate_closure(Translation *translation) {
    const Prototype *prototype = translation->pc[1].prototype;
    const uint32_t count = prototype->capture_count;
    allocate(translation, TYPE_CLOSURE, sizeof(Closure) + count * sizeof(Value), 0, count);
    set_word(translation, offsetof(Closure, prototype), (uintptr_t)prototype);
    write_object(translation, translation->pc->a, TAG_CLOSURE);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t from = prototype->captures[index];
        CODE(translation, GET(OBJECT));
        if (from < CAPTURE_OUTER) read_value(translation, from * sizeof(Value));
        else push_capture(translation, I64_LOAD, from - CAPTURE_OUTER);
        assemble_access(&translation->out, I64_STORE,
                        offsetof(Closure, captures) + index * sizeof(Value));
    }
}

static bool fits_cell(uint32_t fixed_size, uint32_t value_count) {
    return fixed_size + value_count * sizeof(Value) <= LARGEST_EXACT_SIZE;
}

bool translate_allocation(Translation *translation) {
    const Word *pc = translation->pc;
    if (pc->plain == OP_NEW_CELL) {
        allocate(translation, TYPE_CELL, sizeof(Cell), 0, 0);
        fill(translation, offsetof(Cell, value), pc->b, 1);
        write_object(translation, pc->a, TAG_OBJECT);
    } else if (pc->plain == OP_NEW_LIST && fits_cell(sizeof(List), pc->c)) {
        translate_list(translation);
    } else if (pc->plain == OP_CLOSURE &&
               fits_cell(sizeof(Closure), pc[1].prototype->capture_count)) {
        translate_closure(translation);
    } else if (pc->plain == OP_NEW_RECORD && fits_cell(sizeof(Map), pc[1].shape->header.length)) {
        allocate_record(translation, TYPE_MAP, pc[1].shape, pc[1].shape->header.length);
        fill(translation, sizeof(Map), pc->b, pc[1].shape->header.length);
        write_object(translation, pc->a, TAG_MAP);
    } else {
        return false;
    }
    return true;
}
