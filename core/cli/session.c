/* session.c: opening and closing the command's state, and running under its limits. */
#include "cli/session.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "cli/platform.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "library/system/loader.h"

bool session_open(Session *session, const Options *options, char **words, int word_count) {
    tea_State *T = platform_new_state(options_language(options, words[0]));
    if (!T) {
        fputs("steep: not enough memory\n", stderr);
        return false;
    }
    T->vm.is_host_passive = true;
    tea_set_argv(T, word_count, words, 0);
    *session = (Session){&T->vm, options};
    return true;
}

bool flush_output(void) {
    const bool is_written = fflush(NULL) == 0;
    const int error = errno;
    signals_release();
    if (is_written) return true;
    fprintf(stderr, "steep: cannot write output: %s\n", strerror(error));
    return false;
}

void session_flush(Session *session) {
    if (!flush_output()) session->vm->has_lost_write = true;
}

int session_close(Session *session, int status) {
    Vm *vm = session->vm;
    session_flush(session);
    collector_retire_all(vm); /* Closing the files that are still open may fail too. */
    if (vm->has_lost_write && status == 0) status = vm->language->exit_status(ERROR_SYSTEM);
    tea_close(state_of(vm));
    return status;
}

Module *session_module(Vm *vm) {
    const Source *script = loader_main_source(vm);
    if (script) return script->module;
    return api_registered_module(state_of(vm), string_from_c(vm, "<repl>"));
}

static void wake(int signal_number) {}

/* The engine watches the clock only while it runs, so a signal must end a wait for a stream. It
 * repeats, in case the wait begins just after it. */
static void set_alarm(double milliseconds) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    double microseconds = ceil(fmin(milliseconds, 1e11) * 1e3);
    struct timeval delay = {(time_t)(microseconds / 1e6), (suseconds_t)fmod(microseconds, 1e6)};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = delay, .it_interval.tv_usec = 10000},
              NULL);
}

bool session_try(Session *session, void (*body)(Vm *vm, void *context), void *context) {
    Vm *vm = session->vm;
    double timeout = session->options->limits.time_ms;
    steep_set_limits(state_of(vm), &session->options->limits);
    vm_begin_run(vm);
    if (timeout > 0) set_alarm(timeout + 1);
    signals_hold(vm); /* Until the next flush. */
    bool succeeded = vm_protect(vm, body, context);
    if (signals_have_arrived()) flush_output();
    if (timeout > 0) set_alarm(0);
    return succeeded;
}

int session_report(Session *session) {
    Vm *vm = session->vm;
    if (vm->error.kind == ERROR_EXIT)
        return (int)(number_to_bits(as_number(vm->error.value)) & 255);
    int status = vm->language->exit_status(vm->error.kind);
    session_flush(session);
    /* A report needs memory. It may also run a `tostring` method, so the time limit stays. */
    steep_set_limits(state_of(vm), &(steep_Limits){.time_ms = session->options->limits.time_ms});
    vm_begin_run(vm);
    /* If that method fails, its error is the one to report. */
    bool is_reported = vm_protect(vm, report_error, NULL);
    if (!is_reported) is_reported = vm_protect(vm, report_error, NULL);
    if (!is_reported) fputs("steep: an error could not be reported\n", stderr);
    return status;
}
