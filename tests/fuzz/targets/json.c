/* The input is JSON. What it decodes to must come through encoding and decoding unchanged, in
 * each style. */
#include "library/json.h"

#include "harness.h"

typedef struct Encoded {
    String *text;
    JsonStyle style;
} Encoded;

static void decode_again(Vm *vm, void *context) {
    const Encoded *encoded = context;
    const Value value = json_decode(vm, encoded->text, !encoded->style.is_classic);
    REQUIRE(string_equal(json_encode(vm, value, encoded->style), encoded->text));
}

static void decode(Vm *vm, void *input) {
    const String *text = string_of_bytes(vm, *(Bytes *)input);
    const JsonStyle styles[] = {{.is_classic = true}, {0}, {.indent = string_of_byte(vm, '\t')}};
    for (const JsonStyle *style = styles; style < styles + COUNT_OF(styles); style++) {
        Encoded encoded = {json_encode(vm, json_decode(vm, text, !style->is_classic), *style),
                           *style};
        if (vm_protect(vm, decode_again, &encoded)) continue;
        REQUIRE(vm->error.kind >= FIRST_FATAL_ERROR);
        return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&ghost_language, decode, (Bytes){data, size});
    return 0;
}
