/* opcodes.c: the opcode table as data, both ways round. */
#include "vm/bytecode/opcodes.h"

#define AS_INFO(name, format, meaning, action, operation, traits) \
    {format, sizeof(format) - 3, ACTION_##action, OPERATOR_##operation, traits},

const OpcodeInfo opcode_info[OPCODE_COUNT] = {OPCODES(AS_INFO)};

#define AS_CHOICE(name, format, meaning, action, operation, traits) \
    [OPERATOR_##operation][traits] = OP_##name + 1,

Opcode opcode_for(Operator operation, uint32_t traits) {
    /* One more than each opcode, so that 0 is none. */
    static const uint8_t choices[OPERATOR_NONE][NEGATED * 2] = {ARITHMETIC_OPCODES(AS_CHOICE)
                                                                    COMPARING_OPCODES(AS_CHOICE)};
    return choices[operation][traits] ? choices[operation][traits] - 1 : OPCODE_COUNT;
}
