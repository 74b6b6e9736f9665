/* The input is a pattern on one line, and then a text. The two matchers must agree in each mode. */
#include "library/pattern.h"

#include "harness.h"

static void search(Vm *vm, void *input) {
    String *pattern = take_line(vm, input);
    const String *text = string_of_bytes(vm, *(Bytes *)input);
    for (PatternMode mode = PATTERN_PLAIN; mode <= PATTERN_FOR_FILES; mode++) {
        vm->switches.is_plain = false;
        const Matches quick = pattern_match(vm, pattern, text, mode, UINT32_MAX);
        vm->switches.is_plain = true;
        const Matches steady = pattern_match(vm, pattern, text, mode, UINT32_MAX);
        REQUIRE(quick.count == steady.count && quick.width == steady.width);
        for (size_t at = 0; at < (size_t)quick.count * quick.width; at++) {
            const Span span = quick.spans[at];
            REQUIRE(span.start == steady.spans[at].start && span.end == steady.spans[at].end);
            REQUIRE(span.end == NO_OFFSET ||
                    (span.start <= span.end && span.end <= string_length(text)));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&ghost_language, search, (Bytes){data, size});
    return 0;
}
