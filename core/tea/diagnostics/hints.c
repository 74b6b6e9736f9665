/* hints.c: advice for misspellings, and for habits from other languages. */
#include "tea/hints.h"

#include "library/modules/modules.h"
#include "list/counterparts.h"
#include "tea/modules/modules.h"

/* clang-format off */
static const char variable_habits[] =
    HABIT("console", "print(...)") HABIT("null", "nil") HABIT("undefined", "nil")
    HABIT("this", "self") HABIT("let", "var") HABIT("type", "typeof(...)") HABIT("elif", "else if")
    HABIT("try", "pcall(f)") HABIT("throw", "error(value)")
    HABIT("raise", "error(value)") HABIT("def", "function") HABIT("lambda", "(x) => ...")
    HABIT("None", "nil") HABIT("True", "true") HABIT("False", "false") HABIT("len", "value.len");
static const char string_habits[] =
    HABIT("length", "len") HABIT("toUpperCase", "upper()") HABIT("toLowerCase", "lower()")
    HABIT("trim", "strip()") HABIT("trimStart", "leftstrip()") HABIT("trimEnd", "rightstrip()")
    HABIT("indexOf", "find(text)") HABIT("includes", "contains(text)")
    HABIT("slice", "text[start:end]") HABIT("toNumber", "tonumber(text)");
static const char map_habits[] =
    HABIT("length", "count") HABIT("len", "count") HABIT("has", "contains(key)")
    HABIT("remove", "delete(key)") HABIT("merge", "update(other)");
/* clang-format on */

static String *hint_in_tea(Vm *vm, const char *in_tea) {
    return string_format(vm, "in Tea, write '%s'", in_tea);
}

String *tea_hint_for_spelling(Vm *vm, const Suggestion *suggestion) {
    if (!suggestion->best) return NULL;
    return string_format(vm, "did you mean '%p'?", suggestion->best);
}

String *tea_hint_for_module(Vm *vm, const String *name) {
    const Library *module = steep_module_called(name);
    if (!module) {
        Suggestion suggestion = {.wanted = name};
        suggest_steep_modules(vm, &suggestion);
        return tea_hint_for_spelling(vm, &suggestion);
    }
    return string_format(vm, "write 'import \"%s\" as %s'", module->name,
                         steep_module_short_name(module));
}

String *tea_hint_for_habit(Vm *vm, const String *name) {
    const char *in_tea = suggest_habit(variable_habits, name);
    return in_tea ? hint_in_tea(vm, in_tea) : NULL;
}

String *tea_hint_for_variable(Vm *vm, const Suggestion *suggestion, bool is_assigned) {
    const String *name = suggestion->wanted;
    String *habit = tea_hint_for_habit(vm, name);
    if (habit) return habit;
    if (tea_standard_module(name)) return string_format(vm, "write 'import %p' first", name);
    const Library *module = is_assigned ? NULL : steep_module_with(name);
    if (module) return string_format(vm, "write 'from \"%s\" import %p' first", module->name, name);
    if (!is_assigned && !suggestion->best) return tea_hint_for_module(vm, name);
    if (suggestion->best) return tea_hint_for_spelling(vm, suggestion);
    return string_format(vm, "to declare it, write 'var %p = ...'", name);
}

static const char *find_member_habit(Vm *vm, const Class *class, String *name) {
    if (class == vm->classes[TYPE_LIST]) return list_member_in_tea(string_terminated(vm, name));
    if (class == vm->classes[TYPE_STRING]) return suggest_habit(string_habits, name);
    return class == vm->classes[TYPE_MAP] ? suggest_habit(map_habits, name) : NULL;
}

String *tea_hint_for_member(Vm *vm, Class *class, const Map *fields, String *name) {
    const Library *module = steep_module_for_method(vm, class, name);
    if (module)
        return string_format(vm, "write 'from \"%s\" import %p', and call '%p(...)'", module->name,
                             name, name);
    const char *in_tea = find_member_habit(vm, class, name);
    if (!in_tea && string_is(name, "toString")) in_tea = "tostring(value)";
    if (in_tea) return hint_in_tea(vm, in_tea);
    Suggestion suggestion = {.wanted = name};
    suggest_members(vm, &suggestion, class);
    suggest_keys(&suggestion, fields);
    return tea_hint_for_spelling(vm, &suggestion);
}

String *tea_hint_for_syntax(Vm *vm, const char *text) {
    static const char *const habits[][2] = {
        {"&&", "and"},
        {"||", "or"},
        {"++", "+= 1"},
        {"===", "=="},
        {"#", "// comment"},
        {"new ", "Class.new(...)"},
        {"extends ", "class Child : Parent"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (strncmp(text, habits[i][0], strlen(habits[i][0])) == 0)
            return hint_in_tea(vm, habits[i][1]);
    return NULL;
}
