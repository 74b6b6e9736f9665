/* opcodes.c: the shape of each instruction. */
#include "vm/bytecode/opcodes.h"

#define AS_FORMAT(name, format, meaning) format,
#define AS_LENGTH(name, format, meaning) sizeof(format) - 3,

const uint8_t opcode_lengths[OPCODE_COUNT] = {OPCODES(AS_LENGTH)};

const char *opcode_format(Opcode opcode) {
    static const char formats[OPCODE_COUNT][8] = {OPCODES(AS_FORMAT)};
    return formats[opcode];
}
