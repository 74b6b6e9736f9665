/* marks.h: what the compiler adds to a function for a recording: an OP_MARK at each statement,
 * return and write, and the function's Symbols. Call these only if `emitter->marks` is set. */
#pragma once
#include "compiler/emitter.h"
#include "vm/bytecode/symbols.h"

/* That the value of `source` goes into `target`, by arithmetic. */
typedef struct Flow {
    const Variable *target, *source;
    uint32_t offset;
} Flow;

/* Past these, a function's further subscripts are not noticed, which keeps compiling linear. */
enum { MAX_SUBSCRIPTS = 64, MAX_FLOWS = 128 };

struct Marks {
    Symbols symbols;
    const Variable *subscripts[MAX_SUBSCRIPTS]; /* Alongside those of `symbols`. */
    Flow flows[MAX_FLOWS];
    uint32_t flow_count;
};

/* Sets `emitter->marks` if the run is being recorded. The parameters must have their slots. */
void marks_begin(Emitter *emitter);
/* Hands the symbols to the observer, once the prototype is finished. */
void marks_finish(Emitter *emitter);

/* Each of these follows the code of what it names. */
void mark_parameters(Emitter *emitter);
void mark_node(Emitter *emitter, const Node *node);
void mark_scope(Emitter *emitter, const Scope *scope);
void mark_field_write(Emitter *emitter, const Node *member, Register holder);
void mark_entry_write(Emitter *emitter, const Node *entry, Register holder, Register key);

/* `node` is NULL at the end of a function, and `value` is DISCARD for nil. */
void mark_return(Emitter *emitter, const Node *node, Register value);
/* Starts a pass of a for-in. */
void mark_loop_variables(Emitter *emitter, const Node *loop);

/* A number to give marks_close later, which is 0 without marks. */
static inline uint32_t marks_local_count(const Emitter *emitter) {
    return emitter->marks ? ROW_COUNT(Local, emitter->marks->symbols.locals) : 0;
}
/* Ends the range of each local that has been noted since, and has a register from `lowest` on. */
void marks_close(Emitter *emitter, uint32_t local_count, Register lowest);

/* subscripts.c */

/* The name that the user knows a variable by, or NIL for a hidden one. */
Value marks_name_of(Vm *vm, const Variable *variable);
void subscripts_note_index(Emitter *emitter, const Node *index);
void subscripts_note_assignment(Emitter *emitter, const Variable *target, const Node *value);
/* Adds the variables that go into the subscripts found so far. */
void subscripts_finish(Emitter *emitter);
