/* compiler.c: whole functions, from their parameters to their last return. */
#include "compiler/compiler.h"

#include "compiler/generate.h"
#include "compiler/routine.h"

static void describe_parameters(Emitter *emitter) {
    const Function *function = emitter->function;
    Prototype *prototype = emitter->prototype;
    prototype->has_rest = function->has_rest;
    prototype->drops_extra_arguments = function->drops_extra_arguments;
    prototype->is_method = function->receiver != NULL;
    prototype->first_default = UINT16_MAX;
    const Register receiver = reserve_registers(emitter, 1);
    if (function->receiver) function->receiver->slot = receiver;
    for (const Parameter *parameter = function->parameters; parameter;
         parameter = parameter->next) {
        parameter->variable->slot = reserve_registers(emitter, 1);
        if (function->has_rest && !parameter->next) break;
        if (!parameter->default_value) prototype->required_count = prototype->parameter_count + 1;
        else if (prototype->first_default == UINT16_MAX)
            prototype->first_default = prototype->parameter_count;
        prototype->parameter_count++;
    }
    prototype->entry = function->has_rest ? ENTRY_NEVER
                                          : prototype->parameter_count +
                                                prototype->is_method * (uint32_t)ENTRY_METHOD;
}

static void compile_parameters(Emitter *emitter) {
    const Prototype *prototype = emitter->prototype;
    uint32_t index = 0;
    for (const Parameter *parameter = emitter->function->parameters; parameter;
         parameter = parameter->next, index++) {
        const Register slot = parameter->variable->slot;
        if (index >= prototype->first_default && index < prototype->parameter_count) {
            Jumps given = 0;
            emit_jump(emitter, OP_JUMP_SET, slot, 0, 0, &given);
            if (parameter->default_value) compile_into(emitter, parameter->default_value, slot);
            else emit_load(emitter, slot, NIL);
            land_jumps(emitter, given);
        }
        if (variable_is_boxed(parameter->variable)) emit(emitter, OP_NEW_CELL, slot, slot, 0);
    }
}

static Prototype *compile_body(Emitter *emitter, Node *body) {
    compile_into(emitter, body, DISCARD);
    if (emitter->is_reachable) compile_return(emitter, NULL);
    Prototype *prototype = emitter_finish(emitter);
    if (emitter->marks) marks_finish(emitter);
    return prototype;
}

Prototype *compile_function(Emitter *enclosing, const Function *function) {
    if (function->prototype) return function->prototype;
    Emitter *emitter = tree_allocate(enclosing->tree, sizeof(Emitter));
    emitter_begin(emitter, enclosing->tree, enclosing, function);
    describe_parameters(emitter);
    marks_begin(emitter);
    compile_parameters(emitter);
    if (emitter->marks) mark_parameters(emitter);
    return compile_body(emitter, function->body);
}

Closure *compile_tree(Tree *tree, Node *body) {
    Emitter emitter;
    Routine *routine = tree->source->routine;
    tree->depth = 0;
    if (routine) body = routine_adapt(tree, routine, body);
    emitter_begin(&emitter, tree, NULL, tree->function);
    emitter.prototype->is_top_level = !routine;
    describe_parameters(&emitter);
    marks_begin(&emitter);
    analyze_variables(&emitter);
    compile_parameters(&emitter);
    if (emitter.prototype->promotion_count) emit(&emitter, OP_OPEN_GLOBALS, 0, 0, 0);
    Prototype *prototype = compile_body(&emitter, body);
    tree_free(tree);
    return closure_new(tree->vm, prototype);
}
