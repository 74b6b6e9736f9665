/* What only the package asks of the engine, done natively so that the sanitizers see it too: runs
 * on spare stacks, waits for input and modules, foreign objects, dates, and the fields of routines.
 */
#include <stdio.h>
#include <stdlib.h>

#include "api/api.h"
#include "library/routines.h"
#include "library/system/loader.h"
#include "library/text.h"
#include "vm/run/foreign.h"
#include "vm/run/spare_stacks.h"

enum { RUN_COUNT = 3 };

static bool is_ghost, was_refused;

static void show(Vm *vm, Value value) {
    Buffer text = {0};
    text_add(vm, &text, value);
    printf("%.*s\n", (int)text.length, text.bytes);
}

/* Everything takes one wait. */
static bool is_ready(Vm *vm, Need need, const char *name, double amount) {
    return need != NEED_TURN && !(was_refused = !was_refused);
}

static bool module_source(Vm *vm, const char *name, TextReceiver receive, void *receiver) {
    const char *text = is_ghost ? "n = 0\nwhile (n < 7) { wait(); n += 1 }"
                                : "export var n = 0\nwhile n < 7 { wait(); n += 1 }\nexport { n }";
    receive(vm, receiver, text, strlen(text));
    return true;
}

static Value pause_run(Vm *vm, Value self, Args args) { return vm_pause(vm); }
static Value give_name(Vm *vm, Value self, Args args) { return args_native(args)->values[0]; }

static Member find_member(Vm *vm, String *name, Access access) {
    static const Method row = {"member", 0, ANY_COUNT, give_name};
    const Value native = native_new(vm, &row, 1);
    as_native(native)->values[0] = string_value(name);
    return (Member){FOUND_ACCESSOR, native};
}

static void define_globals(Vm *vm) {
    static const Foreign foreign = {find_member};
    static const Method wait_row = {"wait", 0, 0, pause_run};
    Class *class = class_new(vm, string_from_c(vm, "Thing"));
    class->foreign = &foreign;
    vm_define_global(vm, "thing", object_value(userdata_new(vm, class, 0, 0)));
    vm_define_global(vm, "wait", native_new(vm, &wait_row, 0));
    vm_define_global(vm, "early", date_from_milliseconds(vm, -1));
    vm_define_global(vm, "late", date_from_milliseconds(vm, 2000));
}

static Value start_script(Vm *vm, void *text) {
    String *name = string_from_c(vm, "main");
    Closure *chunk = loader_compile(vm, api_registered_module(state_of(vm), name), name,
                                    string_from_c(vm, text), false, CHUNK_INTERACTIVE);
    return vm_tail_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

/* Each run is on a spare stack but for its turns. The last is left waiting as the state closes. */
static void take_turns(Vm *vm, char *script) {
    SpareStack *spares[RUN_COUNT + 1];
    bool is_over[RUN_COUNT + 1] = {false};
    for (int round = 0, left = RUN_COUNT; left; round++) {
        for (int run = 0; run < RUN_COUNT + !round; run++) {
            if (is_over[run]) continue;
            if (!round) spares[run] = spare_stack_new(vm);
            was_refused = round > 0;
            spare_stack_exchange(vm, spares[run]);
            const Value result =
                round ? vm_continue(vm, NULL, NULL)
                      : vm_run(vm, start_script, run < RUN_COUNT ? script : "[[1], wait()]", true);
            is_over[run] = result != PENDING;
            if (is_over[run]) show(vm, result);
            spare_stack_exchange(vm, spares[run]);
            if (is_over[run]) spare_stack_free(vm, spares[run]);
            left -= is_over[run];
            if (round % 2) vm_collect_garbage(vm);
        }
    }
}

static void show_fields(Vm *vm, const char *text) {
    String *name = string_from_c(vm, "row");
    const List *parameters = list_from(vm, &(Value){string_value(name)}, 1);
    const Closure *routine = routine_compile(vm, module_new(vm, name, NULL), parameters, name, NULL,
                                             string_from_c(vm, text));
    const List *fields = routine_fields_read(vm, routine->prototype, 0);
    show(vm, fields ? list_value(fields) : FALSE_VALUE);
}

/* The arguments are a language, then pairs of `run`, `fields` or `forget` and a text. */
int main(int count, char **words) {
    is_ghost = strcmp(words[1], "ghost") == 0;
    tea_State *T = steep_new_state(&(steep_Options){is_ghost ? STEEP_GHOST : STEEP_TEA});
    Vm *vm = &T->vm;
    Host host = *vm->host;
    host.is_ready = is_ready;
    host.module_source = module_source;
    vm->host = &host;
    define_globals(vm);
    for (int at = 2; at + 1 < count; at += 2) {
        if (strcmp(words[at], "run") == 0) take_turns(vm, words[at + 1]);
        else if (strcmp(words[at], "fields") == 0) show_fields(vm, words[at + 1]);
        else loader_forget(vm, string_from_c(vm, words[at + 1]));
    }
    tea_close(T);
    return 0;
}
