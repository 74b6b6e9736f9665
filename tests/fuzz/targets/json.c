/* The input is JSON. What it decodes to must come through encoding and decoding unchanged. */
#include "library/json.h"

#include "harness.h"

static void decode_again(Vm *vm, void *text) {
    REQUIRE(string_equal(json_encode(vm, json_decode(vm, text)), text));
}

static void decode(Vm *vm, void *input) {
    String *text = json_encode(vm, json_decode(vm, string_of_bytes(vm, *(Bytes *)input)));
    REQUIRE(vm_protect(vm, decode_again, text) || vm->error.kind >= FIRST_FATAL_ERROR);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&ghost_language, decode, (Bytes){data, size});
    return 0;
}
