/* flow.c: from jumps to wasm's nested blocks.
 *
 * A loop is the stretch from the target of a backward jump to the last jump there. Each loop, and
 * the function itself, opens a block for every label directly within it, so a forward jump is a
 * branch out. Wasm cannot jump into a loop. To do that, code sets ENTRY and goes to the loop's
 * start, which sees it and branches on.
 *
 * The function is translated twice. The first pass finds out which loops make calls, and which
 * registers the others should load before they begin. */
#include "translation.h"

static Site *site_at(const Translation *translation, uint32_t offset) {
    return &translation->sites[offset - translation->start];
}

static uint32_t offset_of(const Translation *translation, const Word *pc) {
    return (uint32_t)(pc - translation->prototype->code);
}

static uint32_t offset_after(const Translation *translation, uint32_t offset) {
    return offset + opcode_length(translation->prototype->code[offset].plain);
}

Site *current_loop(const Translation *translation) {
    for (uint32_t index = translation->block_count; index--;)
        if (translation->blocks[index] / LOOP_LABEL == 1)
            return site_at(translation, translation->blocks[index] - LOOP_LABEL);
    return NULL;
}

void open_block(Translation *translation, uint32_t opcode, uint32_t label) {
    assemble_with(&translation->out, opcode, NO_RESULT);
    translation->blocks[translation->block_count++] = label;
}

void close_block(Translation *translation) {
    CODE(translation, END);
    translation->block_count--;
}

void branch(Translation *translation, uint32_t opcode, uint32_t label) {
    uint32_t depth = 0;
    while (translation->blocks[translation->block_count - 1 - depth] != label) depth++;
    assemble_with(&translation->out, opcode, depth);
}

static void merge(Knowledge *into, Knowledge known) {
    into->cached &= known.cached;
    into->numbers &= known.numbers;
}

static void branch_forward(Translation *translation, uint32_t opcode, uint32_t offset) {
    merge(&site_at(translation, offset)->known, translation->known);
    branch(translation, opcode, offset);
}

static void leave_at(Translation *translation, const Word *pc) {
    assemble_i32(&translation->out, (uintptr_t)pc);
    CODE(translation, SET(INDEX));
    branch(translation, BR, LEAVE_LABEL);
}

void jump(Translation *translation, uint32_t opcode) {
    const Word *target = translation->pc[1].target;
    const uint32_t offset = offset_of(translation, target);
    const uint32_t here = offset_of(translation, translation->pc);
    const bool is_outside = offset < translation->start || offset > translation->end;
    if (!is_outside && offset <= here) {
        branch(translation, opcode, LOOP_LABEL + offset);
        return;
    }
    const uint32_t loop = is_outside ? 0 : site_at(translation, offset)->loop;
    if (!is_outside && loop <= here + 1) {
        branch_forward(translation, opcode, offset);
        return;
    }
    if (opcode == BR_IF) open_block(translation, IF, INNER_LABEL);
    if (is_outside) {
        leave_at(translation, target);
    } else {
        assemble_i32(&translation->out, offset + 1);
        CODE(translation, SET(ENTRY));
        branch_forward(translation, BR, loop - 1);
    }
    if (opcode == BR_IF) close_block(translation);
}

void fail_if(Translation *translation) {
    if (translation->goes_on) {
        branch(translation, BR_IF, SLOW_LABEL);
        return;
    }
    open_block(translation, IF, INNER_LABEL);
    leave_at(translation, translation->pc);
    close_block(translation);
}

bool translate_unknown(Translation *translation) {
    if (translation->pc->handler & WAS_SLOW) return false;
    leave_at(translation, translation->pc);
    return true;
}

void forget_registers(Translation *translation) {
    translation->known = (Knowledge){0};
    for (uint32_t index = 0; index < translation->block_count; index++)
        if (translation->blocks[index] / LOOP_LABEL == 1)
            site_at(translation, translation->blocks[index] - LOOP_LABEL)->has_calls = true;
}

/* These fail in the ordinary course of things: a page fills up, or calls nest deep. */
static bool often_fails(const Word *pc) {
    switch (pc->plain) {
    case OP_INVOKE:
        return pc[3].key && handler_of(pc) != HANDLER_INVOKE_LENGTH &&
               !is_math_call(pc[4].value, pc->b + (handler_of(pc) == HANDLER_INVOKE_NUMBER));
    case OP_NEW_CELL:
    case OP_NEW_LIST:
    case OP_NEW_RECORD:
    case OP_CLOSURE:
    case OP_CALL:
    case OP_CALL_METHOD:
    case OP_NEW: return true;
    case OP_CALL_GLOBAL: return !is_math_call(*pc[1].global->location, pc->b);
    default: return false;
    }
}

static bool translate_quickly(Translation *translation) {
    return translate_arithmetic(translation) || translate_jump(translation) ||
           translate_data(translation) || translate_member(translation) ||
           translate_call(translation);
}

static void try_whole_product(Translation *translation) {
    const Word *end = whole_product_end(translation, translation->pc);
    if (!end) return;
    const Knowledge known = translation->known;
    open_block(translation, BLOCK, SLOW_LABEL);
    translate_whole_product(translation);
    branch_forward(translation, BR, offset_of(translation, end));
    close_block(translation);
    translation->known = known;
}

static void translate_instruction(Translation *translation) {
    const Word *pc = translation->pc;
    translation->goes_on = pc->handler & WAS_SLOW || often_fails(pc);
    if (!translation->goes_on) {
        if (!translate_quickly(translation)) translate_slowly(translation, true);
        return;
    }
    try_whole_product(translation);
    open_block(translation, BLOCK, DONE_LABEL);
    open_block(translation, BLOCK, SLOW_LABEL);
    if (translate_quickly(translation)) branch(translation, BR, DONE_LABEL);
    close_block(translation);
    translate_slowly(translation, pc->handler & WAS_SLOW);
    close_block(translation);
}

/* Opens the blocks of the labels that belong to `loop`, which is given as in a Site. */
static void open_labels(Translation *translation, uint32_t loop, uint32_t start, uint32_t end) {
    for (uint32_t offset = end; offset + 1 > start; offset--)
        if (site_at(translation, offset)->is_label && site_at(translation, offset)->loop == loop)
            open_block(translation, BLOCK, offset);
}

/* Sends a pending entry to its instruction, or to the inner loop that has it. */
static void dispatch_entry(Translation *translation, uint32_t start, uint32_t end, bool is_loop) {
    CODE(translation, GET(ENTRY));
    open_block(translation, IF, INNER_LABEL);
    for (uint32_t offset = start; offset < end;) {
        const uint32_t inner_end =
            is_loop && offset == start ? 0 : site_at(translation, offset)->loop_end;
        if (inner_end || takes_step(translation->prototype->code[offset].plain)) {
            CODE(translation, GET(ENTRY));
            assemble_i32(&translation->out, inner_end ? inner_end : offset + 1);
            CODE(translation, I32_LE_U);
            open_block(translation, IF, INNER_LABEL);
            if (!inner_end) CODE(translation, SMALL(0), SET(ENTRY));
            if (!inner_end && is_loop && offset == start) assemble_with(&translation->out, BR, 1);
            else branch_forward(translation, BR, offset);
            close_block(translation);
        }
        offset = inner_end ? inner_end : offset_after(translation, offset);
    }
    close_block(translation);
}

static void begin_loop(Translation *translation, uint32_t offset) {
    const Site *site = site_at(translation, offset);
    const RegisterSet wanted = site->has_calls ? 0 : site->wanted;
    load_registers(translation, wanted);
    translation->known = (Knowledge){wanted, 0};
    open_block(translation, LOOP, LOOP_LABEL + offset);
    open_labels(translation, offset + 1, offset, site->loop_end);
    dispatch_entry(translation, offset, site->loop_end, true);
}

static void translate_body(Translation *translation) {
    const Knowledge everything = {~(RegisterSet)0, ~(RegisterSet)0};
    for (uint32_t offset = translation->start; offset <= translation->end; offset++)
        site_at(translation, offset)->known = everything;
    translation->out.bytes.length = 0;
    translation->known = (Knowledge){0};
    load_fixed(translation, I32_LOAD, &translation->out.vm->stack.frame);
    CODE(translation, SET(FRAME));
    open_block(translation, BLOCK, LEAVE_LABEL);
    open_labels(translation, 0, translation->start, translation->end);
    dispatch_entry(translation, translation->start, translation->end, false);
    for (uint32_t offset = translation->start;; offset = offset_after(translation, offset)) {
        const Site *site = site_at(translation, offset);
        while (current_loop(translation) && current_loop(translation)->loop_end == offset)
            close_block(translation);
        if (site->is_label) {
            close_block(translation);
            merge(&translation->known, site->known);
        }
        translation->pc = translation->prototype->code + offset;
        if (offset == translation->end) break;
        if (site->loop_end) begin_loop(translation, offset);
        translate_instruction(translation);
        const Opcode opcode = translation->pc->plain;
        if (opcode == OP_JUMP || opcode == OP_RETURN) translation->known = everything;
    }
    leave_at(translation, translation->pc);
    close_block(translation);
    assemble_i32(&translation->out, (uintptr_t)translation->out.vm);
    CODE(translation, GET(INDEX));
    assemble_i32(&translation->out, (uintptr_t)translation->unit->functions[0]);
    call_import(translation, tier_leave, HELPER_TYPE);
    CODE(translation, END);
}

/* The label at a loop's start is outside the loop. */
static void find_structure(Translation *translation) {
    const uint32_t start = translation->start;
    const uint32_t end = translation->end;
    for (uint32_t offset = start; offset < end; offset = offset_after(translation, offset)) {
        const Word *pc = translation->prototype->code + offset;
        if (takes_step(pc->plain)) site_at(translation, offset)->is_label = true;
        const Word *product_end = whole_product_end(translation, pc);
        if (product_end) site_at(translation, offset_of(translation, product_end))->is_label = true;
        const uint32_t target = has_target(pc->plain) ? offset_of(translation, pc[1].target) : end;
        if (target < start || target > end) continue;
        site_at(translation, target)->is_label = true;
        if (target <= offset)
            site_at(translation, target)->loop_end = offset_after(translation, offset);
    }
    for (uint32_t offset = start; offset < end; offset++)
        for (uint32_t inside = offset + 1; inside < site_at(translation, offset)->loop_end;
             inside++)
            site_at(translation, inside)->loop = offset + 1;
}

static void *zeroed(Vm *vm, size_t size) { return memset(block_new(vm, size), 0, size); }

void translate_function(Unit *unit, Prototype *prototype, uint32_t start, uint32_t end) {
    Vm *vm = unit->code.vm;
    const uint32_t length = end - start;
    Translation translation = {.out = {vm},
                               unit,
                               prototype,
                               start,
                               end,
                               .sites = zeroed(vm, (length + 1) * sizeof(Site)),
                               .blocks = block_new(vm, (length * 2 + 16) * sizeof(uint32_t)),
                               .cache_slots = zeroed(vm, prototype->frame_size)};
    find_structure(&translation);
    translate_body(&translation);
    translate_body(&translation);

    const size_t body = assemble_begin_sized(&unit->code);
    assemble_unsigned(&unit->code, 3 + 2 * translation.cached_count);
    CODE(&unit->code, BITS - OBJECT, I32, 1, I64, 1, F64);
    for (uint32_t slot = 0; slot < translation.cached_count; slot++)
        CODE(&unit->code, 1, I64, 1, F64);
    assemble_bytes(&unit->code, translation.out.bytes.bytes, translation.out.bytes.length);
    assemble_end_sized(&unit->code, body);
}
