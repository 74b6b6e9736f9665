/* error.h: raising and catching.
 *
 * An error is data in `vm->error`, and raising one is a long jump. The heap owns all scratch
 * memory, so the C functions that it skips have nothing to clean up. */
#pragma once
#include <setjmp.h>

#include "vm/state.h"

/* Every call from a host sets a catcher, and GCC's own jump saves three words where the C
 * library's saves and scrambles every register. The sanitizers follow only the second. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
typedef void *JumpTarget[5];
#define CATCHER_SET(catcher) __builtin_setjmp((catcher).jump)
#define CATCHER_JUMP(catcher) __builtin_longjmp((catcher).jump, 1)
#else
typedef jmp_buf JumpTarget;
#define CATCHER_SET(catcher) setjmp((catcher).jump)
#define CATCHER_JUMP(catcher) longjmp((catcher).jump, 1)
#endif

struct Catcher {
    Catcher *outer;
    JumpTarget jump;
};

PRINTF_LIKE(3, 4) RAISES void vm_raise(Vm *vm, ErrorKind kind, const char *format, ...);
/* `hint` may be NULL. */
PRINTF_LIKE(4, 5)
RAISES void vm_raise_hinted(Vm *vm, ErrorKind kind, String *hint, const char *format, ...);
RAISES void vm_throw(Vm *vm, ErrorKind kind, Value value);

/* In two parts, to change `vm->error` between them. The second also passes on a caught error. */
void vm_set_error(Vm *vm, ErrorKind kind, Value value);
RAISES void vm_rethrow(Vm *vm);

/* Runs `body`. False if it raised: then the frames are as they were and `vm->error` is complete.
 * A caller that a script is waiting on must pass on fatal errors. */
bool vm_protect(Vm *vm, void (*body)(Vm *vm, void *context), void *context);

/* Notes the script frames in `vm->error`, unless it has them. */
void error_capture_frames(Vm *vm);
/* For an error in code that is not running yet: notes `place`, and then the script frames that led
 * there, such as the call of `eval`. */
void error_capture_frames_around(Vm *vm, ErrorFrame place);

String *string_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
