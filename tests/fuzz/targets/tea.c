/* The input is a script, which is compiled and run. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_language(&tea_language, (Bytes){data, size});
    return 0;
}
