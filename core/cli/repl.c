/* repl.c: the loop of the REPL, which gathers lines until they compile. */
#include "cli/repl.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/editor.h"
#include "library/streams.h"
#include "library/system/loader.h"
#include "library/text.h"

/* A signal handler can be given nothing. */
static Vm *interruptible;

static void interrupt(int signal_number) { steep_cancel(state_of(interruptible)); }

/* The lines of one entry. They are outside the heap, so that the memory limit cannot lose them. */
typedef struct Input {
    char *text;
    size_t length;
    bool is_compiled;
} Input;

static bool add_line(Input *input, const char *line) {
    size_t length = strcspn(line, "\n");
    char *text = realloc(input->text, input->length + length + 2);
    if (!text) return false;
    if (input->length > 0) text[input->length++] = '\n';
    memcpy(text + input->length, line, length);
    input->length += length;
    text[input->length] = 0;
    input->text = text;
    return true;
}

typedef struct Chunk {
    const Input *input;
    ChunkKind kind;
    Closure *function;
} Chunk;

static void compile(Vm *vm, void *context) {
    Chunk *chunk = context;
    String *text = string_new(vm, chunk->input->text, chunk->input->length);
    chunk->function = loader_compile(vm, session_module(vm), string_from_c(vm, "<repl>"), text,
                                     false, chunk->kind);
}

/* At a prompt, `{a: 1}` is more likely a map than a block. */
static Closure *compile_entry(Vm *vm, const Input *input) {
    Chunk chunk = {input, CHUNK_EXPRESSION};
    if (input->text[strspn(input->text, " \t")] == '{') {
        if (vm_protect(vm, compile, &chunk)) return chunk.function;
        if (vm->error.needs_more_input) vm_rethrow(vm);
    }
    chunk.kind = CHUNK_INTERACTIVE;
    compile(vm, &chunk);
    return chunk.function;
}

static Value echo(Vm *vm, void *context) {
    const Value *value = context;
    if (!is_string(*value)) return text_print(vm, value, 1, ' ', true);
    Value quote = string_value(string_of_byte(vm, '"'));
    Value line_end = string_value(string_from_c(vm, "\"\n"));
    const String *line = as_string(text_join(vm, (Value[]){quote, *value, line_end}, 3, NULL));
    output_write(vm, line->bytes, string_length(line));
    return NIL;
}

static void evaluate(Vm *vm, void *context) {
    Input *input = context;
    const Closure *function = compile_entry(vm, input);
    input->is_compiled = true;
    Value result = vm_call(vm, closure_value(function), UNSET, NULL, 0);
    if (result != NIL) vm_run(vm, echo, &result, false);
}

/* Reads lines until they make an entry, and runs it. False at the end of the session. */
static bool take_entry(Session *session, Editor *editor, Input *input, int *status) {
    Vm *vm = session->vm;
    for (;;) {
        const char *line = editor_read(editor, input->length > 0);
        if (!line && vm->budget.cancelled) return true;
        if (!line) {
            if (input->length) *status = session_report(session);
            return false;
        }
        if (!add_line(input, line)) return false;
        if (session_try(session, evaluate, input)) return true;
        if (!input->is_compiled && vm->error.kind == ERROR_SYNTAX && vm->error.needs_more_input) {
            session_flush(session);
            continue;
        }
        bool is_exit = vm->error.kind == ERROR_EXIT;
        if (vm->error.kind == ERROR_ABORT) fputc('\n', stderr); /* To get clear of the ^C. */
        int error_status = session_report(session);
        if (is_exit) *status = error_status;
        return !is_exit;
    }
}

int repl_run(Session *session) {
    Vm *vm = interruptible = session->vm;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt}, NULL);
    if (isatty(STDIN_FILENO))
        printf("Steep %s. Ctrl-C stops running code, and Ctrl-D leaves.\n", STEEP_VERSION);
    Editor editor;
    editor_open(&editor, vm);
    int status = 0;
    for (bool goes_on = true; goes_on;) {
        session_flush(session);
        Input input = {0};
        goes_on = take_entry(session, &editor, &input, &status);
        free(input.text);
    }
    editor_close(&editor);
    signal(SIGINT, SIG_DFL);
    return status;
}
