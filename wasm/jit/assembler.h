/* assembler.h: the part of WebAssembly's binary format that translated code uses. */
#pragma once
#include "vm/vm.h"

enum {
    BLOCK = 0x02,
    LOOP = 0x03,
    IF = 0x04,
    ELSE = 0x05,
    END = 0x0B,
    BR = 0x0C,
    BR_IF = 0x0D,
    RETURN = 0x0F,
    CALL = 0x10,
    SELECT = 0x1B,
    LOCAL_GET = 0x20,
    LOCAL_SET = 0x21,
    LOCAL_TEE = 0x22,
    I32_LOAD = 0x28,
    I64_LOAD = 0x29,
    I32_LOAD8 = 0x2D,
    I32_LOAD16 = 0x2F,
    I32_STORE = 0x36,
    I64_STORE = 0x37,
    F64_STORE = 0x39,
    I32_STORE8 = 0x3A,
    I32_CONST = 0x41,
    I64_CONST = 0x42,
    I32_EQZ = 0x45,
    I32_EQ = 0x46,
    I32_NE = 0x47,
    I32_LT_U = 0x49,
    I32_LE_S = 0x4C,
    I32_LE_U = 0x4D,
    I32_GE_U = 0x4F,
    I64_EQZ = 0x50,
    I64_EQ = 0x51,
    I64_NE = 0x52,
    I64_GE_U = 0x5A,
    F64_EQ = 0x61,
    F64_NE = 0x62,
    F64_LT = 0x63,
    F64_GT = 0x64,
    F64_LE = 0x65,
    F64_GE = 0x66,
    I32_ADD = 0x6A,
    I32_SUB = 0x6B,
    I32_AND = 0x71,
    I32_OR = 0x72,
    I32_XOR = 0x73,
    I32_SHL = 0x74,
    I32_SHR_U = 0x76,
    I64_ADD = 0x7C,
    I64_SUB = 0x7D,
    I64_MUL = 0x7E,
    I64_REM_U = 0x82,
    I64_OR = 0x84,
    I64_XOR = 0x85,
    I64_SHR_U = 0x88,
    F64_ABS = 0x99,
    F64_NEG = 0x9A,
    F64_FLOOR = 0x9C,
    F64_TRUNC = 0x9D,
    F64_SQRT = 0x9F,
    F64_ADD = 0xA0,
    F64_SUB = 0xA1,
    F64_MUL = 0xA2,
    F64_DIV = 0xA3,
    F64_COPYSIGN = 0xA6,
    I32_OF_I64 = 0xA7,
    I64_OF_U32 = 0xAD,
    I64_OF_F64 = 0xB0,
    F64_OF_I32 = 0xB7,
    F64_OF_U32 = 0xB8,
    F64_OF_I64 = 0xB9,
    BITS_OF_F64 = 0xBD,
    F64_OF_BITS = 0xBF,
    F64_CONST = 0x44,
    NO_RESULT = 0x40,
    I32 = 0x7F,
    I64 = 0x7E,
    F64 = 0x7C,
};

/* These expand to bytes, for CODE. A constant or offset must be below 64. */
#define GET(local) LOCAL_GET, (local)
#define SET(local) LOCAL_SET, (local)
#define TEE(local) LOCAL_TEE, (local)
#define SMALL(constant) I32_CONST, (constant)
/* A load or store of a field, given the address of its struct. */
#define FIELD(opcode, type, field) (opcode), 0, offsetof(type, field)

typedef struct Assembler {
    Vm *vm;
    Buffer bytes;
} Assembler;

#define CODE(assembler, ...)                                                     \
    do {                                                                         \
        static const uint8_t code_bytes[] = {__VA_ARGS__};                       \
        assemble_bytes((Assembler *)(assembler), code_bytes, sizeof code_bytes); \
    } while (0)

void assemble_bytes(Assembler *assembler, const void *bytes, size_t length);
void assemble(Assembler *assembler, uint32_t byte);
void assemble_unsigned(Assembler *assembler, uint32_t number);
/* An instruction with one index. */
void assemble_with(Assembler *assembler, uint32_t opcode, uint32_t index);
void assemble_access(Assembler *assembler, uint32_t opcode, uint32_t offset);
void assemble_i32(Assembler *assembler, uint32_t bits);
void assemble_i64(Assembler *assembler, uint64_t bits);
void assemble_f64(Assembler *assembler, double number);

/* Between these two goes something that is prefixed with its size. */
size_t assemble_begin_sized(Assembler *assembler);
void assemble_end_sized(Assembler *assembler, size_t start);
