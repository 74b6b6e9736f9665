/* loader.c: looking for a module among the host's and in files, and running it. */
#include "library/system/loader.h"

#include <errno.h>

#include "library/bytes.h"
#include "library/system/files.h"
#include "library/system/waiting.h"
#include "vm/run/spare_stacks.h"

Source *loader_current_source(const Vm *vm) {
    const Frame *frame = vm_script_frame(vm);
    return frame ? frame_prototype(frame)->source : NULL;
}

Source *loader_main_source(const Vm *vm) {
    return vm->roots[ROOT_MAIN_SOURCE] == NIL ? NULL : as_address(vm->roots[ROOT_MAIN_SOURCE]);
}

static Module *registered_module(Vm *vm, String *name) {
    Value module = map_get(vm, vm->modules, string_value(name));
    return module == UNSET ? NULL : as_module(module);
}

/* No path or built-in module's name starts with a zero byte. */
static String *hosted_key(Vm *vm, String *name) {
    return string_join(vm, string_of_byte(vm, 0), name);
}

bool loader_may_look(Vm *vm, String *name) {
    return !vm->host->is_ready || registered_module(vm, hosted_key(vm, name)) ||
           host_is_ready(vm, NEED_MODULE, name, 0);
}

void loader_forget(Vm *vm, String *name) {
    map_remove(vm, vm->modules, string_value(hosted_key(vm, name)));
    const String *real = path_real(vm, name);
    if (real) map_remove(vm, vm->modules, string_value(real));
}

bool loader_find_hosted(Vm *vm, String *name, Origin *origin) {
    String *key = hosted_key(vm, name);
    *origin = (Origin){key, name, name, .module = registered_module(vm, key)};
    return origin->module ||
           vm->host->module_source(vm, path_for_host(vm, name), receive_string, &origin->text);
}

static bool find_file(Vm *vm, const Source *beside, String *file, Origin *origin) {
    const String *importer = beside ? beside->real_path : NULL;
    String *real = path_real(vm, path_beside(vm, importer, file));
    FileStatus status;
    if (!real || vm->host->status(vm, path_for_host(vm, real), &status) || status.is_folder)
        return false;
    *origin = (Origin){real, real, real, real, .module = registered_module(vm, real)};
    if (origin->module) return true;
    /* Errors show the path as the user would write it, unless a link makes that misleading. */
    String *shown = path_beside(vm, importer ? beside->path : NULL, file);
    shown = path_clean(vm, shown->bytes, string_length(shown));
    const String *meant = path_real(vm, shown);
    if (meant && string_equal(meant, real)) origin->path = shown;
    return true;
}

bool loader_find_file(Vm *vm, const Source *beside, String *name, const char *suffix,
                      Origin *origin) {
    if (find_file(vm, beside, string_join(vm, name, string_from_c(vm, suffix)), origin))
        return true;
    /* Some systems save an extension in capitals. */
    const char *extension = strrchr(suffix, '.');
    String *stem = string_join(vm, name, string_new(vm, suffix, (size_t)(extension - suffix)));
    String *capitals = string_change_case(vm, string_from_c(vm, extension), true);
    return find_file(vm, beside, string_join(vm, stem, capitals), origin);
}

String *loader_say_searched(Vm *vm, const Source *beside, String *name) {
    return path_say_searched(vm, path_beside(vm, beside ? beside->real_path : NULL, name));
}

static String *read_script(Vm *vm, String *path, const String *shown, ErrorKind kind) {
    String *text;
    int error = file_read(vm, path, &text);
    if (error)
        vm_raise_hinted(vm, kind, error == ENOENT ? path_say_searched(vm, path) : NULL,
                        "Cannot open %p: %s", shown, system_error_text(error));
    return text;
}

String *loader_read(Vm *vm, String *path, ErrorKind kind) {
    return read_script(vm, path, path, kind);
}

static Closure *compile(Vm *vm, const Origin *origin, ChunkKind kind) {
    Module *module = origin->module ? origin->module : module_new(vm, origin->name, NULL);
    Source *source = source_new(vm, module, origin->path, origin->text);
    source->real_path = origin->real_path;
    return vm->language->compile(vm, source, kind);
}

enum { MODULE, KEY, SLOT_COUNT };

static Value finish_import(Vm *vm, Value *slots, Value result) {
    as_module(slots[MODULE])->is_running = false;
    if (result != UNSET) return slots[MODULE];
    map_remove(vm, vm->modules, slots[KEY]);
    vm_rethrow(vm);
}

static bool is_importing(const Stack *stack, const Module *module) {
    for (const Frame *frame = stack->frames; frame <= stack->frame; frame++)
        if (!frame_is_script(frame) && frame->stage == finish_import &&
            as_module(frame->base[MODULE]) == module)
            return true;
    return false;
}

bool loader_may_import(Vm *vm, const Origin *origin) {
    if (!origin->module || !origin->module->is_running) return true;
    for (const SpareStack *spare = vm->spare_stacks; spare; spare = spare->next)
        if (is_importing(&spare->stack, origin->module))
            return host_is_ready(vm, NEED_TURN, origin->path, 0);
    return true;
}

Value loader_import(Vm *vm, const Origin *origin) {
    if (origin->module) return object_value(origin->module);
    Origin read = *origin;
    if (!read.text) read.text = read_script(vm, read.real_path, read.path, ERROR_IMPORT);
    Closure *code = compile(vm, &read, CHUNK_SCRIPT);
    Module *module = code->prototype->source->module;
    Value *slots = task_begin(vm, finish_import, SLOT_COUNT);
    slots[MODULE] = object_value(module);
    slots[KEY] = string_value(origin->key);
    task_catch(vm, true);
    map_set(vm, vm->modules, string_value(origin->key), object_value(module));
    module->is_running = true;
    return vm_tail_call(vm, closure_value(code), UNSET, NULL, 0);
}

Closure *loader_compile(Vm *vm, Module *module, String *path, String *text, bool is_file,
                        ChunkKind kind) {
    String *real = is_file ? path_real(vm, path) : NULL;
    if (is_file && !real) real = path;
    return compile(vm, &(Origin){NULL, real ? real : path, path, real, text, module}, kind);
}

Closure *loader_compile_main(Vm *vm, Module *module, String *path, String *text, ChunkKind kind) {
    Closure *code = loader_compile(vm, module, path, text, true, kind);
    Source *source = code->prototype->source;
    vm->roots[ROOT_MAIN_SOURCE] = object_value(source);
    if (source->real_path != path) {
        map_set(vm, vm->modules, string_value(source->real_path), object_value(source->module));
        source->module->is_running = true;
    }
    return code;
}
