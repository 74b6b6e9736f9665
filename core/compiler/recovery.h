/* recovery.h: code that is compiled just after the heap has filled up.
 *
 * Such code very likely drops some data and then uses the room, as `all = nil; load()` does. The
 * emergency collection that a refused allocation gets cannot always free that data, since it must
 * spare every temporary and whatever was made just now. So this code has an exact collection
 * between its top-level statements, until one has made room. */
#pragma once
#include "compiler/generate.h"

/* For after a statement that is not the last of its compound. It usually writes nothing. */
void emit_recovery(Emitter *emitter, const Node *statement);
