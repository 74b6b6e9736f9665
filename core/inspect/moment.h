/* moment.h: looking at a recorded run where it has stopped.
 *
 * Each function gives plain maps and lists, with the fields that steep-lang/debug shows, except
 * that a place in the code is a `site`. They run no script code. Call them through work_unseen. */
#pragma once
#include "inspect/recorder.h"

/* A map of `frames`, `objects` and `pointers` and, where the stop has them, `value` and the
 * followed `operation`. `window` is for each preview. */
Value moment_describe(Vm *vm, Window window);

/* The innermost frame's `name`, and its parameters as `args`. */
Value moment_describe_call(Vm *vm, Window window);

/* The stop in brief: the innermost frame's name as `frame`, and any `value`. At the end of an
 * operation, also its `op` and `access`, and the `holders` of its list. */
Value moment_summarize(Vm *vm, bool is_operation);

/* For each write that has been done so far: its site, how often it has been done, how many moments
 * had passed when it last was, the name, and whether that is a parameter's. All in one flat list.
 */
Value moment_list_writes(Vm *vm);

/* Collects garbage, so that object_born can tell what is alive. The run cannot go on afterwards,
 * as this may move its stack. */
void moment_collect(Vm *vm);
