/* signals.h: letting buffered writes reach their files before a signal ends the command.
 *
 * While a script runs, a signal that would end the process only cancels the run. The command then
 * writes out its buffers and ends by that same signal, so its parent sees no difference. */
#pragma once
#include "vm/vm.h"

/* Holds back SIGINT, SIGTERM, SIGHUP and SIGPIPE, unless they are ignored or handled already. */
void signals_hold(Vm *vm);
bool signals_have_arrived(void);
/* Stops holding them back. It does not return if one has arrived. */
void signals_release(void);
