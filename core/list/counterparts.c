/* counterparts.c: the table of each list method's nearest match in the other language. */
#include "list/counterparts.h"

enum { TEA, GHOST };

/* The first row that starts with a member's name is the one for that member. */
static const char *const phrases[][2] = {
    {"len", "length()"},
    {"add(value)", "push(value)"},
    {"insert(value, index)", "insertAt(index, value)"},
    {"delete(index)", "removeAt(index)"},
    {"remove(value)", "removeAt(list.indexOf(value))"},
    {"extend(other)", "concat(other)"},
    {"reverse()", "reverse()"},
    {"fill(value)", "fill(value)"},
    {"sort(less)", "sort(compare)"},
    {"contains(value)", "contains(value)"},
    {"index(value)", "indexOf(value)"},
    {"join(separator)", "join(separator)"},
    {"flat()", "flatten()"},
    {"find(test)", "find(test)"},
    {"map(transform)", "map(transform)"},
    {"filter(test)", "filter(test)"},
    {"reduce(combine)", "reduce(combine)"},
    {"foreach(action)", "each(action)"},
    {"[start:end]", "slice(start, end)"},
    {"copy()", "slice(0)"},
    {"count(value)", "filter(test).length()"},
    {"len == 0", "isEmpty()"},
    {"[0]", "first()"},
    {"[-1]", "last()"},
    {"[1:]", "tail()"},
    {"insert(value, 0)", "unshift(value)"},
    {"delete(0)", "shift()"},
    {"delete(list.len - 1)", "pop()"},
    {"map(transform).flat()", "flatMap(transform)"},
    {"filter(test).len > 0", "some(test)"},
    {"filter(test).len == list.len", "every(test)"},
    {"index(list.find(test))", "findIndex(test)"},
    {"tostring(list)", "toString()"},
};

static const char *translate(const char *name, int from) {
    size_t length = strlen(name);
    for (size_t row = 0; row < COUNT_OF(phrases); row++) {
        const char *phrase = phrases[row][from];
        if (strncmp(phrase, name, length) == 0 && (phrase[length] == '(' || !phrase[length]))
            return phrases[row][!from];
    }
    return NULL;
}

const char *list_member_in_ghost(const char *tea_name) { return translate(tea_name, TEA); }
const char *list_member_in_tea(const char *ghost_name) { return translate(ghost_name, GHOST); }
