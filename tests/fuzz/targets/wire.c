/* The input is a message from JavaScript. What it decodes to is printed and then collected. */
#include "wasm/wire.h"

#include "harness.h"
#include "library/text.h"

static Bytes waiting;

size_t wire_pull(void *bytes, size_t most) {
    const size_t size = most < waiting.size ? most : waiting.size;
    memcpy(bytes, waiting.data, size);
    waiting = (Bytes){waiting.data + size, waiting.size - size};
    return size;
}

Value handle_find(Vm *vm, uint32_t handle) { return handle % 2 ? UNSET : map_value(map_new(vm)); }

Value hosted_value(Vm *vm, uint32_t place, String *class_name) {
    return range_new(vm, 0, place, 1, false);
}

static void decode(Vm *vm, void *input) {
    waiting = *(Bytes *)input;
    vm->roots[ROOT_HOST] = wire_read(vm, NULL);
    text_add(vm, &(Buffer){0}, vm->roots[ROOT_HOST]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(size % 2 ? &ghost_language : &tea_language, decode, (Bytes){data, size});
    return 0;
}
