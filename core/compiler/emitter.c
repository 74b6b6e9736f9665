/* emitter.c: instructions, jumps, registers and locations. */
#include "compiler/emitter.h"

#include "vm/bytecode/decoder.h"

enum { MAX_CODE_LENGTH = 1 << 27, TICK_INTERVAL = 256 };

void emitter_begin(Emitter *emitter, Tree *tree, Emitter *enclosing, const Function *function) {
    List *constants = list_new(tree->vm, 2);
    Prototype *prototype = heap_allocate_zeroed(tree->vm, TYPE_PROTOTYPE, sizeof(Prototype));
    prototype->constants = constants;
    prototype->name = function->name;
    prototype->source = tree->source;
    prototype->span = function->span;
    prototype->code = tree->spare_code;
    prototype->locations = tree->spare_locations;
    tree->spare_code = tree->spare_locations = NULL;
    *emitter = (Emitter){.tree = tree,
                         .vm = tree->vm,
                         .enclosing = enclosing,
                         .function = function,
                         .prototype = prototype,
                         .exposed = DISCARD,
                         .is_reachable = true};
    emit_location(emitter, &(Node){.span = function->span, .extent = function->span});
}

void *emitter_grow(Emitter *emitter, void *array, uint32_t count, size_t element_size) {
    if (array && (count + 1) * element_size <= blob_capacity(array)) return array;
    /* The largest arrays grow while the tree is at its largest too. */
    const uint32_t spare = count < 1 << 19 ? count / 2 + 8 : count / 16;
    return blob_resize(emitter->vm, array, ((uint64_t)count + spare) * element_size);
}

void emit_location(Emitter *emitter, const Node *node) {
    Prototype *prototype = emitter->prototype;
    uint32_t count = prototype->location_count;
    if (count && prototype->locations[count - 1].offset == prototype->code_length) count--;
    prototype->locations = emitter_grow(emitter, prototype->locations, count, sizeof(Location));
    prototype->locations[count] =
        (Location){prototype->code_length, .span = node->span, .extent = node->extent};
    prototype->location_count = count + 1;
    emitter->span = node->span;
}

Word *emit(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c) {
    Prototype *prototype = emitter->prototype;
    const uint32_t length = opcode_length(opcode);
    if (prototype->code_length > MAX_CODE_LENGTH)
        tree_error(emitter->tree, emitter->span, NULL, "Function is too long");
    prototype->code =
        emitter_grow(emitter, prototype->code, prototype->code_length + length, sizeof(Word));
    ASSERT((a | b | c) <= UINT16_MAX);
    Word *instruction = prototype->code + prototype->code_length;
    prototype->code_length += length;
    for (uint32_t word = 1; word < length; word++) instruction[word].value = 0;
    *instruction =
        (Word){.plain = (uint8_t)opcode, .a = (uint16_t)a, .b = (uint16_t)b, .c = (uint16_t)c};
    if (opcode_has(opcode, ENDS_PATH)) emitter->is_reachable = false;
    return instruction;
}

Value emitter_keep(Emitter *emitter, Value value) {
    if (is_object(value)) list_append(emitter->vm, emitter->prototype->constants, value);
    return value;
}

Word *emit_with_constant(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c,
                         Value constant) {
    Word *instruction = emit(emitter, opcode, a, b, c);
    instruction[1].value = emitter_keep(emitter, constant);
    return instruction;
}

void emit_move(Emitter *emitter, Register to, Register from) {
    if (to != from && to != DISCARD) emit(emitter, OP_MOVE, to, from, 0);
}

void emit_load(Emitter *emitter, Register to, Value constant) {
    if (to != DISCARD) emit_with_constant(emitter, OP_LOAD, to, 0, 0, constant);
}

Word *emit_jump(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c, Jumps *jumps) {
    ASSERT(opcode_format(opcode)[3] == 'J');
    Word *instruction = emit(emitter, opcode, a, b, c);
    instruction[1].value = *jumps;
    *jumps = (Jumps)(instruction + 1 - emitter->prototype->code);
    return instruction;
}

void emit_goto(Emitter *emitter, Jumps *jumps) {
    if (emitter->is_reachable) emit_jump(emitter, OP_JUMP, 0, 0, 0, jumps);
}

uint32_t emitter_label(Emitter *emitter) {
    emitter->is_reachable = true;
    return emitter->prototype->code_length;
}

void aim_jumps(Emitter *emitter, Jumps jumps, uint32_t label) {
    while (jumps) {
        Word *target = &emitter->prototype->code[jumps];
        jumps = (Jumps)target->value;
        target->value = label;
    }
}

void land_jumps(Emitter *emitter, Jumps jumps) {
    if (jumps) aim_jumps(emitter, jumps, emitter_label(emitter));
}

void emit_occasional_tick(Emitter *emitter) {
    if (++emitter->unticked % TICK_INTERVAL) return;
    vm_charge(emitter->vm, TICK_INTERVAL);
    emit(emitter, OP_TICK, 0, 0, 0);
}

Register reserve_registers(Emitter *emitter, uint32_t count) {
    const Register first = emitter->next_free;
    if (count >= MAX_REGISTERS - first)
        tree_error(emitter->tree, emitter->span, NULL, "Too many variables and values at once");
    emitter->next_free += count;
    if (emitter->prototype->frame_size < emitter->next_free)
        emitter->prototype->frame_size = emitter->next_free;
    return first;
}

/* Turns a register's number into its distance in bytes from the frame's base. */
static void scale(const Prototype *prototype, uint16_t *operand) {
    ASSERT(*operand == DISCARD || *operand < prototype->frame_size);
    *operand =
        (uint16_t)((*operand == DISCARD ? prototype->frame_size - 1 : *operand) * sizeof(Value));
}

/* Registers become byte offsets and labels become addresses, now that the code has its place. */
static void resolve_operands(const Prototype *prototype, Word *instruction) {
    const char *format = opcode_format(instruction->plain);
    if (is_register_letter(format[0])) scale(prototype, &instruction->a);
    if (is_register_letter(format[1])) scale(prototype, &instruction->b);
    if (is_register_letter(format[2])) scale(prototype, &instruction->c);
    Word *word = instruction + 1;
    for (const char *letter = format + 3; *letter; letter++, word++) {
        if (*letter == 'J') word->target = prototype->code + word->value;
        if (*letter != 'R') continue;
        scale(prototype, &word->d);
        scale(prototype, &word->e);
    }
}

/* Gives an array with no room to spare. A small one is a copy, and the next function is built in
 * the original, so that it does not leave a trail of outgrown arrays. */
static void *trim(Vm *vm, void *blob, size_t size, void **spare) {
    if (size > LARGEST_CELL_SIZE) return blob_resize(vm, blob, size);
    *spare = blob;
    return memcpy(blob_new(vm, size), blob, size);
}

Prototype *emitter_finish(Emitter *emitter) {
    Vm *vm = emitter->vm;
    Prototype *prototype = emitter->prototype;
    prototype->frame_size++; /* For DISCARD. */
    prototype->code = trim(vm, prototype->code, prototype->code_length * sizeof(Word),
                           &emitter->tree->spare_code);
    prototype->locations =
        trim(vm, prototype->locations, prototype->location_count * sizeof(Location),
             &emitter->tree->spare_locations);
    const Word *end = prototype->code + prototype->code_length;
    for (Word *pc = prototype->code; pc < end; pc += opcode_length(pc->plain))
        resolve_operands(prototype, pc);
    prototype_prepare(vm, prototype);
    prototype->next = vm->heap.weak.prototypes;
    vm->heap.weak.prototypes = prototype;
    heap_remember(vm, prototype);
    return prototype;
}
