/* random.c: SplitMix64, whose whole state is one counter. */
#include "library/random.h"

typedef struct Generator {
    uint64_t counter;
    double seed;
} Generator;

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

void random_seed(Vm *vm, double seed) {
    Generator *generator = blob_new(vm, sizeof *generator);
    /* Adding zero makes one seed of 0 and -0. */
    *generator = (Generator){mix(foreign_number(seed + 0.0)), seed};
    vm->roots[ROOT_RANDOM] = blob_value(generator);
}

void random_seed_from_clock(Vm *vm) {
    uint64_t noise = mix(number_value(vm->host->now(vm, CLOCK_CALENDAR)));
    noise = mix(noise ^ number_value(vm->host->now(vm, CLOCK_PROCESSOR)));
    /* A coarse clock may not have moved since the last seed, or since another state's. */
    noise = mix(noise ^ (uintptr_t)vm ^ vm->roots[ROOT_RANDOM] << 16);
    random_seed(vm, (double)(noise >> 11));
}

static Generator *generator_of(Vm *vm) {
    if (UNLIKELY(vm->roots[ROOT_RANDOM] == NIL)) random_seed_from_clock(vm);
    return as_blob(vm->roots[ROOT_RANDOM]);
}

static uint64_t next_bits(Vm *vm) { return mix(generator_of(vm)->counter += 0x9E3779B97F4A7C15); }

double random_current_seed(Vm *vm) { return generator_of(vm)->seed; }

double random_fraction(Vm *vm) { return (double)(int64_t)(next_bits(vm) >> 11) * 0x1p-53; }

double random_between(Vm *vm, double low, double high) {
    double fraction = random_fraction(vm);
    double number = low + (high - low) * fraction;
    if (isinf(high - low)) number = low * (1 - fraction) + high * fraction;
    return number == high ? low : number; /* Rounding can reach the end that is left out. */
}

uint64_t random_below(Vm *vm, uint64_t count) {
    for (;;) {
        /* The high half is the pick. A few low halves would make some picks likelier. */
        uint64_t bits = next_bits(vm);
        uint64_t low = bits * count;
        if (low >= count || low >= -count % count) return multiply_high(bits, count);
    }
}
