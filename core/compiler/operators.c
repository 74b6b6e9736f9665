/* operators.c: operators as values, and conditions as jumps. */
#include "compiler/generate.h"

/* A longer run of `and` or `or` is computed as a value, which takes no recursion. */
enum { LONGEST_BRANCHING_CHAIN = 16 };

void compile_unary(Emitter *emitter, Node *node, Register to) {
    const Register operand = compile_operand(emitter, node->first, 0);
    emit_location(emitter, node);
    if (node->operation == OPERATOR_NOT) emit(emitter, OP_NOT, to, operand, 0);
    else if (node->operation == OPERATOR_NEGATE)
        emit(emitter, OP_NEGATE, to, operand, OPERATOR_NEGATE);
    else emit(emitter, OP_OPERATE, to, operand, node->operation)[1].d = (uint16_t)operand;
}

static bool is_arithmetic(const Node *node) {
    return node->kind == NODE_BINARY && node->operation <= OPERATOR_MODULO;
}

/* Also notes which operands are results of arithmetic. Nothing else can see those, so in `xs * 2 +
 * 1` the sum may be written over the list that the product made. */
static void locate_operation(Emitter *emitter, const Node *node, const Node *left,
                             const Node *right) {
    emit_location(emitter, node);
    const Prototype *prototype = emitter->prototype;
    Location *location = &prototype->locations[prototype->location_count - 1];
    location->is_membership = node->operation == OPERATOR_IN;
    location->is_negated = location->is_membership && node->flags & NODE_IS_NEGATED;
    location->temporaries =
        is_arithmetic(left) * LEFT_IS_TEMPORARY + is_arithmetic(right) * RIGHT_IS_TEMPORARY;
}

/* The form of `operation` that takes `constant` on that side, or OPCODE_COUNT if there is none. */
static Opcode constant_form(const Emitter *emitter, Operator operation, const Node *constant,
                            bool is_left) {
    if (!OPTIMIZING(emitter->vm) || operation > OPERATOR_MODULO || !node_is_number(constant))
        return OPCODE_COUNT;
    const bool commutes = operation == OPERATOR_ADD || operation == OPERATOR_MULTIPLY;
    if (is_left && !commutes) return opcode_for(operation, CONSTANT_LEFT);
    const double number = as_number(constant->constant);
    const bool suits = operation == OPERATOR_MODULO ? is_whole_divisor(number)
                                                    : operation != OPERATOR_DIVIDE || number != 0;
    return suits ? opcode_for(operation, CONSTANT_RIGHT) : OPCODE_COUNT;
}

/* Where it can, an intermediate result waits in the register that the final one will take, so that
 * no other is left holding on to a large list. */
static Register compile_first_operand(Emitter *emitter, Node *node, Effects later, Register to) {
    if (!is_arithmetic(node)) return compile_operand(emitter, node, later);
    const Register operand = working_register(emitter, to);
    compile_into(emitter, node, operand);
    return operand;
}

void compile_operation(Emitter *emitter, const Node *node, Node *left, Node *right, Register to) {
    const Operator operation = node->operation;
    for (int is_left = 0; is_left < 2; is_left++) {
        const Node *constant = is_left ? left : right;
        const Opcode opcode = constant_form(emitter, operation, constant, is_left);
        if (opcode == OPCODE_COUNT) continue;
        const Register operand = compile_first_operand(emitter, is_left ? right : left, 0, to);
        locate_operation(emitter, node, left, right);
        emit_with_constant(emitter, opcode, to, operand, operation + is_left * OPERANDS_SWAPPED,
                           constant->constant);
        return;
    }
    const Register first = compile_first_operand(emitter, left, effects_of(right), to);
    const Register second = compile_operand(emitter, right, 0);
    locate_operation(emitter, node, left, right);
    if (operation <= OPERATOR_SHIFT_RIGHT)
        emit(emitter, opcode_for(operation, 0), to, first, second);
    else emit(emitter, OP_OPERATE, to, first, operation)[1].d = (uint16_t)second;
}

/* Asked only for NODE_IS_STRICT, whose language cannot overload a comparison to give anything else.
 */
static bool gives_boolean(const Node *node) {
    if (node->kind == NODE_CONSTANT) return is_boolean(node->constant);
    if (node->kind == NODE_UNARY) return node->operation == OPERATOR_NOT;
    return node->kind == NODE_LOGICAL ||
           (node->kind == NODE_BINARY && is_comparison(node->operation));
}

static bool needs_check(const Node *logical, const Node *operand) {
    return logical->flags & NODE_IS_STRICT && !gives_boolean(operand);
}

static void check_boolean(Emitter *emitter, const Node *logical, Register value) {
    emit_location(emitter, logical);
    emit(emitter, OP_CHECK_BOOLEAN, value, 0, logical->operation);
}

void compile_logical(Emitter *emitter, Node *node, Register to) {
    const Register value = working_register(emitter, to);
    Jumps settled = 0;
    compile_into(emitter, node->first, value);
    if (needs_check(node, node->first)) check_boolean(emitter, node, value);
    emit_jump(emitter, node->operation == OPERATOR_OR ? OP_JUMP_TRUE : OP_JUMP_FALSE, value, 0, 0,
              &settled);
    compile_into(emitter, node->second, value);
    if (needs_check(node, node->second)) check_boolean(emitter, node, value);
    land_jumps(emitter, settled);
    emit_move(emitter, to, value);
}

/* `logical` is the operator that demands a boolean, or NULL. */
static void branch_on_value(Emitter *emitter, Node *node, const Node *logical, bool wanted,
                            Jumps *jumps) {
    const Register value = compile_operand(emitter, node, 0);
    if (logical) check_boolean(emitter, logical, value);
    emit_jump(emitter, wanted ? OP_JUMP_TRUE : OP_JUMP_FALSE, value, 0, 0, jumps);
}

static void branch_on_operand(Emitter *emitter, const Node *logical, Node *operand, bool wanted,
                              Jumps *jumps) {
    if (needs_check(logical, operand)) branch_on_value(emitter, operand, logical, wanted, jumps);
    else compile_branch(emitter, operand, wanted, jumps);
}

static void branch_on_logical(Emitter *emitter, Node *node, bool wanted, Jumps *jumps) {
    const bool settles_as = node->operation == OPERATOR_OR;
    Jumps skips = 0;
    branch_on_operand(emitter, node, node->first, settles_as,
                      settles_as == wanted ? jumps : &skips);
    branch_on_operand(emitter, node, node->second, wanted, jumps);
    land_jumps(emitter, skips);
}

/* The comparison that gives the same answer with its operands swapped. */
static Operator mirrored(Operator comparison) {
    switch (comparison) {
    case OPERATOR_LESS: return OPERATOR_GREATER;
    case OPERATOR_LESS_EQUAL: return OPERATOR_GREATER_EQUAL;
    case OPERATOR_GREATER: return OPERATOR_LESS;
    case OPERATOR_GREATER_EQUAL: return OPERATOR_LESS_EQUAL;
    default: return OPERATOR_EQUAL;
    }
}

static void locate_comparison(Emitter *emitter, const Node *node) {
    emit_location(emitter, node);
    const Prototype *prototype = emitter->prototype;
    prototype->locations[prototype->location_count - 1].is_negated =
        node->operation == OPERATOR_NOT_EQUAL;
}

static void branch_on_comparison(Emitter *emitter, Node *node, bool wanted, Jumps *jumps) {
    Operator operation = node->operation;
    if (operation == OPERATOR_NOT_EQUAL) {
        operation = OPERATOR_EQUAL;
        wanted = !wanted;
    }
    const bool is_order = operation < OPERATOR_EQUAL;
    const uint32_t sense = wanted ? 0 : NEGATED;
    const Operator test = is_order ? operation : OPERATOR_EQUAL;
    for (int is_left = 0; is_left < 2; is_left++) {
        const Node *constant = is_left ? node->first : node->second;
        if (is_order ? !node_is_number(constant) : constant->kind != NODE_CONSTANT) continue;
        const Opcode opcode = opcode_for(!node_is_number(constant) ? OPERATOR_SAME
                                         : is_left                 ? mirrored(test)
                                                                   : test,
                                         CONSTANT_RIGHT | sense);
        const Register operand = compile_operand(emitter, is_left ? node->second : node->first, 0);
        locate_comparison(emitter, node);
        emitter_keep(emitter, constant->constant);
        emit_jump(emitter, opcode, operand, 0, operation + is_left * OPERANDS_SWAPPED, jumps)[2]
            .value = constant->constant;
        return;
    }
    const Register left = compile_operand(emitter, node->first, effects_of(node->second));
    const Register right = compile_operand(emitter, node->second, 0);
    const bool swaps = opcode_for(test, sense) == OPCODE_COUNT;
    const Opcode opcode = opcode_for(swaps ? mirrored(test) : test, sense);
    locate_comparison(emitter, node);
    emit_jump(emitter, opcode, swaps ? right : left, swaps ? left : right,
              operation + swaps * OPERANDS_SWAPPED, jumps);
}

void compile_branch(Emitter *emitter, Node *node, bool wanted, Jumps *jumps) {
    const Register first_temporary = emitter->next_free;
    const bool is_direct = OPTIMIZING(emitter->vm) && node->chain <= LONGEST_BRANCHING_CHAIN;
    generator_descend(emitter, node);
    if (node->kind == NODE_CONSTANT) {
        if (value_is_true(emitter->vm, node->constant) == wanted) emit_goto(emitter, jumps);
    } else if (is_direct && node->kind == NODE_UNARY && node->operation == OPERATOR_NOT) {
        compile_branch(emitter, node->first, !wanted, jumps);
    } else if (is_direct && node->kind == NODE_LOGICAL) {
        branch_on_logical(emitter, node, wanted, jumps);
    } else if (is_direct && node->kind == NODE_BINARY && is_comparison(node->operation)) {
        branch_on_comparison(emitter, node, wanted, jumps);
    } else {
        branch_on_value(emitter, node, NULL, wanted, jumps);
    }
    tree_ascend(emitter->tree);
    emitter->next_free = first_temporary;
}
