/* evaluation.h: gives a native state the optimiser, so that tests can run it under sanitizers. */
#pragma once
#ifdef STEEP_TESTING
#include "list/walk.h"
#include "optimize/optimizer.h"

/* Hot code is then run by optimize/evaluator.c. Call it before compiling anything. */
static inline void evaluation_attach(Vm *vm) {
    static const Backend evaluator = {evaluator_compile, evaluator_release, walk_expand,
                                      walk_resume};
    optimizer_attach(vm, &evaluator);
}
#endif
