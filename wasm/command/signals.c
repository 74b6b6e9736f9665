/* signals.c: POSIX signals and timers, as far as core/cli uses them.
 *
 * Nothing can interrupt wasm. So Node's main thread only notes a signal, and web/command/signals.ts
 * calls `raise` for it whenever the engine polls or waits. */
#include <signal.h>
#include <stdbool.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "node.h"

/* Ends the process as that signal would. */
FROM_NODE(endBy) _Noreturn void node_end_by(int signal_number);
/* Cuts short every wait from that long after now. 0 turns it off. */
FROM_NODE(setAlarm) void node_set_alarm(double milliseconds);
FROM_NODE(sleep) void node_sleep(double milliseconds);

typedef void (*Handler)(int);

static Handler handlers[_NSIG];

int sigaction(int signal_number, const struct sigaction *new, struct sigaction *old) {
    if (old) *old = (struct sigaction){.sa_handler = handlers[signal_number]};
    if (new) handlers[signal_number] = new->sa_handler;
    return 0;
}

Handler signal(int signal_number, Handler handler) {
    const Handler old = handlers[signal_number];
    handlers[signal_number] = handler;
    return old;
}

FOR_NODE(raise) int raise(int signal_number) {
    if (handlers[signal_number] == SIG_DFL) node_end_by(signal_number);
    handlers[signal_number](signal_number);
    return 0;
}

/* The command's alarms only wake it, so they need no handler to be called. */

int setitimer(int which, const struct itimerval *new, struct itimerval *old) {
    node_set_alarm((double)new->it_value.tv_sec * 1e3 + new->it_value.tv_usec / 1e3);
    return 0;
}

unsigned alarm(unsigned seconds) {
    node_set_alarm(seconds * 1e3);
    return 0;
}

int nanosleep(const struct timespec *time, struct timespec *left) {
    node_sleep((double)time->tv_sec * 1e3 + time->tv_nsec / 1e6);
    return 0;
}
