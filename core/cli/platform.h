/* platform.h: the command's state, fitted to what the command runs on.
 *
 * Natively that is platform.c, and under Node it is wasm/command/platform.c. */
#pragma once
#include "api/api.h"

/* NULL if there is no memory for it. */
tea_State *platform_new_state(steep_Language language);
