/* load.c: compiling source text from a buffer, a file or a reader. */
#include <errno.h>

#include "api/api.h"
#include "library/routines.h"
#include "library/system/files.h"

typedef struct Load Load;
struct Load {
    String *(*fetch)(tea_State *T, Load *load);
    ChunkKind kind;
    const char *name, *mode;
    const char *path; /* Of the file that is read, if one is. */
    const char *bytes;
    size_t length;
    tea_Reader reader;
    void *reader_context;
    /* A reader may use the API, which may collect, so its pieces gather outside the heap. */
    char *gathered;
    size_t capacity;
    const char *const *parameters; /* Of a routine, which is CHUNK_INTERACTIVE. */
};

static String *fetch_buffer(tea_State *T, Load *load) {
    const char *source = load->bytes;
    if (load->length == 0 && load->kind != CHUNK_EXPRESSION) return T->vm.strings.empty;
    API_REQUIRE(T, source);
    return string_new(&T->vm, source, load->length);
}

static String *fetch_file(tea_State *T, Load *load) {
    bool opened = true;
    String *text =
        load->path ? os_read_file(&T->vm, load->path, &opened) : os_read_all(&T->vm, stdin);
    if (text) return text;
    vm_raise(&T->vm, ERROR_FILE, "Cannot %s %s: %s", opened ? "read" : "open",
             load->path ? load->path : "stdin", system_error_text(errno));
}

static String *fetch_pieces(tea_State *T, Load *load) {
    tea_Reader reader = load->reader;
    API_REQUIRE(T, reader);
    size_t size = 0;
    for (const char *piece; (piece = reader(T, load->reader_context, &size)) && size > 0;) {
        if (size > MAX_LENGTH - load->length) vm_fail(&T->vm, FAULT_TOO_LONG, NIL, NIL, 0);
        if (size > load->capacity - load->length) {
            size_t capacity = 2 * (load->length + size);
            load->gathered = heap_resize(&T->vm, load->gathered, load->capacity, capacity);
            load->capacity = capacity;
        }
        memcpy(load->gathered + load->length, piece, size);
        load->length += size;
    }
    load->bytes = load->gathered;
    return fetch_buffer(T, load);
}

/* The file from whose folder imports start, or NULL. */
static String *find_real_path(Vm *vm, const char *path) {
    FileStatus status;
    if (*path == '=' || *path == '?' || vm->host->status(vm, path, &status) || status.is_folder)
        return NULL;
    return path_real(vm, string_from_c(vm, path));
}

static Closure *compile_routine(Vm *vm, const Source *source, const char *const *parameters) {
    List *names = list_new(vm, 0);
    for (; parameters && *parameters; parameters++)
        list_append(vm, names, string_value(string_from_c(vm, *parameters)));
    return routine_compile(vm, source->module, names, source->path, source->real_path,
                           source->text);
}

static void compile(Vm *vm, void *context) {
    tea_State *T = state_of(vm);
    Load *load = context;
    String *text = load->fetch(T, load);
    const char *given = load->name ? load->name : "?";
    String *name = string_from_c(vm, given);
    Module *module = *given == '?' ? module_new(vm, name, NULL) : api_registered_module(T, name);
    Source *source = source_new(vm, module, name, text);
    source->real_path = find_real_path(vm, load->path ? load->path : given);
    if (load->mode && !strchr(load->mode, 't')) {
        vm_set_error(
            vm, ERROR_SYNTAX,
            string_value(string_format(vm, "Mode '%s' does not allow source text", load->mode)));
        vm->error.frames[0] = (ErrorFrame){.source = source, .is_top_level = true};
        vm->error.frame_count = 1;
        vm->error.has_frames = true;
        vm_rethrow(vm);
    }
    api_push(T, closure_value(load->kind == CHUNK_INTERACTIVE
                                  ? compile_routine(vm, source, load->parameters)
                                  : vm->language->compile(vm, source, load->kind)));
}

static int load_chunk(tea_State *T, Load load) {
    Vm *vm = &T->vm;
    uint32_t size = vm->stack.frame->size;
    api_enter(T);
    bool loaded = vm_protect(vm, compile, &load);
    if (load.gathered) heap_try_resize(vm, load.gathered, load.capacity, 0);
    T->has_failed = !loaded;
    if (!loaded && vm->stack.frame->size > size) vm->stack.frame->size = size;
    int status = loaded ? TEA_OK : api_push_error(T);
    api_checkpoint(T);
    return status;
}

int tea_load_bufferx(tea_State *T, const char *s, size_t size, const char *name, const char *mode) {
    return load_chunk(T,
                      (Load){fetch_buffer, CHUNK_SCRIPT, name, mode, .bytes = s, .length = size});
}

int tea_load_filex(tea_State *T, const char *path, const char *name, const char *mode) {
    if (!name) name = path ? path : "=<stdin>";
    return load_chunk(T, (Load){fetch_file, CHUNK_SCRIPT, name, mode, .path = path});
}

int tea_loadx(tea_State *T, tea_Reader reader, void *ud, const char *name, const char *mode) {
    return load_chunk(
        T, (Load){fetch_pieces, CHUNK_SCRIPT, name, mode, .reader = reader, .reader_context = ud});
}

int tea_load_buffer(tea_State *T, const char *s, size_t size, const char *name) {
    return tea_load_bufferx(T, s, size, name, NULL);
}

int tea_load_file(tea_State *T, const char *path, const char *name) {
    return tea_load_filex(T, path, name, NULL);
}

int tea_load(tea_State *T, tea_Reader reader, void *ud, const char *name) {
    return tea_loadx(T, reader, ud, name, NULL);
}

int tea_eval(tea_State *T, const char *s) {
    return load_chunk(T, (Load){fetch_buffer, CHUNK_EXPRESSION, "?<eval>", .bytes = s,
                                .length = s ? strlen(s) : 0});
}

int steep_compile(tea_State *T, const char *source, size_t size, const char *name,
                  const char *const *parameters) {
    return load_chunk(T, (Load){fetch_buffer, CHUNK_INTERACTIVE, name, .bytes = source,
                                .length = size, .parameters = parameters});
}

int tea_dump(tea_State *T, tea_Writer writer, void *ud) { return TEA_ERROR_SYNTAX; }
