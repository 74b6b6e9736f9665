/* complete.c: finding what is being typed, and gathering the names that fit it. */
#include "cli/complete.h"

#include <stdlib.h>

#include "cli/session.h"
#include "library/ascii.h"
#include "library/bytes.h"
#include "services/names.h"

typedef struct Search {
    const char *start, *end;
    Completion *completion;
} Search;

static bool is_name_byte(char byte) { return byte_is_word(byte) || byte & 0x80; }

static int compare_names(const void *left, const void *right) {
    return string_compare(as_string(*(const Value *)left), as_string(*(const Value *)right));
}

/* Sorted names have in common what the first and the last have. */
static String *common_part(Vm *vm, const List *names, uint32_t from) {
    if (list_length(names) == 0) return vm->strings.empty;
    String *first = as_string(names->items[0]);
    const String *last = as_string(names->items[list_length(names) - 1]);
    uint32_t end = from;
    while (end < string_length(first) && first->bytes[end] == last->bytes[end]) end++;
    return string_slice(vm, first, from, end);
}

static void search_names(Vm *vm, void *context) {
    const Search *search = context;
    const char *first = search->end;
    while (first > search->start && is_name_byte(first[-1])) first--;
    const String *prefix = string_new(vm, first, (size_t)(search->end - first));
    const String *line = string_new(vm, search->start, (size_t)(search->end - search->start));
    const List *offered = names_complete(vm, session_module(vm), line, string_length(line));
    List *names = list_new(vm, 0);
    for (uint32_t i = 0; i < list_length(offered); i++) {
        const Value name = as_list(offered->items[i])->items[NAME_TEXT];
        if (string_starts_with(as_string(name), prefix)) list_append(vm, names, name);
    }
    qsort(names->items, list_length(names), sizeof(Value), compare_names);
    String *addition = common_part(vm, names, string_length(prefix));
    *search->completion = (Completion){names, string_terminated(vm, addition)};
}

bool complete(Vm *vm, const char *start, const char *end, Completion *completion) {
    if (end == start || !(is_name_byte(end[-1]) || end[-1] == '.')) return false;
    vm_begin_run(vm);
    return vm_protect(vm, search_names, &(Search){start, end, completion});
}
