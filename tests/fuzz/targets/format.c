/* The input is a template on one line, and then an argument on each: a number if it spells one. */
#include "harness.h"

static Value start_formatting(Vm *vm, void *context) {
    Bytes *input = context;
    const Value template = string_value(take_line(vm, input));
    Value arguments[8];
    uint32_t count = 0;
    while (input->size && count < COUNT_OF(arguments)) {
        String *line = take_line(vm, input);
        const char *text = string_terminated(vm, line);
        char *end;
        const double number = strtod(text, &end);
        arguments[count++] = !*text ? NIL : *end ? string_value(line) : foreign_number(number);
    }
    return vm_invoke(vm, template, string_intern_c(vm, "format"), arguments, count);
}

static void format(Vm *vm, void *input) {
    REQUIRE(is_string(vm_run(vm, start_formatting, input, false)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&tea_language, format, (Bytes){data, size});
    fuzz_library(&ghost_language, format, (Bytes){data, size});
    return 0;
}
