/* signals.c: holding back the signals that would end the command. */
#include "cli/signals.h"

#include <signal.h>
#include <unistd.h>

#include "api/api.h"
#include "cli/blocking.h"

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/* A signal handler can be given nothing. */
static Vm *running;
static volatile sig_atomic_t arrived;

/* Interrupts a write each second, so that a pipe which nobody reads cannot put off the end. */
static void keep_waking(int signal_number) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = keep_waking}, NULL);
    alarm(1);
}

static void note_arrival(int signal_number) {
    if (!arrived) arrived = signal_number;
    steep_cancel(state_of(running));
    keep_waking(SIGALRM);
}

static void replace_handlers(void (*old)(int), void (*new)(int)) {
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        struct sigaction current;
        if (sigaction(endings[index], NULL, &current) == 0 && current.sa_handler == old)
            sigaction(endings[index], &(struct sigaction){.sa_handler = new}, NULL);
    }
}

void signals_hold(Vm *vm) {
    running = vm;
    replace_handlers(SIG_DFL, note_arrival);
}

bool signals_have_arrived(void) { return arrived; }

void signals_release(void) {
    replace_handlers(note_arrival, SIG_DFL);
    if (!arrived) return;
    blocking_end();
    raise(arrived);
}
