/* assembler.c: bytes, and numbers in LEB128. */
#include "assembler.h"

/* Sizes are written before they are known, so they are padded to this. */
enum { SIZE_BYTES = 4 };

void assemble_bytes(Assembler *assembler, const void *bytes, size_t length) {
    buffer_add(assembler->vm, &assembler->bytes, bytes, length);
}

void assemble(Assembler *assembler, uint32_t byte) {
    buffer_add_byte(assembler->vm, &assembler->bytes, (char)byte);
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

void assemble_f64(Assembler *assembler, double number) {
    assemble(assembler, F64_CONST);
    assemble_bytes(assembler, &number, sizeof number);
}

size_t assemble_begin_sized(Assembler *assembler) {
    assemble_bytes(assembler, (char[SIZE_BYTES]){0}, SIZE_BYTES);
    return assembler->bytes.length;
}

void assemble_end_sized(Assembler *assembler, size_t start) {
    size_t size = assembler->bytes.length - start;
    for (size_t at = start - SIZE_BYTES; at < start; at++, size >>= 7)
        assembler->bytes.bytes[at] = (char)((size & 0x7F) | (at + 1 < start ? 0x80 : 0));
}
