/* formula.c: translating bytecode into terms, by following each path with a term in place of the
 * value in each register. Only the `plain` opcodes are read. */
#include "list/formula.h"

#include "vm/run/stack.h"

enum { MOST_REGISTERS = 32, UNKNOWN = UINT8_MAX, MOST_FAILURES = 24, MOST_INSTRUCTIONS = 512 };

typedef struct Derivation {
    Term terms[MAX_TERMS];
    uint32_t count, instructions_read;
    Term variable;
    bool has_failed; /* It is too long, or reads a register that it has not written. */
} Derivation;

typedef struct Path {
    const Word *pc;
    uint64_t terms; /* A bit for each that is on the path. */
    uint8_t registers[MOST_REGISTERS];
    uint8_t variable; /* The term that the formula's variable holds. */
} Path;

#define AT(operand) path.registers[(operand) / sizeof(Value)]

static uint8_t add_term(Derivation *derivation, Path *path, TermKind kind, uint32_t detail,
                        uint8_t left, uint8_t right, Value word) {
    if (left == UNKNOWN || right == UNKNOWN || derivation->count == MAX_TERMS) {
        derivation->has_failed = true;
        return NIL_TERM;
    }
    Term *terms = derivation->terms;
    for (uint32_t at = FIRST_TERM; at < derivation->count && kind < TERM_TEST && kind != TERM_CALL;
         at++)
        if (path->terms >> at & 1 && terms[at].kind == kind && terms[at].detail == detail &&
            terms[at].left == left && terms[at].right == right && terms[at].word.value == word)
            return (uint8_t)at;
    uint8_t uses = terms[left].uses | terms[right].uses | (kind == TERM_CALL ? USES_CALL : 0);
    terms[derivation->count] = (Term){kind, detail, left, right, 0, uses, {.value = word}};
    path->terms |= (uint64_t)1 << derivation->count;
    return (uint8_t)derivation->count++;
}

static uint8_t add_leaf(Derivation *derivation, Path *path, TermKind kind, uint32_t detail,
                        Value word) {
    if (kind == TERM_CONSTANT && word == NIL) return NIL_TERM;
    if (kind == TERM_CONSTANT && is_boolean(word)) return FALSE_TERM + (word == TRUE_VALUE);
    return add_term(derivation, path, kind, detail, NIL_TERM, NIL_TERM, word);
}

static uint8_t add_arithmetic(Derivation *derivation, Path *path, Operator operation, uint8_t left,
                              uint8_t right) {
    /* A total goes on the left if it can: see `is_fold`. */
    bool swaps = (operation == OPERATOR_ADD || operation == OPERATOR_MULTIPLY) &&
                 right != UNKNOWN && derivation->terms[right].uses & 1;
    return add_term(derivation, path, TERM_ARITHMETIC, operation, swaps ? right : left,
                    swaps ? left : right, 0);
}

static uint8_t add_call(Derivation *derivation, Path *path, const Word *pc, uint8_t callee) {
    uint8_t arguments = NIL_TERM;
    for (size_t at = pc->b; at--;) {
        size_t source = pc->plain == OP_INVOKE && !at ? pc[2].e / sizeof(Value)
                                                      : pc->a / sizeof(Value) + 2 + at;
        arguments =
            add_term(derivation, path, TERM_ARGUMENT, 0, path->registers[source], arguments, 0);
    }
    return add_term(derivation, path, TERM_CALL, 0, callee, arguments, 0);
}

static void follow(Derivation *derivation, Path path);

/* `holds` and `fails` are how the path goes on. Each fork takes a term, which bounds the depth. */
static void add_fork(Derivation *derivation, Operator test, uint8_t left, uint8_t right, Path holds,
                     Path fails) {
    if (test == OPERATOR_NOT_EQUAL) {
        add_fork(derivation, OPERATOR_EQUAL, left, right, fails, holds);
    } else if (test == OPERATOR_GREATER || test == OPERATOR_GREATER_EQUAL) {
        add_fork(derivation, test - OPERATOR_GREATER + OPERATOR_LESS, right, left, holds, fails);
    } else if (test == OPERATOR_NOT && left >= NIL_TERM && left <= TRUE_TERM) {
        follow(derivation, left == TRUE_TERM ? fails : holds);
    } else {
        if (test == OPERATOR_SAME) test = OPERATOR_EQUAL;
        uint8_t fork = add_term(derivation, &holds, TERM_TEST, test, left, right, 0);
        follow(derivation, holds);
        derivation->terms[fork].otherwise = (uint8_t)derivation->count;
        follow(derivation, fails);
    }
}

static void add_jump(Derivation *derivation, Path path, const Word *pc) {
    /* From JUMP_LT on they come in pairs, of which the second jumps unless its test holds. */
    static const uint8_t tests[] = {OPERATOR_LESS,          OPERATOR_LESS_EQUAL, OPERATOR_EQUAL,
                                    OPERATOR_LESS,          OPERATOR_LESS_EQUAL, OPERATOR_GREATER,
                                    OPERATOR_GREATER_EQUAL, OPERATOR_EQUAL,      OPERATOR_EQUAL};
    Operator test = pc->plain == OP_JUMP_SET ? OPERATOR_EQUAL : OPERATOR_NOT;
    bool jumps_if_holds = pc->plain == OP_JUMP_FALSE;
    uint8_t right = NIL_TERM;
    if (pc->plain == OP_JUMP_SET) right = add_leaf(derivation, &path, TERM_CONSTANT, 0, UNSET);
    if (pc->plain >= OP_JUMP_LT) {
        test = tests[(pc->plain - OP_JUMP_LT) / 2];
        jumps_if_holds = (pc->plain - OP_JUMP_LT) % 2 == 0;
        right = pc->plain < OP_JUMP_LT_K
                    ? AT(pc->b)
                    : add_leaf(derivation, &path, TERM_CONSTANT, 0, pc[2].value);
    }
    Path jumped = path;
    jumped.pc = pc[1].target;
    add_fork(derivation, test, AT(pc->a), right, jumps_if_holds ? jumped : path,
             jumps_if_holds ? path : jumped);
}

/* A test whose outcome goes in a register. */
static void add_truth(Derivation *derivation, Path path, const Word *pc) {
    bool is_not = pc->plain == OP_NOT;
    uint8_t left = AT(pc->b);
    uint8_t right = is_not ? NIL_TERM : AT(pc[1].d);
    AT(pc->a) = TRUE_TERM;
    Path holds = path;
    AT(pc->a) = FALSE_TERM;
    add_fork(derivation, is_not ? OPERATOR_NOT : pc->c, left, right, holds, path);
}

/* The outer variable that an instruction reads or writes, or TERM_GIVEN if it is of another kind.
 */
static Term variable_in(const Word *pc) {
    if (pc->plain >= OP_GET_GLOBAL && pc->plain <= OP_SET_GLOBAL)
        return (Term){TERM_GLOBAL, .word.value = (uintptr_t)pc[1].global};
    bool is_outer = pc->plain == OP_GET_OUTER || pc->plain == OP_SET_OUTER;
    return (Term){is_outer ? TERM_CAPTURE : TERM_GIVEN, .word.value = pc->b};
}

static bool assigns_outward(const Word *pc) {
    return pc->plain == OP_SET_GLOBAL || pc->plain == OP_SET_OUTER;
}

static void follow(Derivation *derivation, Path path) {
#define TERM(kind, detail, left, right, word) \
    add_term(derivation, &path, TERM_##kind, detail, left, right, word)
#define LEAF(kind, detail, word) add_leaf(derivation, &path, TERM_##kind, detail, word)
#define CONSTANT(value) LEAF(CONSTANT, 0, value)
#define ARITHMETIC(operation, left, right) add_arithmetic(derivation, &path, operation, left, right)
    while (!derivation->has_failed) {
        const Word *pc = path.pc;
        Opcode opcode = pc->plain;
        path.pc += opcode_length(opcode);
        derivation->has_failed = ++derivation->instructions_read > MOST_INSTRUCTIONS;
        Term variable = variable_in(pc);
        if (variable.kind && variable.kind == derivation->variable.kind &&
            variable.word.value == derivation->variable.word.value) {
            if (assigns_outward(pc)) path.variable = AT(pc->a);
            else AT(pc->a) = path.variable;
            continue;
        }
        uint8_t first;
        switch (opcode) {
        case OP_MOVE: AT(pc->a) = AT(pc->b); continue;
        case OP_LOAD: AT(pc->a) = CONSTANT(pc[1].value); continue;
        case OP_GET_GLOBAL:
        case OP_PEEK_GLOBAL:
            AT(pc->a) = LEAF(GLOBAL, opcode == OP_PEEK_GLOBAL, (uintptr_t)pc[1].global);
            continue;
        case OP_GET_CAPTURE: AT(pc->a) = LEAF(CAPTURE, 0, pc->b); continue;
        case OP_GET_OUTER:
            first = LEAF(CAPTURE, 0, pc->b);
            AT(pc->a) = TERM(CELL, 0, first, NIL_TERM, 0);
            continue;
        case OP_GET_CELL: AT(pc->a) = TERM(CELL, 0, AT(pc->b), NIL_TERM, 0); continue;
        case OP_CHECK_SET: {
            first = CONSTANT(UNSET);
            uint8_t fork = TERM(TEST, OPERATOR_EQUAL, AT(pc->a), first, 0);
            derivation->terms[fork].otherwise = LEAF(GIVE_UP, 0, 0) + 1;
            continue;
        }
        case OP_CHECK_BOOLEAN:
            if (AT(pc->a) != TRUE_TERM && AT(pc->a) != FALSE_TERM)
                TERM(BOOLEAN, 0, AT(pc->a), NIL_TERM, 0);
            continue;
        case OP_ADD ... OP_SHIFT_RIGHT:
            AT(pc->a) = ARITHMETIC(OPERATOR_ADD + (opcode - OP_ADD), AT(pc->b), AT(pc->c));
            continue;
        case OP_ADD_K ... OP_MODULO_K:
            first = CONSTANT(pc[1].value);
            AT(pc->a) = ARITHMETIC(OPERATOR_ADD + (opcode - OP_ADD_K), AT(pc->b), first);
            continue;
        case OP_K_SUBTRACT:
        case OP_K_DIVIDE:
            first = CONSTANT(pc[1].value);
            AT(pc->a) = ARITHMETIC(opcode == OP_K_DIVIDE ? OPERATOR_DIVIDE : OPERATOR_SUBTRACT,
                                   first, AT(pc->b));
            continue;
        case OP_NEGATE:
            first = CONSTANT(number_value(-1));
            AT(pc->a) = ARITHMETIC(OPERATOR_MULTIPLY, AT(pc->b), first);
            continue;
        case OP_GET_INDEX:
        case OP_GET_ITEM:
        case OP_PEEK_INDEX:
        case OP_PEEK_ITEM:
            first = opcode == OP_GET_ITEM || opcode == OP_PEEK_ITEM ? CONSTANT(number_value(pc->c))
                                                                    : AT(pc->c);
            AT(pc->a) = TERM(ITEM, 0, AT(pc->b), first, 0);
            continue;
        case OP_GET_FIELD: AT(pc->a) = TERM(FIELD, 0, AT(pc->b), NIL_TERM, pc[1].value); continue;
        case OP_INVOKE:
            if (pc->b > MAX_ARGUMENTS) break;
            first = add_term(derivation, &path, pc->b ? TERM_CALLEE : TERM_METHOD, 0, AT(pc[2].d),
                             NIL_TERM, pc[1].value);
            AT(pc->c) = pc->b ? add_call(derivation, &path, pc, first) : first;
            continue;
        case OP_CALL:
        case OP_CALL_GLOBAL:
            if (pc->b > MAX_ARGUMENTS) break;
            first = opcode == OP_CALL ? AT(pc->a) : LEAF(GLOBAL, 0, (uintptr_t)pc[1].global);
            if (opcode == OP_CALL_GLOBAL &&
                (uintptr_t)pc[1].global == derivation->variable.word.value)
                break;
            AT(pc->c) = add_call(derivation, &path, pc, first);
            continue;
        case OP_JUMP:
            if (pc[1].target <= pc) break;
            path.pc = pc[1].target;
            continue;
        case OP_JUMP_TRUE ... OP_JUMP_NOT_IS_K:
            if (pc[1].target <= pc) break;
            add_jump(derivation, path, pc);
            return;
        case OP_OPERATE:
            if (pc->c < OPERATOR_LESS || pc->c > OPERATOR_SAME) break;
            /* fall through */
        case OP_NOT: add_truth(derivation, path, pc); return;
        case OP_RETURN:
            TERM(RETURN, 0, derivation->variable.kind ? path.variable : AT(pc->a), NIL_TERM, 0);
            return;
        default: break;
        }
        LEAF(GIVE_UP, 0, 0);
        return;
    }
}

static bool keeps_fold(const Term *terms, const Term *term) {
    if (term->kind == TERM_RETURN) return term->uses & 1;
    return !(term->uses & 1) || (term->kind == TERM_ARITHMETIC && !(terms[term->right].uses & 1));
}

/* One that no path returns from has no terms, and has failed already. */
static NEVER_INLINE Formula *translate(Vm *vm, const Prototype *prototype) {
    Derivation derivation = {.count = FIRST_TERM};
    Path path = {prototype->code};
    for (const Word *pc = path.pc; pc < path.pc + prototype->code_length;
         pc += opcode_length(pc->plain))
        if (assigns_outward(pc)) derivation.variable = variable_in(pc);
    memset(path.registers, UNKNOWN, sizeof path.registers);
    for (uint32_t argument = 0; argument < MAX_ARGUMENTS; argument++) {
        derivation.terms[argument].uses = (uint8_t)(1 << argument);
        if (argument < prototype->parameter_count)
            path.registers[1 + argument] = (uint8_t)(argument + !!derivation.variable.kind);
    }
    derivation.has_failed =
        prototype->frame_size > MOST_REGISTERS || prototype->has_rest || prototype->is_method;
    follow(&derivation, path);

    bool returns = false;
    bool is_fold = true;
    for (uint32_t at = FIRST_TERM; at < derivation.count; at++) {
        returns |= derivation.terms[at].kind == TERM_RETURN;
        is_fold &= keeps_fold(derivation.terms, &derivation.terms[at]);
    }
    uint32_t count = returns && !derivation.has_failed ? derivation.count : 0;
    Formula *formula = block_new(vm, sizeof(Formula) + count * sizeof(Term));
    *formula = (Formula){(uint8_t)count, count ? 0 : MOST_FAILURES, is_fold, derivation.variable};
    memcpy(formula->terms, derivation.terms, count * sizeof(Term));
    return formula;
}

Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count, uint32_t depth) {
    if (!is_closure(callback) || stack_call_depth(vm) + depth >= vm->stack.depth_limit) return NULL;
    Prototype *prototype = as_closure(callback)->prototype;
    if (prototype->parameter_count != argument_count &&
        (prototype->parameter_count > argument_count || !prototype->drops_extra_arguments))
        return NULL;
    if (!prototype->formula) {
        prototype->formula = translate(vm, prototype);
        heap_changed(vm, prototype);
    }
    return prototype->formula->failures < MOST_FAILURES ? prototype->formula : NULL;
}
