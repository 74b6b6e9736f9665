/* disassemble.c: listing a function's instructions, and those of the functions within it. */
#include "compiler/disassemble.h"

#include "vm/bytecode/decoder.h"

#define AS_NAME(name, ...) #name "\0"
#define AS_MEANING(name, format, meaning, ...) meaning,

const char *const opcode_meanings[OPCODE_COUNT] = {OPCODES(AS_MEANING)};

const char *opcode_name(Opcode opcode) {
    const char *name = OPCODES(AS_NAME);
    for (Opcode before = 0; before < opcode; before++) name += strlen(name) + 1;
    return name;
}

enum { LONGEST_SHOWN_STRING = 40 };

static void add_constant(Vm *vm, Buffer *text, Value constant) {
    if (is_number(constant)) {
        buffer_format(vm, text, "%g", as_number(constant));
    } else if (is_wide(constant)) {
        vm->language->add_preview(vm, text, constant, false, SIZE_MAX);
    } else if (is_string(constant)) {
        const String *string = as_string(constant);
        uint32_t shown = 0;
        buffer_add_byte(vm, text, '"');
        for (; shown < string_length(string); shown++) {
            const char byte = string->bytes[shown];
            if (shown >= LONGEST_SHOWN_STRING && (byte & 0xC0) != 0x80) break;
            if ((uint8_t)byte < ' ') buffer_format(vm, text, "\\x%02x", byte);
            else buffer_add_byte(vm, text, byte);
        }
        buffer_add_c(vm, text, shown < string_length(string) ? "...\"" : "\"");
    } else {
        buffer_add_c(vm, text,
                     constant == UNSET         ? "unset"
                     : constant == TRUE_VALUE  ? "true"
                     : constant == FALSE_VALUE ? "false"
                                               : vm->language->type_name(constant));
    }
}

static void add_operand(Vm *vm, Buffer *text, const Prototype *prototype,
                        const Instruction *instruction, Operand operand) {
    const Word *word = &operand.word;
    switch (operand.letter) {
    case '-':
    case 'C': return;
    case 'n':
    case 'i': buffer_format(vm, text, "%u", operand.number); break;
    case 'o': /* Any other opcode names its operator. */
        if (instruction->opcode != OP_OPERATE) return;
        buffer_add_c(vm, text, operator_symbol(instruction->operation));
        break;
    case 'N':
    case 'K': add_constant(vm, text, word->value); break;
    case 'J': buffer_format(vm, text, "-> %d", (int)(word->target - prototype->code)); break;
    case 'G': buffer_add_string(vm, text, word->global->name); break;
    case 'P': buffer_add_string(vm, text, prototype_title(vm, word->prototype)); break;
    case 'M': buffer_add_c(vm, text, word->method->name); break;
    case 'R':
        buffer_format(vm, text, instruction->listed_count ? "r%u r%u" : "r%u",
                      instruction->inputs[instruction->input_count - 1].source,
                      instruction->first_listed);
        break;
    case 'S':
        buffer_add_byte(vm, text, '{');
        for (uint32_t key = 0; key < word->shape->header.length; key++)
            buffer_format(vm, text, "%s%p", key ? ", " : "", word->shape->keys[key]);
        buffer_add_byte(vm, text, '}');
        break;
    default: buffer_format(vm, text, "r%u", operand.number);
    }
    buffer_add_byte(vm, text, ' ');
}

static String *describe_operands(Vm *vm, const Prototype *prototype, const Word *pc) {
    const Instruction instruction = instruction_decode(pc);
    Buffer text = {0};
    Operand operand;
    for (uint32_t index = 0; (operand = instruction_operand(pc, index)).letter; index++)
        add_operand(vm, &text, prototype, &instruction, operand);
    if (text.length) text.length--;
    return buffer_finish(vm, &text);
}

static Value record_of(Vm *vm, const char *names, const Value *values) {
    Map *map = map_new(vm);
    for (; *names; names += strlen(names) + 1) map_set_field_c(vm, map, names, *values++);
    return map_value(map);
}

static Value list_function(Vm *vm, const Prototype *prototype, Position *position) {
    *position = source_locate_from(prototype->source, *position, prototype->span.start);
    const uint32_t first_line = position->line;
    List *instructions = list_new(vm, 0);
    for (uint32_t offset = 0; offset < prototype->code_length;) {
        const Word *pc = prototype->code + offset;
        const Instruction instruction = instruction_decode(pc);
        const Span span = prototype_location(prototype, offset)->span;
        *position = source_locate_from(prototype->source, *position, span.start);
        vm_charge(vm, 16 + position->line_span.end - position->line_span.start);
        const Value fields[] = {number_value(offset), number_value(position->line),
                                string_value(string_intern_c(vm, opcode_name(instruction.opcode))),
                                string_value(describe_operands(vm, prototype, pc))};
        list_append(vm, instructions, record_of(vm, "offset\0line\0op\0operands\0", fields));
        offset = (uint32_t)(instruction.next - prototype->code);
    }
    const Value fields[] = {string_value(prototype_title(vm, prototype)), number_value(first_line),
                            list_value(instructions)};
    return record_of(vm, "name\0line\0instructions\0", fields);
}

List *prototypes_within(Vm *vm, const Prototype *outermost) {
    List *all = list_from(vm, (const Value[]){object_value(outermost)}, 1);
    for (uint32_t next = 0; next < list_length(all); next++) {
        const Prototype *prototype = as_address(all->items[next]);
        for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
            const Instruction instruction = instruction_decode(pc);
            if (instruction.action == ACTION_CLOSURE)
                list_append(vm, all, object_value(instruction.subject.prototype));
            pc = instruction.next;
        }
    }
    return all;
}

List *disassemble(Vm *vm, const Prototype *prototype) {
    List *all = prototypes_within(vm, prototype);
    Position position = {0};
    for (uint32_t index = 0; index < list_length(all); index++)
        list_set(vm, all, index, list_function(vm, as_address(all->items[index]), &position));
    return all;
}
