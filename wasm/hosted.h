/* hosted.h: JavaScript's functions and objects, as scripts hold them. See web/hosted.ts.
 *
 * JavaScript gives each a small number, and keeps it until the value that stands for it dies here.
 */
#pragma once
#include "bridge.h"
#include "vm/run/foreign.h"

/* What a call into JavaScript gives at once. The commonest results need no message. */
typedef enum {
    ANSWER_PAUSE, /* The reply will come with a later command. */
    ANSWER_NUMBER,
    ANSWER_NULL,
    ANSWER_FALSE,
    ANSWER_TRUE,
    ANSWER_REPLY,
    ANSWER_CALLEE,  /* The reply is a member that is no method, for the engine to call. */
    ANSWER_MISSING, /* There is no such member. */
} Answer;

ALWAYS_INLINE uint32_t witness_number(const Userdata *witness) {
    return *(const uint32_t *)witness->data;
}

/* The number of the function or object that `value` stands for, or 0. */
uint32_t hosted_number(Value value);

/* calls.c */

/* A built-in of this row calls the function whose number is its first value. */
extern const Method hosted_function_row;
extern const Foreign hosted_objects;
