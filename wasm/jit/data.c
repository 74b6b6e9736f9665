/* data.c: variables and items. */
#include "translation.h"

/* Leaves in INDEX a position within the length of OBJECT. After adding 2^52, a double's low bits
 * are its whole part, and anything negative, huge or not a number is far out of range. */
static void require_position(Translation *translation) {
    const Word *pc = translation->pc;
    if (pc->plain == OP_GET_ITEM || pc->plain == OP_PEEK_ITEM) {
        assemble_i64(&translation->out, pc->c);
    } else {
        read_number(translation, pc->c);
        CODE(translation, F64_TRUNC);
        assemble_f64(&translation->out, 0x1p52);
        CODE(translation, F64_ADD, BITS_OF_F64);
        assemble_i64(&translation->out, number_value(0x1p52));
        CODE(translation, I64_SUB);
    }
    CODE(translation, TEE(BITS), GET(OBJECT), FIELD(I32_LOAD, Object, length), I64_OF_U32,
         I64_GE_U);
    fail_if(translation);
    CODE(translation, GET(BITS), I32_OF_I64, SET(INDEX));
}

static void push_item_address(Translation *translation) {
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, List, items), GET(INDEX), SMALL(3), I32_SHL,
         I32_ADD);
}

void store_item(Translation *translation, uint32_t operand) {
    if (!is_known_number(translation, operand)) {
        read_value(translation, operand);
        assemble_i64(&translation->out, NIL);
        CODE(translation, I64_GE_U);
        open_block(translation, IF, INNER_LABEL);
        require_unwatched(translation, operand);
        CODE(translation, GET(OBJECT), GET(OBJECT), FIELD(I32_LOAD8, Object, flags));
        assemble_i32(&translation->out, ~(uint32_t)LIST_NUMBERS);
        CODE(translation, I32_AND, FIELD(I32_STORE8, Object, flags));
        close_block(translation);
    }
    push_item_address(translation);
    read_value(translation, operand);
    CODE(translation, I64_STORE, 0, 0);
}

static void require_set(Translation *translation) {
    assemble_i64(&translation->out, UNSET);
    CODE(translation, I64_EQ);
    fail_if(translation);
}

static void look_up(Translation *translation) {
    call_helper(translation, look_up_item, BASE);
    CODE(translation, TEE(BITS));
    require_set(translation);
    CODE(translation, GET(BITS));
    write_value(translation, translation->pc->a);
}

/* As index_quickly. */
static void translate_character(Translation *translation) {
    const Vm *vm = translation->out.vm;
    require_tag(translation, translation->pc->b, TAG_STRING);
    require_position(translation);
    if (opcode_has(translation->pc->plain, LENIENT)) {
        CODE(translation, GET(OBJECT), FIELD(I32_LOAD, String, characters), GET(OBJECT),
             FIELD(I32_LOAD, Object, length), I32_NE);
        fail_if(translation);
    }
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD, String, bytes), GET(INDEX), I32_ADD, I32_LOAD8,
         0, 0, SMALL(2), I32_SHL);
    assemble_access(&translation->out, I32_LOAD, (uintptr_t)vm->strings.bytes);
    CODE(translation, TEE(OBJECT), I32_EQZ);
    fail_if(translation);
    write_object(translation, translation->pc->a, TAG_STRING);
}

static void translate_item(Translation *translation) {
    require_tag(translation, translation->pc->b, TAG_LIST);
    require_position(translation);
    push_item_address(translation);
    CODE(translation, I64_LOAD, 0, 0);
    write_value(translation, translation->pc->a);
}

/* Goes on below if one of its guards fails. */
static void attempt(Translation *translation, void (*translate)(Translation *)) {
    const Knowledge before = translation->known;
    open_block(translation, BLOCK, SLOW_LABEL);
    translate(translation);
    branch(translation, BR, DONE_LABEL);
    close_block(translation);
    translation->known = before;
}

/* An index that has met more than items asks a helper, which needs no frame, about the rest. */
static void translate_read(Translation *translation) {
    if (!translation->goes_on || opcode_format(translation->pc->plain)[2] == 'i') {
        translate_item(translation);
        return;
    }
    attempt(translation, translate_character);
    attempt(translation, translate_item);
    look_up(translation);
}

static void access_cell(Translation *translation, bool writes) {
    const uint32_t operand = translation->pc->a;
    CODE(translation, SET(OBJECT));
    if (writes) {
        require_unwatched(translation, operand);
        fill(translation, offsetof(Cell, value), operand, 1);
    } else {
        CODE(translation, GET(OBJECT), FIELD(I64_LOAD, Cell, value));
        write_value(translation, operand);
    }
}

/* Top-level code may be caching the register that the Global points to, so it asks the run loop. */
static bool translate_global(Translation *translation) {
    const Word *pc = translation->pc;
    const Global *global = pc[1].global;
    if (pc->plain == OP_SET_GLOBAL) {
        if (translation->prototype->is_top_level) return false;
        assemble_i32(&translation->out, (uintptr_t)global);
        CODE(translation, SET(OBJECT));
        require_unwatched(translation, pc->a);
        load_fixed(translation, I32_LOAD, (const void *)&global->location);
        read_value(translation, pc->a);
        CODE(translation, I64_STORE, 0, 0);
        return true;
    }
    load_fixed(translation, I32_LOAD, (const void *)&global->location);
    CODE(translation, I64_LOAD, 0, 0, SET(BITS));
    if (pc->plain == OP_GET_GLOBAL) {
        CODE(translation, GET(BITS));
        require_set(translation);
    }
    CODE(translation, GET(BITS));
    write_value(translation, pc->a);
    return true;
}

bool translate_data(Translation *translation) {
    const Word *pc = translation->pc;
    switch (pc->plain) {
    case OP_MOVE:
    case OP_END_LIST: copy_register(translation, pc->a, pc->b); break;
    case OP_LOAD:
        assemble_i64(&translation->out, pc[1].value);
        if (is_number(pc[1].value)) CODE(translation, F64_OF_BITS);
        (is_number(pc[1].value) ? write_number : write_value)(translation, pc->a);
        break;
    case OP_GET_GLOBAL:
    case OP_PEEK_GLOBAL:
    case OP_SET_GLOBAL: return translate_global(translation);
    case OP_GET_CAPTURE:
        push_capture(translation, I64_LOAD, pc->b);
        write_value(translation, pc->a);
        break;
    case OP_GET_OUTER:
    case OP_SET_OUTER:
        push_capture(translation, I32_LOAD, pc->b);
        access_cell(translation, pc->plain == OP_SET_OUTER);
        break;
    case OP_GET_CELL:
    case OP_SET_CELL:
        read_value(translation, pc->b);
        CODE(translation, I32_OF_I64);
        access_cell(translation, pc->plain == OP_SET_CELL);
        break;
    case OP_CHECK_SET:
        read_value(translation, pc->a);
        require_set(translation);
        break;
    case OP_CHECK_BOOLEAN:
        read_value(translation, pc->a);
        CODE(translation, I64_CONST, 1, I64_OR);
        assemble_i64(&translation->out, TRUE_VALUE);
        CODE(translation, I64_NE);
        fail_if(translation);
        break;
    case OP_CHECK_LENGTH:
        require_tag(translation, pc->a, TAG_LIST);
        CODE(translation, GET(OBJECT), FIELD(I32_LOAD, Object, length));
        assemble_i32(&translation->out, pc->b);
        CODE(translation, I32_NE);
        fail_if(translation);
        break;
    case OP_OPERATE:
        if (pc->c != OPERATOR_IN) return false;
        look_up(translation);
        break;
    case OP_PEEK_INDEX:
    case OP_PEEK_ITEM:
    case OP_GET_INDEX:
    case OP_GET_ITEM: translate_read(translation); break;
    case OP_SET_INDEX:
        require_tag(translation, pc->b, TAG_LIST);
        require_position(translation);
        store_item(translation, pc->a);
        break;
    default: return translate_allocation(translation);
    }
    return true;
}
