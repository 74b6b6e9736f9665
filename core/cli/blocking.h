/* blocking.h: standard streams that wait.
 *
 * A parent may hand over a pipe that fails with EAGAIN where it would have to wait. C's stdio takes
 * that for an error, and drops what it had buffered. */
#pragma once

/* Makes the three standard streams wait, until the process exits. */
void blocking_begin(void);
/* Puts back the flags, which the parent shares. For an ending that is not an exit. */
void blocking_end(void);
