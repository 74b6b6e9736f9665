/* The input is a pattern on one line, and then a text. The three ways to search must agree. */
#include "library/pattern.h"

#include "harness.h"

static void search(Vm *vm, void *input) {
    String *pattern = take_line(vm, input);
    String *text = string_of_bytes(vm, *(Bytes *)input);
    Span match;
    const bool found = pattern_find(vm, pattern, text, &match);
    REQUIRE(pattern_find(vm, pattern, text, NULL) == found);
    const List *all = pattern_find_all(vm, pattern, text);
    REQUIRE((list_length(all) > 0) == found);
    if (!found) return;
    REQUIRE(match.start <= match.end && match.end <= string_length(text));
    const String *first = string_new(vm, text->bytes + match.start, match.end - match.start);
    REQUIRE(string_equal(first, as_string(all->items[0])));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_library(&ghost_language, search, (Bytes){data, size});
    return 0;
}
