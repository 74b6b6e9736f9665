/* decoder.c: reading an instruction's words by its format. */
#include "vm/bytecode/decoder.h"

#include "vm/object/map.h"

/* A call is laid out as its callee, its receiver and then its arguments. */
enum { RECEIVER_PLACE = 1, ARGUMENTS_PLACE = 2, LOOP_POSITION_PLACE = 1, LOOP_STATE_SIZE = 3 };

static void add_input(Instruction *instruction, uint32_t source, Value constant) {
    const bool is_left = source == NO_REGISTER && instruction->traits & CONSTANT_LEFT;
    instruction->inputs[is_left ? 0 : instruction->input_count] = (Input){source, constant};
    instruction->input_count++;
}

static void add_result(Instruction *instruction, uint32_t result) {
    instruction->results[instruction->result_count++] = result;
}

static void list_from_register(Instruction *instruction, uint32_t start, uint32_t count) {
    instruction->listed_start = instruction->first_listed = start;
    instruction->listed_count = count;
}

static void read_operand(Instruction *instruction, char letter, const uint32_t *operand) {
    const uint32_t place = *operand / sizeof(Value);
    switch (letter) {
    case '1':
    case '2':
    case '3':
        instruction->inputs[letter - '1'].source = place;
        instruction->input_count++;
        break;
    case 'u': add_input(instruction, place, 0); /* fall through */
    case 'd': add_result(instruction, place); break;
    case 'n': instruction->number = *operand; break;
    case 'i': add_input(instruction, NO_REGISTER, number_value(*operand)); break;
    case 'o':
        instruction->written = *operand % OPERANDS_SWAPPED;
        instruction->is_swapped =
            *operand & OPERANDS_SWAPPED && !(instruction->traits & CONSTANT_LEFT);
        if (instruction->operation == OPERATOR_NONE) instruction->operation = *operand;
        break;
    case 's':
        add_input(instruction, place, 0);
        for (uint32_t part = 0; part < LOOP_STATE_SIZE; part++)
            add_result(instruction, place + part);
        break;
    case 'l': add_result(instruction, place + LOOP_POSITION_PLACE); /* fall through */
    case 't': list_from_register(instruction, place, LOOP_STATE_SIZE); break;
    case 'v': list_from_register(instruction, place, operand[1]); break;
    case 'm':
    case 'f':
        add_input(instruction, place, 0);
        if (letter == 'm') add_input(instruction, place + RECEIVER_PLACE, 0);
        /* fall through */
    case 'a': list_from_register(instruction, place + ARGUMENTS_PLACE, operand[1]); break;
    default: break;
    }
}

static void read_word(Instruction *instruction, char letter, const Word *word) {
    switch (letter) {
    case 'K': add_input(instruction, NO_REGISTER, word->value); break;
    case 'J': instruction->target = word->target; break;
    case 'R':
        add_input(instruction, word->d / sizeof(Value), 0);
        instruction->first_listed = word->e / sizeof(Value);
        break;
    case 'C': break;
    case 'S': instruction->listed_count = word->shape->header.length; /* fall through */
    default: instruction->subject = *word;
    }
}

Operand instruction_operand(const Word *pc, uint32_t index) {
    const char letter = opcode_format(pc->plain)[index];
    if (!letter) return (Operand){0};
    if (index >= 3) return (Operand){letter, .word = pc[index - 2]};
    const uint32_t operands[] = {pc->a, pc->b, pc->c};
    return (Operand){letter, operands[index] / (is_register_letter(letter) ? sizeof(Value) : 1)};
}

Instruction instruction_decode(const Word *pc) {
    ASSERT(pc->plain < OPCODE_COUNT);
    const OpcodeInfo *info = &opcode_info[pc->plain];
    Instruction instruction = {pc->plain,       info->action,           info->operation,
                               info->operation, .traits = info->traits, .next = pc + info->length};
    const uint32_t operands[] = {pc->a, pc->b, pc->c, 0};
    for (uint32_t index = 0; index < 3; index++)
        read_operand(&instruction, info->format[index], operands + index);
    for (uint32_t index = 1; index < info->length; index++)
        read_word(&instruction, info->format[index + 2], pc + index);
    return instruction;
}
