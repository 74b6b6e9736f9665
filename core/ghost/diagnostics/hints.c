/* hints.c: the help line of a report, which names the likely cause of an unknown name. */
#include "ghost/hooks.h"
#include "ghost/modules/modules.h"
#include "library/ascii.h"
#include "library/diagnostics/suggest.h"
#include "library/modules/modules.h"
#include "list/counterparts.h"

/* clang-format off */
static const char variable_habits[] =
    HABIT("print", "console.log(value)") HABIT("input", "console.read(prompt)")
    HABIT("typeof", "type(value)") HABIT("tostring", "value.toString()")
    HABIT("tonumber", "text.toNumber()") HABIT("len", "value.length()") HABIT("nil", "null")
    HABIT("undefined", "null") HABIT("self", "this") HABIT("not", "!value")
    HABIT("var", "name = value") HABIT("const", "name = value") HABIT("let", "name = value")
    HABIT("None", "null") HABIT("True", "true") HABIT("False", "false") HABIT("def", "function");
static const char error_habits[] =
    HABIT("try", "attempt") HABIT("pcall", "attempt") HABIT("throw", "raise") HABIT("error", "raise");
static const char string_habits[] =
    HABIT("len", "length()") HABIT("upper", "toUpperCase()") HABIT("lower", "toLowerCase()")
    HABIT("strip", "trim()") HABIT("leftstrip", "trimStart()") HABIT("rightstrip", "trimEnd()")
    HABIT("includes", "contains(part)") HABIT("substring", "slice(start, end)");
static const char map_habits[] =
    HABIT("len", "length()") HABIT("count", "length()") HABIT("contains", "has(key)")
    HABIT("delete", "remove(key)") HABIT("update", "merge(other)");
/* clang-format on */

static String *teach(Vm *vm, const char *way) {
    return string_format(vm, "in Ghost, write `%s`", way);
}

static String *did_you_mean(Vm *vm, const Suggestion *suggestion) {
    if (!suggestion->best) return NULL;
    return string_format(vm, "did you mean `%p`?", suggestion->best);
}

static bool has_member(Vm *vm, Value instance, String *name) {
    return map_find(vm, as_map(instance), string_value(name)) ||
           class_find(vm, class_of(vm, instance), MEMBER_METHOD, name) != UNSET;
}

static String *import_hint(Vm *vm, const String *name, bool of_members) {
    for (const Library *library = ghost_modules; library->name; library++) {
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

static String *shared_function_hint(Vm *vm, const Library *module, const String *name) {
    if (!module) return NULL;
    return string_format(vm, "add `import { %p } from \"%s\"`, and call `%p(...)`", name,
                         module->name, name);
}

static String *error_habit_hint(Vm *vm, const String *name) {
    const char *meant = suggest_habit(error_habits, name);
    if (!meant) return NULL;
    name = string_from_c(vm, meant);
    return shared_function_hint(vm, steep_module_with(name), name);
}

static String *similar_module_hint(Vm *vm, const String *name) {
    Suggestion suggestion = {.wanted = name};
    for (const Library *library = ghost_modules; library->name; library++)
        suggest_name(&suggestion, string_from_c(vm, library->name));
    if (!suggestion.best) return NULL;
    return string_format(vm, "did you mean `%p`, from `import \"ghost:%p\"`?", suggestion.best,
                         suggestion.best);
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

String *ghost_unknown_name_hint(Vm *vm, Suggestion *suggestion) {
    const String *name = suggestion->wanted;
    const char *way = suggest_habit(variable_habits, name);
    if (way) return teach(vm, way);
    String *hint = import_hint(vm, name, false);
    if (!hint) hint = error_habit_hint(vm, name);
    if (hint) return hint;
    suggest_variables(suggestion, vm->globals);
    hint = shared_function_hint(vm, steep_module_with(name), name);
    if (!hint) hint = import_hint(vm, name, true);
    if (!hint) hint = did_you_mean(vm, suggestion);
    const Library *module = steep_module_called(name);
    if (!hint && module) return string_format(vm, "add `import \"%s\"`", module->name);
    return hint ? hint : similar_module_hint(vm, name);
}

String *ghost_variable_hint(Vm *vm, String *name) {
    const Frame *frame = vm_script_frame(vm); /* There is none while a host compiles a routine. */
    const Prototype *prototype = frame ? frame_prototype(frame) : NULL;
    Value receiver = frame && prototype->is_method ? frame->base[0] : NIL;
    if (type_of(receiver) == TYPE_INSTANCE && has_member(vm, receiver, name))
        return string_format(vm, "did you mean `this.%p`?", name);
    Suggestion suggestion = {.wanted = name};
    if (frame) {
        suggest_variables(&suggestion, prototype->source->module->variables);
        suggest_nearby_words(vm, &suggestion, frame);
    }
    return ghost_unknown_name_hint(vm, &suggestion);
}

String *ghost_member_hint(Vm *vm, Value receiver, String *name, Access access) {
    Class *class = class_of(vm, receiver);
    if (access == ACCESS_WRITE) return NULL;
    if (class_find(vm, class, MEMBER_METHOD, name) != UNSET)
        return string_format(vm, "it must be called: `%p()`", name);
    if (class_find(vm, class, MEMBER_GETTER, name) != UNSET)
        return string_from_c(vm, "it is a property, so leave out the parentheses");
    if (type_of(receiver) == TYPE_INSTANCE && has_member(vm, receiver, name))
        return string_format(vm, "it is a field: write `f = object.%p` and then `f()`", name);
    const char *way = is_list(receiver)     ? list_member_in_ghost(string_terminated(vm, name))
                      : is_string(receiver) ? suggest_habit(string_habits, name)
                      : is_map(receiver)    ? suggest_habit(map_habits, name)
                                            : NULL;
    if (way) return teach(vm, way);
    String *hint = shared_function_hint(vm, steep_module_for_method(vm, class, name), name);
    if (hint) return hint;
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
    for (const Library *library = ghost_modules; library->name; library++) {
        String *full = string_format(vm, "ghost:%s", library->name);
        if (string_is(path, library->name)) return did_you_mean(vm, &(Suggestion){.best = full});
        suggest_name(&suggestion, full);
    }
    const Library *shared = steep_module_called(path);
    if (shared) return did_you_mean(vm, &(Suggestion){.best = string_from_c(vm, shared->name)});
    suggest_steep_modules(vm, &suggestion);
    return did_you_mean(vm, &suggestion);
}
