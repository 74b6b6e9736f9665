/* hints.c: the help line of a report, which names the likely cause of an unknown name. */
#include "ghost/hooks.h"
#include "library/ascii.h"
#include "library/suggest.h"
#include "list/counterparts.h"

/* `table` is pairs of zero-ended texts, a habit from elsewhere and then Ghost's way. */
static const char *look_up(const char *table, const String *habit) {
    while (*table) {
        const char *way = table + strlen(table) + 1;
        if (string_is(habit, table)) return way;
        table = way + strlen(way) + 1;
    }
    return NULL;
}

static const char variable_habits[] =
    "print\0console.log(value)\0input\0console.read(prompt)\0typeof\0type(value)\0"
    "tostring\0value.toString()\0tonumber\0text.toNumber()\0len\0value.length()\0"
    "nil\0null\0undefined\0null\0self\0this\0not\0!value\0"
    "var\0name = value\0const\0name = value\0let\0name = value\0";
static const char string_habits[] = "len\0length()\0upper\0toUpperCase()\0lower\0toLowerCase()\0"
                                    "strip\0trim()\0leftstrip\0trimStart()\0rightstrip\0trimEnd()\0"
                                    "includes\0contains(part)\0substring\0slice(start, end)\0";
static const char map_habits[] = "len\0length()\0count\0length()\0contains\0has(key)\0"
                                 "delete\0remove(key)\0update\0merge(other)\0";

static String *teach(Vm *vm, const char *way) {
    return string_format(vm, "in Ghost, write `%s`", way);
}

static String *did_you_mean(Vm *vm, const Suggestion *suggestion) {
    if (!suggestion->best) return NULL;
    return string_format(vm, "did you mean `%.*s`?", STRING_ARGUMENT(suggestion->best));
}

static bool has_member(Vm *vm, Value instance, String *name) {
    return map_find(vm, as_map(instance), string_value(name)) ||
           class_find(vm, class_of(vm, instance), MEMBER_METHOD, name) != UNSET;
}

static String *import_hint(Vm *vm, const String *name, bool of_members) {
    for (const Library *library = ghost_language.libraries + 1; library->name; library++) {
        if (string_is(name, library->name))
            return string_format(vm, "add `import \"ghost:%s\"`", library->name);
        for (const Method *row = library->rows; of_members && row->name; row++) {
            if (!string_is(name, row->name)) continue;
            if (library->rows == ghost_console)
                return string_format(vm, "did you mean `console.%s`?", row->name);
            return string_format(vm, "add `import { %s } from \"ghost:%s\"`", row->name,
                                 library->name);
        }
    }
    return NULL;
}

/* Compiled code has forgotten the names of its locals, so this offers the words of the function
 * that come shortly before the error. */
static void suggest_nearby_words(Vm *vm, Suggestion *suggestion, const Frame *frame) {
    const Prototype *prototype = frame_prototype(frame);
    const char *text = prototype->source->text->bytes;
    const uint32_t reach = 4000, end = frame_location(frame)->span.start;
    uint32_t at = prototype->is_top_level ? 0 : prototype->span.start;
    if (end > at + reach) at = end - reach;
    for (; at < end; at++) {
        uint32_t start = at;
        while (byte_is_word(text[at])) at++;
        if (start > 0 && text[start] > '9' && at > start && strchr("(, \t\n[{", text[start - 1]))
            suggest_name(suggestion, string_new(vm, text + start, at - start));
    }
}

String *ghost_variable_hint(Vm *vm, String *name) {
    const Frame *frame = vm_script_frame(vm);
    const Prototype *prototype = frame_prototype(frame);
    Value receiver = prototype->is_method ? frame->base[0] : NIL;
    if (type_of(receiver) == TYPE_INSTANCE && has_member(vm, receiver, name))
        return string_format(vm, "did you mean `this.%.*s`?", STRING_ARGUMENT(name));
    const char *way = look_up(variable_habits, name);
    if (way) return teach(vm, way);
    String *hint = import_hint(vm, name, false);
    if (hint) return hint;
    Suggestion suggestion = {.wanted = name};
    suggest_variables(&suggestion, prototype->source->module->variables);
    suggest_variables(&suggestion, vm->globals);
    suggest_nearby_words(vm, &suggestion, frame);
    hint = import_hint(vm, name, true);
    return hint ? hint : did_you_mean(vm, &suggestion);
}

String *ghost_member_hint(Vm *vm, Value receiver, String *name, Access access) {
    Class *class = class_of(vm, receiver);
    const char *word = string_terminated(vm, name);
    if (access == ACCESS_WRITE) return NULL;
    if (class_find(vm, class, MEMBER_METHOD, name) != UNSET)
        return string_format(vm, "it must be called: `%s()`", word);
    if (class_find(vm, class, MEMBER_GETTER, name) != UNSET)
        return string_from_c(vm, "it is a property, so leave out the parentheses");
    if (type_of(receiver) == TYPE_INSTANCE && has_member(vm, receiver, name))
        return string_format(vm, "it is a field: write `f = object.%s` and then `f()`", word);
    const char *way = is_list(receiver)     ? list_member_in_ghost(word)
                      : is_string(receiver) ? look_up(string_habits, name)
                      : is_map(receiver)    ? look_up(map_habits, name)
                                            : NULL;
    if (way) return teach(vm, way);
    Suggestion suggestion = {.wanted = name};
    if (is_map(receiver)) suggest_keys(&suggestion, as_map(receiver));
    suggest_members(vm, &suggestion, class);
    return did_you_mean(vm, &suggestion);
}

String *ghost_export_hint(Vm *vm, Module *module, String *name) {
    Suggestion suggestion = {.wanted = name};
    suggest_variables(&suggestion, module->variables);
    suggest_members(vm, &suggestion, class_of(vm, object_value(module)));
    return did_you_mean(vm, &suggestion);
}

String *ghost_path_hint(Vm *vm, String *path) {
    const char *extension = strrchr(string_terminated(vm, path), '.');
    if (extension && (strcmp(extension, ".gs") == 0 || strcmp(extension, ".ghost") == 0))
        return string_from_c(vm, "leave out the extension");
    Suggestion suggestion = {.wanted = path};
    for (const Library *library = ghost_language.libraries + 1; library->name; library++) {
        String *full = string_format(vm, "ghost:%s", library->name);
        if (string_is(path, library->name)) return did_you_mean(vm, &(Suggestion){.best = full});
        suggest_name(&suggestion, full);
    }
    return did_you_mean(vm, &suggestion);
}
