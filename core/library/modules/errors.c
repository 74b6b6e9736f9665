/* errors.c: the module `steep:errors`. */
#include "library/modules/modules.h"
#include "vm/run/attempt.h"

const Method steep_errors_module[] = {
    {"attempt", 1, ANY_COUNT, attempt_call, "(f: any, ...arguments: any) -> list",
     "Calls f and gives [true, result], or [false, error] if it fails.", INTRINSIC_ATTEMPT},
    {"raise", 1, 1, attempt_raise, "(message: any) -> any",
     "Fails with the message, which attempt gives as the error."},
    {0},
};
