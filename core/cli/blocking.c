/* blocking.c: putting the standard streams in blocking mode, and back as they were. */
#include "cli/blocking.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool was_changed[STDERR_FILENO + 1];

void blocking_end(void) {
    fflush(stdout);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        if (was_changed[stream]) fcntl(stream, F_SETFL, fcntl(stream, F_GETFL) | O_NONBLOCK);
}

void blocking_begin(void) {
    for (int stream = 0; stream <= STDERR_FILENO; stream++) {
        const int flags = fcntl(stream, F_GETFL);
        was_changed[stream] =
            flags >= 0 && flags & O_NONBLOCK && fcntl(stream, F_SETFL, flags & ~O_NONBLOCK) == 0;
    }
    atexit(blocking_end);
}
