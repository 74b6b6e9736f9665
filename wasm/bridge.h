/* bridge.h: what the files of the wasm module share. web/machine.ts describes it from outside.
 *
 * JavaScript sends a command with a message of arguments, and gets a message back. When a script
 * calls out, the *reply* is a message too: [value], or [kind, message, cause, hint] to raise. */
#pragma once
#include "wire.h"

#define IMPORT(name) __attribute__((import_module("steep"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

/* A new list of these values. */
#define LIST_OF(vm, ...) \
    list_value(          \
        list_from(vm, (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)))

/* The items of the list in ROOT_HOST. */
enum {
    KEPT_HANDLES,
    KEPT_MAIN_MODULE,
    KEPT_RESULT,
    KEPT_SOURCE,
    KEPT_MILESTONES,
    KEPT_WITNESSES,
    KEPT_CLASSES,
    KEPT_COPIES,
    KEPT_SPARE_STACKS,
    KEPT_READS, /* Then calls and writes, in the order of Access. */
    KEPT_COUNT = KEPT_READS + 3,
};

static inline List *bridge_kept(const Vm *vm) { return as_list(vm->roots[ROOT_HOST]); }

/* These make the item when it is first needed, since most states never need it. */
List *bridge_kept_list(Vm *vm, uint32_t item);
Map *bridge_kept_map(Vm *vm, uint32_t item);

/* The host context. */
typedef struct BridgeState {
    uint32_t copy_count, checked_copies, checks; /* See copies.c. */
    uint64_t checked_bytes;
    size_t argument_bytes; /* Left out of the heap's count of young ones: see commands.c. */
} BridgeState;

ALWAYS_INLINE BridgeState *bridge_state(const Vm *vm) { return vm->host_context; }

/* host.c */

/* What `is_ready` hears from JavaScript. */
typedef enum { READINESS_LATER, READINESS_NOW, READINESS_ASK_AGAIN } Readiness;

extern const Host bridge_host;

/* Reads the waiting reply, and gives its value or raises its error. `unused` suits vm_continue. */
Value bridge_take_reply(Vm *vm, void *unused);
/* The same, with the nodes of the message. */
Value bridge_read_reply(Vm *vm, const List **nodes);
/* Steps cannot tell how long JavaScript took, so this follows each call to the user's code. */
void bridge_check_clock(Vm *vm);

/* states.c */

/* Lets the state that is about to run grow the memory by up to `bytes`, however it fragments it. */
void states_limit_growth(double bytes);

/* reports/failure.c. Each is about `vm->error`. */

/* Whether a script threw something other than text. */
bool failure_needs_words(const Vm *vm);
/* Has the value turn itself into text, which is a run like any other: it is under the limits, and
 * may wait for a host function. False if it has paused, and will raise the error as it ends. */
bool failure_word(Vm *vm);
/* The message, or NULL if there is no memory for it. */
const uint64_t *failure_write(Vm *vm);

/* handles.c. Objects never move, so a handle is an address. */

static inline uint32_t handle_of(Value value) { return (uint32_t)value; }
/* Keeps `value` alive until JavaScript releases the handle. */
uint32_t handle_hold(Vm *vm, Value value);

/* reports/describe.c. Each gives a list, whose items web/describe.ts names. */

Value describe_span(Vm *vm, const Source *source, Span span);
/* `vm->error`, whose value must already be text, or the status of an exit. */
Value describe_error(Vm *vm);
Value describe_optimizations(Vm *vm);
Value describe_variables(Vm *vm, const Module *module, uint32_t max_items);
