/* bytes.c: copying, filling, comparing and searching, sixteen bytes at a time.
 *
 * wasm's own memory.copy and memory.fill leave compiled code for the engine's runtime, which pays
 * only for long runs. So this is the one file built with them, and it handles short runs itself. */
#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

enum { LONG_RUN = 256 };

/* Copies the first and last `sizeof(Type)` bytes, which may overlap, reading before it writes. */
#define COPY_ENDS(Type)                                                   \
    do {                                                                  \
        Type first, last;                                                 \
        __builtin_memcpy(&first, from, sizeof first);                     \
        __builtin_memcpy(&last, from + count - sizeof last, sizeof last); \
        __builtin_memcpy(to, &first, sizeof first);                       \
        __builtin_memcpy(to + count - sizeof last, &last, sizeof last);   \
    } while (0)

void *memmove(void *target, const void *source, size_t count) {
    char *to = target;
    const char *from = source;
    if (count < 4) {
        if (count >= 2) COPY_ENDS(uint16_t);
        else if (count) *to = *from;
    } else if (count < 8) COPY_ENDS(uint32_t);
    else if (count <= 16) COPY_ENDS(uint64_t);
    else if (count <= 32) COPY_ENDS(v128_t);
    else if (count < LONG_RUN && (uintptr_t)to - (uintptr_t)from >= count) {
        v128_t last = wasm_v128_load(from + count - 16);
        for (size_t at = 0; at < count - 16; at += 16)
            wasm_v128_store(to + at, wasm_v128_load(from + at));
        wasm_v128_store(to + count - 16, last);
    } else __builtin_memmove(to, from, count);
    return target;
}

void *memcpy(void *target, const void *source, size_t count) __attribute__((alias("memmove")));

void *memset(void *target, int byte, size_t count) {
    if (count >= LONG_RUN) return __builtin_memset(target, byte, count);
    char *to = target;
    for (; count >= 16; count -= 16, to += 16) wasm_v128_store(to, wasm_i8x16_splat((int8_t)byte));
    while (count--) *to++ = (char)byte;
    return target;
}

int memcmp(const void *first, const void *second, size_t count) {
    const uint8_t *left = first, *right = second;
    for (; count >= 16; count -= 16, left += 16, right += 16)
        if (wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(left), wasm_v128_load(right)))) break;
    for (; count; count--, left++, right++)
        if (*left != *right) return *left - *right;
    return 0;
}

void *memchr(const void *bytes, int byte, size_t count) {
    const uint8_t *at = bytes;
    for (v128_t wanted = wasm_i8x16_splat((int8_t)byte); count >= 16; count -= 16, at += 16) {
        uint32_t matches = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wanted));
        if (matches) return (void *)(at + __builtin_ctz(matches));
    }
    for (; count; count--, at++)
        if (*at == (uint8_t)byte) return (void *)at;
    return NULL;
}

/* These only ever see names and signatures, too short to gain from Emscripten's larger ones. */

size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return (size_t)(end - text);
}

char *strchr(const char *text, int byte) {
    for (; *text != (char)byte; text++)
        if (!*text) return NULL;
    return (char *)text;
}
