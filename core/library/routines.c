/* routines.c: compiling a routine in a module of its own, and finding what it reads. */
#include "library/routines.h"

#include "compiler/routine.h"
#include "library/ascii.h"
#include "library/diagnostics/suggest.h"
#include "list/search.h"
#include "vm/bytecode/decoder.h"

enum { MOST_PARAMETERS = 255 };

static bool could_be_name(const String *name) {
    for (uint32_t at = 0; at < string_length(name); at++) {
        const char byte = name->bytes[at];
        if (at == 0 && byte_is_digit(byte)) return false;
        if (!byte_is_word(byte) && byte != '$' && !(byte & 0x80)) return false;
    }
    return string_length(name) > 0;
}

/* Declares each in `module`, over any variable of its name, and gives the names interned. */
static List *declare_parameters(Vm *vm, Module *module, const List *parameters) {
    if (list_length(parameters) > MOST_PARAMETERS)
        vm_raise(vm, ERROR_USAGE, "A function can have at most %d parameters", MOST_PARAMETERS);
    List *names = list_new(vm, list_length(parameters));
    for (uint32_t index = 0; index < list_length(parameters); index++) {
        const String *given = as_string(parameters->items[index]);
        String *name = string_intern(vm, given->bytes, string_length(given));
        if (!could_be_name(name))
            vm_raise(vm, ERROR_USAGE, "The parameter '%p' is not a name", name);
        if (list_index_of(vm, names, string_value(name)) >= 0)
            vm_raise(vm, ERROR_USAGE, "Two parameters are called '%p'", name);
        list_append(vm, names, string_value(name));
        map_remove(vm, module->variables, string_value(name));
        global_set(vm, global_declare(vm, module->variables, name), NIL);
    }
    return names;
}

static void read_undefined(Vm *vm, void *name) {
    vm_fail(vm, FAULT_UNDEFINED, string_value(name), NIL, 0);
}

/* The words are those that the language would have used on reaching the name. */
static RAISES void fail_undefined(Vm *vm, Source *source, const Routine *routine) {
    vm_protect(vm, read_undefined, routine->undefined);
    if (vm->error.kind >= ERROR_MEMORY) vm_rethrow(vm);
    String *hint = vm->error.hint;
    const String *message = as_string(vm->error.value);
    Suggestion suggestion = {.wanted = routine->undefined};
    suggest_variables(&suggestion, source->module->variables);
    if (suggestion.best) hint = string_format(vm, "did you mean `%p`?", suggestion.best);
    Tree tree;
    tree_begin(&tree, vm, source);
    tree_error(&tree, routine->undefined_span, hint, "%p", message);
}

Closure *routine_compile(Vm *vm, Module *home, const List *parameters, String *path,
                         String *real_path, String *text) {
    Module *module = module_new(vm, path, NULL);
    map_update(vm, module->variables, home->variables);
    Routine routine = {declare_parameters(vm, module, parameters), home};
    Source *source = source_new(vm, module, path, text);
    source->real_path = real_path;
    source->routine = &routine;
    Closure *closure = vm->language->compile(vm, source, CHUNK_INTERACTIVE);
    source->routine = NULL;
    if (routine.undefined) fail_undefined(vm, source, &routine);
    /* Ghost can set its module's variables by name as it runs, which must not reach `home`. */
    map_clear(module->variables);
    return closure;
}

static bool uses_register(const Instruction *instruction, uint32_t slot) {
    bool is_used = false;
    for (uint32_t at = 0; at < instruction->input_count; at++)
        is_used |= instruction->inputs[at].source == slot;
    for (uint32_t at = 0; at < instruction->result_count; at++)
        is_used |= instruction->results[at] == slot;
    for (uint32_t at = 0; at < instruction->listed_count; at++)
        is_used |= instruction_listed(instruction, at) == slot;
    if (instruction->action != ACTION_CLOSURE) return is_used;
    const Prototype *inner = instruction->subject.prototype;
    for (uint32_t at = 0; at < inner->capture_count; at++) is_used |= inner->captures[at] == slot;
    return is_used;
}

List *routine_fields_read(Vm *vm, const Prototype *prototype, uint32_t parameter) {
    const uint32_t slot = parameter + 1; /* After the receiver. */
    Map *names = map_new_hidden(vm);
    for (const Word *pc = prototype->code; pc < prototype->code + prototype->code_length;) {
        const Instruction instruction = instruction_decode(pc);
        pc = instruction.next;
        if (!uses_register(&instruction, slot)) continue;
        if (instruction.action != ACTION_GET_FIELD || instruction.results[0] == slot) return NULL;
        map_set(vm, names, instruction.subject.value, TRUE_VALUE);
    }
    return map_keys(vm, names);
}
