/* base.h: the compiler hints and C headers that every file of the core uses. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#ifdef STEEP_COLD /* A file that is built for size. */
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define NEVER_INLINE __attribute__((noinline))
#define RAISES __attribute__((noreturn, cold))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* Wasm has no indirect jumps, and is downloaded and compiled while its user waits. */
#ifdef __wasm__
#define IS_WASM 1
#else
#define IS_WASM 0
#endif

/* Whether a state can have an optimiser: see tier.h. Natively only testing builds have a back
 * end for it, and the rest use just its generic graphs. */
#if IS_WASM || defined(STEEP_TESTING)
#define HAS_OPTIMIZER 1
#else
#define HAS_OPTIMIZER 0
#endif

/* States what the code relies on. Only a testing build evaluates it, so it must have no effects.
 * Wasm has nowhere to print, but its trap comes with a stack trace. */
#if !defined(STEEP_TESTING)
#define ASSERT(condition) ((void)sizeof(!(condition)))
#elif defined(__wasm__)
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#endif

/* A testing build can switch each optimisation off and can stress the collector. It can also
 * isolate objects: each then has an allocation to itself, which a sanitizer can guard and an
 * allocator can refuse. In any other build these tests fold away. */
#ifdef STEEP_TESTING
#define SWITCH_OF(vm, name) ((vm)->switches.name)
#else
#define SWITCH_OF(vm, name) ((void)(vm), 0)
#endif
#define OPTIMIZING(vm) (!SWITCH_OF(vm, is_plain))
#define STRESSING(vm) (SWITCH_OF(vm, stress) != 0)
#define ISOLATING(vm) SWITCH_OF(vm, isolate)
#define SLICING(vm) (SWITCH_OF(vm, slice) != 0)
