/* The input is a script, which is compiled and run, and also given to the editor services. */
#include "services.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Bytes source = {data, size};
    fuzz_language(&tea_language, source);
    fuzz_services(&tea_language, source, offset_within(source), NULL);
    return 0;
}
