/* main.c: the steep command. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "cli/blocking.h"
#include "cli/check.h"
#include "cli/listing.h"
#include "cli/repl.h"
#include "library/system/files.h"
#include "library/system/loader.h"

static void act_on_script(Vm *vm, void *context) {
    const Options *options = ((Session *)context)->options;
    const char *word = state_of(vm)->command_line.words[0];
    bool is_input = strcmp(word, "-") == 0;
    String *path = string_from_c(vm, options->code ? "<eval>" : is_input ? "<stdin>" : word);
    String *text = options->code ? string_from_c(vm, options->code)
                   : is_input    ? os_read_all(vm, stdin)
                                 : loader_read(vm, path, ERROR_FILE);
    if (!text) vm_raise(vm, ERROR_FILE, "Cannot open <stdin>: %s", system_error_text(errno));
    if (options->action == ACTION_CHECK) {
        if (!check_script(vm, path, text))
            vm_throw(vm, ERROR_EXIT, number_value(vm->language->exit_status(ERROR_SYNTAX)));
        return;
    }
    vm->locates_exactly = options->action == ACTION_DISASSEMBLE;
    const Closure *script = loader_compile_main(vm, NULL, path, text, CHUNK_SCRIPT);
    if (options->action == ACTION_RUN) vm_call(vm, closure_value(script), UNSET, NULL, 0);
    if (options->action == ACTION_DISASSEMBLE) listing_print(vm, script->prototype);
}

static int run_session(const Options *options, char **words, int word_count) {
    Session session;
    if (!session_open(&session, options, words, word_count)) return EX_OSERR;
    bool succeeded = word_count == 0 || session_try(&session, act_on_script, &session);
    int status = succeeded ? 0 : session_report(&session);
    if (options->is_interactive && (succeeded || session.vm->error.kind != ERROR_EXIT))
        status = repl_run(&session);
    return session_close(&session, status);
}

/* Goes on after a failure, and gives the status of the first. */
static int compile_each(const Options *options) {
    int first_status = 0;
    for (int index = 0; index < (options->code ? 1 : options->word_count); index++) {
        int status = run_session(options, options->words + index, 1);
        if (first_status == 0) first_status = status;
    }
    return first_status;
}

static int print(const char *text) {
    fputs(text, stdout);
    return flush_output() ? 0 : EX_IOERR;
}

int main(int argc, char **argv) {
    static char output[1 << 16];
    if (!isatty(STDOUT_FILENO)) setvbuf(stdout, output, _IOFBF, sizeof output);
    /* A closed pipe should end the process quietly, even if the parent ignored the signal. */
    signal(SIGPIPE, SIG_DFL);
    blocking_begin();

    Options options;
    if (!options_parse(argc, argv, &options)) return EX_USAGE;
    switch (options.action) {
    case ACTION_HELP: return print(usage_text);
    case ACTION_VERSION: return print("steep " STEEP_VERSION "\n");
    case ACTION_RUN: return run_session(&options, options.words, options.word_count);
    default: return compile_each(&options);
    }
}
