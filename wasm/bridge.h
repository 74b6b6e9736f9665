/* bridge.h: what the files of the wasm module share. web/machine.ts describes it from outside.
 *
 * JavaScript sends a command with a message of arguments, and gets a message back. When a script
 * calls out, the *reply* is a message too: [value], or [kind, message, cause] to raise an error. */
#pragma once
#include "wire.h"

#define IMPORT(name) __attribute__((import_module("steep"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

/* A new list of these values. */
#define LIST_OF(vm, ...) \
    list_value(          \
        list_from(vm, (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)))

/* The items of the list in ROOT_HOST. */
enum { KEPT_HANDLES, KEPT_MAIN_MODULE, KEPT_RESULT, KEPT_SOURCE, KEPT_MILESTONES };

static inline List *bridge_kept(const Vm *vm) { return as_list(vm->roots[ROOT_HOST]); }

/* host.c */

extern const Host bridge_host;

/* Reads the waiting reply, and gives its value or raises its error. `unused` suits vm_continue. */
Value bridge_take_reply(Vm *vm, void *unused);
/* Steps cannot tell how long JavaScript took, so this follows each call to the user's code. */
void bridge_check_clock(Vm *vm);

/* states.c */

/* Lets the state that is about to run grow the memory by up to `bytes`, however it fragments it. */
void states_limit_growth(double bytes);

/* failure.c. Each is about `vm->error`. */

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
/* The handle of the JavaScript function that `value` stands for, or 0. */
uint32_t handle_of_hosted(Value value);

/* describe.c. Each gives a list, whose items web/describe.ts names. */

Value describe_span(Vm *vm, const Source *source, Span span);
/* `vm->error`, whose value must already be text, or the status of an exit. */
Value describe_error(Vm *vm);
Value describe_variables(Vm *vm, const Module *module, uint32_t max_items);
