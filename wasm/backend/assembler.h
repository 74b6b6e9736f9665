/* assembler.h: the part of WebAssembly's binary format that optimised code uses. */
#pragma once
#include "vm/base.h"

enum {
    UNREACHABLE = 0x00,
    BLOCK = 0x02,
    LOOP = 0x03,
    IF = 0x04,
    END = 0x0B,
    BR = 0x0C,
    BR_IF = 0x0D,
    RETURN = 0x0F,
    CALL = 0x10,
    CALL_INDIRECT = 0x11,
    DROP = 0x1A,
    LOCAL_GET = 0x20,
    LOCAL_SET = 0x21,
    LOCAL_TEE = 0x22,
    I32_LOAD = 0x28,
    I64_LOAD = 0x29,
    I32_LOAD_8 = 0x2D,
    I64_LOAD_8 = 0x31,
    I64_LOAD_SIGNED_32 = 0x34,
    I64_LOAD_32 = 0x35,
    I32_STORE = 0x36,
    I64_STORE = 0x37,
    F64_STORE = 0x39,
    I32_STORE_8 = 0x3A,
    I64_STORE_32 = 0x3E,
    I32_CONST = 0x41,
    I64_CONST = 0x42,
    F64_CONST = 0x44,
    I32_EQZ = 0x45,
    I32_EQ = 0x46,
    I32_GT_U = 0x4B,
    I64_EQ = 0x51,
    I64_LT_S = 0x53,
    I64_LT_U = 0x54,
    F64_EQ = 0x61,
    F64_LT = 0x63,
    F64_LE = 0x65,
    I32_ADD = 0x6A,
    I32_SUB = 0x6B,
    I32_REM_U = 0x70,
    I32_AND = 0x71,
    I32_XOR = 0x73,
    I32_SHL = 0x74,
    I64_ADD = 0x7C,
    I64_SUB = 0x7D,
    I64_MUL = 0x7E,
    I64_REM_U = 0x82,
    I64_AND = 0x83,
    I64_OR = 0x84,
    I64_XOR = 0x85,
    I64_SHL = 0x86,
    I64_SHR_S = 0x87,
    I64_SHR_U = 0x88,
    F64_ABS = 0x99,
    F64_NEG = 0x9A,
    F64_FLOOR = 0x9C,
    F64_SQRT = 0x9F,
    F64_ADD = 0xA0,
    F64_SUB = 0xA1,
    F64_MUL = 0xA2,
    F64_DIV = 0xA3,
    I32_OF_I64 = 0xA7,
    I64_OF_U32 = 0xAD,
    F64_OF_I64 = 0xB9,
    BITS_OF_F64 = 0xBD,
    F64_OF_BITS = 0xBF,
    SATURATING = 0xFC, /* A prefix, which this follows: */
    I64_OF_F64 = 0x06,

    NO_RESULT = 0x40,
    I32 = 0x7F,
    I64 = 0x7E,
    F64 = 0x7C,
};

/* Bytes past `end` are counted but not written, so that only the last user has to check. */
typedef struct Assembler {
    uint8_t *bytes;
    uint32_t length, end;
} Assembler;

/* Assembles bytes that are known beforehand. */
#define CODE(assembler, ...)                                      \
    do {                                                          \
        static const uint8_t code_bytes[] = {__VA_ARGS__};        \
        assemble_bytes(assembler, code_bytes, sizeof code_bytes); \
    } while (0)

void assemble(Assembler *assembler, uint32_t byte);
void assemble_bytes(Assembler *assembler, const void *bytes, size_t length);
void assemble_unsigned(Assembler *assembler, uint32_t number);
/* An instruction with one index. */
void assemble_with(Assembler *assembler, uint32_t opcode, uint32_t index);
/* A load or store. */
void assemble_access(Assembler *assembler, uint32_t opcode, uint32_t offset);
void assemble_i32(Assembler *assembler, uint32_t bits);
void assemble_i64(Assembler *assembler, uint64_t bits);

/* Between these two goes something that is prefixed with its size. */
uint32_t assemble_begin_sized(Assembler *assembler);
void assemble_end_sized(Assembler *assembler, uint32_t start);
