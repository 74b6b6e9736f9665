/* assembler.c: bytes, and numbers in LEB128. */
#include "assembler.h"

/* Sizes are written before they are known, so they are padded to this. */
enum { SIZE_BYTES = 3 };

void assemble(Assembler *assembler, uint32_t byte) {
    if (assembler->length < assembler->end) assembler->bytes[assembler->length] = (uint8_t)byte;
    assembler->length++;
}

void assemble_bytes(Assembler *assembler, const void *bytes, size_t length) {
    for (size_t index = 0; index < length; index++)
        assemble(assembler, ((const uint8_t *)bytes)[index]);
}

void assemble_unsigned(Assembler *assembler, uint32_t number) {
    for (; number >= 0x80; number >>= 7) assemble(assembler, number | 0x80);
    assemble(assembler, number);
}

static void assemble_signed(Assembler *assembler, uint32_t opcode, int64_t number) {
    assemble(assembler, opcode);
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        assemble(assembler, (uint8_t)number | 0x80);
    assemble(assembler, number & 0x7F);
}

void assemble_with(Assembler *assembler, uint32_t opcode, uint32_t index) {
    assemble(assembler, opcode);
    assemble_unsigned(assembler, index);
}

void assemble_access(Assembler *assembler, uint32_t opcode, uint32_t offset) {
    assemble_with(assembler, opcode, 0); /* The alignment, which is only a hint. */
    assemble_unsigned(assembler, offset);
}

void assemble_i32(Assembler *assembler, uint32_t bits) {
    assemble_signed(assembler, I32_CONST, (int32_t)bits);
}
void assemble_i64(Assembler *assembler, uint64_t bits) {
    assemble_signed(assembler, I64_CONST, (int64_t)bits);
}

uint32_t assemble_begin_sized(Assembler *assembler) { return assembler->length += SIZE_BYTES; }

void assemble_end_sized(Assembler *assembler, uint32_t start) {
    uint32_t size = assembler->length - start;
    for (uint32_t at = start - SIZE_BYTES; at < start && at < assembler->end; at++, size >>= 7)
        assembler->bytes[at] = (uint8_t)((size & 0x7F) | (at + 1 < start ? 0x80 : 0));
}
