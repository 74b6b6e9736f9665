/* registers.c: reading, writing and testing registers. */
#include "translation.h"

static uint32_t slot_of(Translation *translation, uint32_t operand) {
    uint8_t *slot = &translation->cache_slots[operand / sizeof(Value)];
    if (!*slot && translation->cached_count < MAX_CACHED_REGISTERS)
        *slot = (uint8_t)++translation->cached_count;
    return *slot;
}

static RegisterSet bit_of(Translation *translation, uint32_t operand) {
    const uint32_t slot = slot_of(translation, operand);
    return slot ? (RegisterSet)1 << (slot - 1) : 0;
}

/* A register without locals of its own is written through the scratch ones. */
static void access_local(Translation *translation, uint32_t opcode, uint32_t operand,
                         bool is_number) {
    const uint32_t slot = slot_of(translation, operand);
    assemble_with(&translation->out, opcode,
                  slot ? FIRST_CACHED_LOCAL + (slot - 1) * 2 + is_number : BITS + is_number);
}

/* Takes the register's bits from the wasm stack. */
static void cache(Translation *translation, uint32_t operand) {
    access_local(translation, LOCAL_TEE, operand, false);
    CODE(translation, F64_OF_BITS);
    access_local(translation, LOCAL_SET, operand, true);
    translation->known.cached |= bit_of(translation, operand);
}

static void load(Translation *translation, uint32_t operand) {
    CODE(translation, GET(BASE));
    assemble_access(&translation->out, I64_LOAD, operand);
}

static void make_current(Translation *translation, uint32_t operand) {
    const RegisterSet bit = bit_of(translation, operand);
    if (translation->known.cached & bit) return;
    Site *loop = current_loop(translation);
    if (loop) loop->wanted |= bit;
    load(translation, operand);
    cache(translation, operand);
}

void load_registers(Translation *translation, RegisterSet wanted) {
    for (uint32_t index = 0; index < translation->prototype->frame_size; index++) {
        const uint32_t slot = translation->cache_slots[index];
        if (slot && wanted >> (slot - 1) & 1) make_current(translation, index * sizeof(Value));
    }
}

void read_value(Translation *translation, uint32_t operand) {
    if (!slot_of(translation, operand)) {
        load(translation, operand);
        return;
    }
    make_current(translation, operand);
    access_local(translation, LOCAL_GET, operand, false);
}

void read_number(Translation *translation, uint32_t operand) {
    if (!slot_of(translation, operand)) {
        load(translation, operand);
        CODE(translation, F64_OF_BITS);
        return;
    }
    make_current(translation, operand);
    access_local(translation, LOCAL_GET, operand, true);
}

static void store(Translation *translation, uint32_t operand, bool is_number) {
    const RegisterSet bit = bit_of(translation, operand);
    CODE(translation, GET(BASE));
    access_local(translation, LOCAL_GET, operand, is_number);
    assemble_access(&translation->out, is_number ? F64_STORE : I64_STORE, operand);
    translation->known.cached |= bit;
    translation->known.numbers = (translation->known.numbers & ~bit) | (is_number ? bit : 0);
}

void write_value(Translation *translation, uint32_t operand) {
    cache(translation, operand);
    store(translation, operand, false);
}

void write_number(Translation *translation, uint32_t operand) {
    access_local(translation, LOCAL_TEE, operand, true);
    CODE(translation, BITS_OF_F64);
    access_local(translation, LOCAL_SET, operand, false);
    store(translation, operand, true);
}

bool is_known_number(Translation *translation, uint32_t operand) {
    return translation->known.numbers & bit_of(translation, operand);
}

void copy_register(Translation *translation, uint32_t to, uint32_t from) {
    if (to == from) return;
    const bool is_number = is_known_number(translation, from);
    (is_number ? read_number : read_value)(translation, from);
    (is_number ? write_number : write_value)(translation, to);
}

/* A real NaN fails too, and is left to the run loop. */
void require_number(Translation *translation, uint32_t operand) {
    if (is_known_number(translation, operand)) return;
    read_number(translation, operand);
    read_number(translation, operand);
    CODE(translation, F64_LE, I32_EQZ); /* One branch on x86-64, where F64_NE is two. */
    fail_if(translation);
    translation->known.numbers |= bit_of(translation, operand);
}

static void compare_tag(Translation *translation, uint32_t operand, uint32_t tag, uint32_t opcode) {
    read_value(translation, operand);
    CODE(translation, I64_CONST, 48, I64_SHR_U, I32_OF_I64);
    assemble_i32(&translation->out, tag);
    assemble(&translation->out, opcode);
}

void lacks_tag(Translation *translation, uint32_t operand, uint32_t tag) {
    compare_tag(translation, operand, tag, I32_NE);
}

static void require_object(Translation *translation, uint32_t operand, uint32_t tag,
                           uint32_t fails) {
    compare_tag(translation, operand, tag, fails);
    fail_if(translation);
    read_value(translation, operand);
    CODE(translation, I32_OF_I64, SET(OBJECT));
}

void require_tag(Translation *translation, uint32_t operand, uint32_t tag) {
    require_object(translation, operand, tag, I32_NE);
}

void require_fields(Translation *translation, uint32_t operand) {
    require_object(translation, operand, TAG_MAP, I32_LT_U);
}

void require_unwatched(Translation *translation, uint32_t operand) {
    if (is_known_number(translation, operand)) return;
    compare_tag(translation, operand, TAG_OBJECT, I32_GE_U);
    CODE(translation, GET(OBJECT), FIELD(I32_LOAD8, Object, flags), I32_AND);
    _Static_assert(OBJECT_WATCHED == 1, "the flag is masked by a comparison's outcome");
    fail_if(translation);
}

void write_object(Translation *translation, uint32_t operand, uint32_t tag) {
    assemble_i64(&translation->out, TAGGED(tag, 0));
    CODE(translation, GET(OBJECT), I64_OF_U32, I64_OR);
    write_value(translation, operand);
}

void load_fixed(Translation *translation, uint32_t opcode, const void *address) {
    CODE(translation, SMALL(0));
    assemble_access(&translation->out, opcode, (uintptr_t)address);
}
