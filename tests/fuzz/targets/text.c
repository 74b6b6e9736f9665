/* The input is a pattern on one line, a replacement on the next, and then a text. Every function of
 * `steep:text` gets as many of those as it takes. */
#include "library/modules/modules.h"

#include "harness.h"

typedef struct Trial {
    const Method *row;
    Bytes input;
} Trial;

static void call_row(Vm *vm, void *context) {
    Trial trial = *(Trial *)context;
    const String *pattern = take_line(vm, &trial.input), *with = take_line(vm, &trial.input);
    const String *text = string_of_bytes(vm, trial.input);
    Value call[] = {native_new(vm, trial.row, 0), UNSET, string_value(text), string_value(pattern),
                    string_value(with)};
    const Value result = native_call(vm, call, trial.row->fewest);
    REQUIRE(result == NIL || is_list(result) || is_string(result) || is_any_number(result));
}

static void call_all(Vm *vm, void *input) {
    for (const Method *row = steep_text_module; row->name; row++) {
        if (vm_protect(vm, call_row, &(Trial){row, *(Bytes *)input})) continue;
        if (vm->error.kind >= FIRST_FATAL_ERROR) return;
        REQUIRE(vm->error.kind == ERROR_VALUE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&ghost_language, call_all, (Bytes){data, size});
    return 0;
}
