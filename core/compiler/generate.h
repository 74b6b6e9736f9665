/* generate.h: how the parts of the code generator call each other.
 *
 * Each compile_ function that takes `to` leaves the node's value there, and frees the temporaries
 * that it used. `to` may be DISCARD, and may be a variable that the node itself reads, so it is
 * written last; code that must write it sooner goes through working_register. */
#pragma once
#include "compiler/marks.h"

/* What evaluating a node may do: 0 for nothing, or else MAY_RUN_CODE with the node's flags. */
typedef uint32_t Effects;
enum { MAY_RUN_CODE = 1 << 8 };

/* expressions.c */
/* Of a node, which may be NULL, and of a whole sequence. */
Effects effects_of(const Node *node);
Effects effects_of_all(const Node *first);
/* Guards the C stack. Undo it with tree_ascend. */
void generator_descend(Emitter *emitter, const Node *node);
void compile_into(Emitter *emitter, Node *node, Register to);
/* A new temporary with the node's value. */
Register compile_temporary(Emitter *emitter, Node *node);
/* The register that has the node's value already and keeps it through `later`, or else DISCARD. */
Register operand_in_place(const Emitter *emitter, const Node *node, Effects later);
/* That register if there is one, or else a new temporary with the node's value. */
Register compile_operand(Emitter *emitter, Node *node, Effects later);
/* `to`, if it may be written early, or else a new temporary. */
Register working_register(Emitter *emitter, Register to);

/* operators.c */
void compile_unary(Emitter *emitter, Node *node, Register to);
/* `node` gives the operator and the location. */
void compile_operation(Emitter *emitter, const Node *node, Node *left, Node *right, Register to);
void compile_logical(Emitter *emitter, Node *node, Register to);
/* Adds to `jumps` the jumps taken when the node's truth is `wanted`. */
void compile_branch(Emitter *emitter, Node *node, bool wanted, Jumps *jumps);

/* literals.c */
void compile_list(Emitter *emitter, Node *node, Register to);
/* A list of the node's sequence, which may have spreads. */
void compile_gathered(Emitter *emitter, const Node *node, bool as_arguments, Register list);
bool has_spread(const Node *node);
void compile_map(Emitter *emitter, Node *node, Register to);
void compile_template(Emitter *emitter, Node *node, Register to);

/* calls.c */
void compile_call(Emitter *emitter, Node *node, Register to);

/* variables.c */
/* Works out which variables are captured and assigned by the tree's `uses`. Takes those from it,
 * and gives them in the order of the text. */
Node *analyze_uses(Tree *tree);
/* That, and then it promotes variables and gives them their slots. */
void analyze_variables(Emitter *top_level);
/* Whether `name` is a variable that simply lives in a register of this function. */
bool name_is_register(const Emitter *emitter, const Node *name);
/* Whether it names an outer function's variable that is set, and never changes. */
bool name_is_fixed_capture(const Emitter *emitter, const Node *name);
bool variable_is_boxed(const Variable *variable);
void emit_with_global(Emitter *emitter, Opcode opcode, uint32_t a, uint32_t b, uint32_t c,
                      const Variable *variable);
void open_scope(Emitter *emitter, const Scope *scope);
void compile_name(Emitter *emitter, const Node *name, Register to);
void store_name(Emitter *emitter, const Node *name, Register from);
void initialize_name(Emitter *emitter, const Node *name, Register from);

/* assignments.c */
void compile_declare(Emitter *emitter, Node *node, Register to);
void compile_assign(Emitter *emitter, Node *node, Register to);
void compile_update(Emitter *emitter, Node *node, Register to);
/* Reads a NODE_INDEX or NODE_MEMBER. */
void compile_access(Emitter *emitter, Node *node, Register to);

/* statements.c */
void compile_compound(Emitter *emitter, Node *node, Register to);
void compile_if(Emitter *emitter, Node *node, Register to);
void compile_loop(Emitter *emitter, Node *node);
void compile_for_in(Emitter *emitter, Node *node);
/* `node` is NULL at the end of a function. */
void compile_return(Emitter *emitter, const Node *node);

/* compiler.c */
Prototype *compile_function(Emitter *enclosing, const Function *function);

static inline Node register_node(const Node *like, Register where) {
    return (Node){
        .kind = NODE_REGISTER, .count = where, .span = like->span, .extent = like->extent};
}
