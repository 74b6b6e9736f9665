/* random.c: the module `ghost:random`. */
#include "library/random.h"

#include "ghost/modules/modules.h"

static Value pick(Vm *vm, Value self, Args args) {
    double low = args.count > 1 ? arg_number(args, 0) : 0;
    double high = args.count ? arg_number(args, args.count - 1) : 0;
    return number_value(high > 0 ? random_between(vm, low, high) : random_fraction(vm));
}

Value ghost_random_seed(Vm *vm, Value self, Args args) {
    if (args.count) random_seed(vm, trunc(arg_number(args, 0)));
    else random_seed_from_clock(vm);
    return NIL;
}

static Value current_seed(Vm *vm, Value self, Args args) {
    return number_value(random_current_seed(vm));
}

const Method ghost_random_module[] = {
    {"random", 0, 2, pick, "(min?: number, max?: number) -> number",
     "From min (or 0) up to, but not including, max (or 1). A lone number is max."},
    {"seed", 0, 1, ghost_random_seed, "(seed?: number) -> null",
     "Restarts the generator from a seed, or from the clock."},
    {"currentSeed", 0, 0, current_seed, "-> number", "The seed in use."},
    {0},
};
