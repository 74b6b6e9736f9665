#include "tea/hints.h"

#include "list/counterparts.h"

/* What someone wrote, and how Tea says it. */
typedef struct Habit {
    const char *written, *in_tea;
} Habit;

static const Habit variable_habits[] = {
    {"console", "print(...)"},
    {"null", "nil"},
    {"undefined", "nil"},
    {"this", "self"},
    {"let", "var"},
    {"type", "typeof(...)"},
    {"elif", "else if"},
    {0},
};

static const Habit syntax_habits[] = {
    {"&&", "and"},
    {"||", "or"},
    {"++", "+= 1"},
    {"===", "=="},
    {"#", "// comment"},
    {"new ", "Class.new(...)"},
    {"extends ", "class Child : Parent"},
    {0},
};

static const Habit string_habits[] = {
    {"length", "len"},
    {"toUpperCase", "upper()"},
    {"toLowerCase", "lower()"},
    {"trim", "strip()"},
    {"trimStart", "leftstrip()"},
    {"trimEnd", "rightstrip()"},
    {"indexOf", "find(text)"},
    {"includes", "contains(text)"},
    {"slice", "text[start:end]"},
    {"toNumber", "tonumber(text)"},
    {0},
};

static const Habit map_habits[] = {
    {"length", "count"},       {"len", "count"},           {"has", "contains(key)"},
    {"remove", "delete(key)"}, {"merge", "update(other)"}, {0},
};

static const Habit member_habits[] = {{"toString", "tostring(value)"}, {0}};

static const char *find_habit(const Habit *habits, const String *name) {
    for (; habits->written; habits++)
        if (string_is(name, habits->written)) return habits->in_tea;
    return NULL;
}

static String *hint_in_tea(Vm *vm, const char *in_tea) {
    return string_format(vm, "in Tea, write '%s'", in_tea);
}

String *tea_hint_for_spelling(Vm *vm, const Suggestion *suggestion) {
    if (!suggestion->best) return NULL;
    return string_format(vm, "did you mean '%.*s'?", STRING_ARGUMENT(suggestion->best));
}

String *tea_hint_for_variable(Vm *vm, const Suggestion *suggestion, bool is_assigned) {
    const String *name = suggestion->wanted;
    const char *in_tea = find_habit(variable_habits, name);
    if (in_tea) return hint_in_tea(vm, in_tea);
    for (const Library *library = vm->language->libraries; library->name; library++)
        if (library->name[0] >= 'a' && string_is(name, library->name))
            return string_format(vm, "write 'import %s' first", library->name);
    if (suggestion->best || !is_assigned) return tea_hint_for_spelling(vm, suggestion);
    return string_format(vm, "to declare it, write 'var %.*s = ...'", STRING_ARGUMENT(name));
}

static const char *find_member_habit(Vm *vm, const Class *class, String *name) {
    if (class == vm->classes[TYPE_LIST]) return list_member_in_tea(string_terminated(vm, name));
    if (class == vm->classes[TYPE_STRING]) return find_habit(string_habits, name);
    return class == vm->classes[TYPE_MAP] ? find_habit(map_habits, name) : NULL;
}

String *tea_hint_for_member(Vm *vm, Class *class, const Map *fields, String *name) {
    const char *in_tea = find_member_habit(vm, class, name);
    if (!in_tea) in_tea = find_habit(member_habits, name);
    if (in_tea) return hint_in_tea(vm, in_tea);
    Suggestion suggestion = {.wanted = name};
    suggest_members(vm, &suggestion, class);
    suggest_keys(&suggestion, fields);
    return tea_hint_for_spelling(vm, &suggestion);
}

String *tea_hint_for_syntax(Vm *vm, const char *text) {
    for (const Habit *habit = syntax_habits; habit->written; habit++)
        if (strncmp(text, habit->written, strlen(habit->written)) == 0)
            return hint_in_tea(vm, habit->in_tea);
    return NULL;
}
