/* harness.h: a state that touches nothing outside, repeats exactly and accounts for its memory.
 *
 * Its objects are isolated (see vm/base.h), so a sanitizer guards each one. */
#pragma once
#include <stdio.h>
#include <stdlib.h>

#include "ghost/language.h"
#include "tea/language.h"
#include "vm/vm.h"

#define REQUIRE(condition) \
    ((condition)           \
         ? (void)0         \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct Sandbox {
    Vm *vm;
    size_t held_bytes;
    uint64_t requests;                   /* For more memory, so far. */
    uint64_t refuse_from, refuse_before; /* The requests to refuse, counted from 0. */
    uint64_t output_hash;
} Sandbox;

/* Opens `sandbox`, which starts as zeros but for its refusals. False if memory ran out. */
bool sandbox_open(Sandbox *sandbox, const Language *language);
/* Requires that all memory comes back. */
void sandbox_close(Sandbox *sandbox);

/* Runs `body` under small limits. False if it raised. */
bool sandbox_try(Sandbox *sandbox, void (*body)(Vm *vm, void *context), void *context);
/* The same for a script. */
bool sandbox_run(Sandbox *sandbox, Bytes source);
/* Lifts all refusals, and requires that the state can still collect, compile and run. */
void sandbox_require_usable(Sandbox *sandbox);

/* A whole fuzzer for one language. */
void fuzz_language(const Language *language, Bytes source);
/* Gives `body` the Bytes in a new state. It may raise. */
void fuzz_library(const Language *language, void (*body)(Vm *vm, void *input), Bytes input);

String *string_of_bytes(Vm *vm, Bytes bytes);
/* Takes the first line off `bytes`. */
String *take_line(Vm *vm, Bytes *bytes);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
