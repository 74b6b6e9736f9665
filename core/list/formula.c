/* formula.c: deriving a formula from a callback's bytecode.
 *
 * It runs the code symbolically: each register holds the number of a term in place of a value. A
 * conditional jump copies that state and follows both ways, so paths never join again. Whatever
 * has no term, such as a store or a loop, ends its path with TERM_GIVE_UP. */
#include "list/formula.h"

#include "vm/bytecode/decoder.h"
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

/* Gives the term's number. An equal term that is already on the path is used again. */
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
    /* Turn x + total into total + x, and likewise for *, so that `is_fold` has one pattern to
     * match. The total is the first argument, which is bit 0 of `uses`. */
    bool swaps = (operation == OPERATOR_ADD || operation == OPERATOR_MULTIPLY) &&
                 right != UNKNOWN && derivation->terms[right].uses & 1;
    return add_term(derivation, path, TERM_ARITHMETIC, operation, swaps ? right : left,
                    swaps ? left : right, 0);
}

static uint8_t add_constant(Derivation *derivation, Path *path, Value constant) {
    return add_leaf(derivation, path, TERM_CONSTANT, 0, constant);
}

/* A term that is worked out from just one other. */
static uint8_t add_unary(Derivation *derivation, Path *path, TermKind kind, uint8_t operand,
                         Value word) {
    return add_term(derivation, path, kind, 0, operand, NIL_TERM, word);
}

static uint8_t add_call(Derivation *derivation, Path *path, const Instruction *call,
                        uint8_t callee) {
    uint8_t arguments = NIL_TERM;
    for (uint32_t index = call->listed_count; index--;)
        arguments = add_term(derivation, path, TERM_ARGUMENT, 0,
                             path->registers[instruction_listed(call, index)], arguments, 0);
    return add_term(derivation, path, TERM_CALL, 0, callee, arguments, 0);
}

static uint8_t input_term(Derivation *derivation, Path *path, const Instruction *instruction,
                          uint32_t index) {
    if (index >= instruction->input_count) return NIL_TERM;
    const Input input = instruction->inputs[index];
    return input.source == NO_REGISTER ? add_constant(derivation, path, input.constant)
                                       : path->registers[input.source];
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

/* A jump that is taken if `test` holds, or else if it fails. */
static void add_jump(Derivation *derivation, Path path, const Word *target, bool is_taken_if_holds,
                     Operator test, uint8_t left, uint8_t right) {
    Path jumped = path;
    jumped.pc = target;
    add_fork(derivation, test, left, right, is_taken_if_holds ? jumped : path,
             is_taken_if_holds ? path : jumped);
}

/* A test whose outcome goes in the register `result`. */
static void add_truth(Derivation *derivation, Path path, uint32_t result, Operator test,
                      uint8_t left, uint8_t right) {
    Path holds = path;
    holds.registers[result] = TRUE_TERM;
    path.registers[result] = FALSE_TERM;
    add_fork(derivation, test, left, right, holds, path);
}

/* The outer variable that an instruction reads or writes, or TERM_GIVEN if there is none. */
static Term variable_in(const Instruction *instruction) {
    switch (instruction->action) {
    case ACTION_GET_GLOBAL:
    case ACTION_PEEK_GLOBAL:
    case ACTION_SET_GLOBAL:
        return (Term){TERM_GLOBAL, .word.value = (uintptr_t)instruction->subject.global};
    case ACTION_GET_OUTER:
    case ACTION_SET_OUTER: return (Term){TERM_CAPTURE, .word.value = instruction->number};
    default: return (Term){TERM_GIVEN};
    }
}

static bool assigns_outward(const Instruction *instruction) {
    return instruction->action == ACTION_SET_GLOBAL || instruction->action == ACTION_SET_OUTER;
}

/* The term for the result of an instruction that does not branch, or UNKNOWN if it has none. `left`
 * and `right` are its inputs. */
static uint8_t add_result(Derivation *derivation, Path *path, const Instruction *instruction,
                          uint8_t left, uint8_t right) {
    const Value name = instruction->subject.value;
    const Value global = (uintptr_t)instruction->subject.global;
    if (instruction->listed_count > MAX_ARGUMENTS) return UNKNOWN;
    switch (instruction->action) {
    case ACTION_MOVE: return left;
    case ACTION_GET_GLOBAL: return add_leaf(derivation, path, TERM_GLOBAL, false, global);
    case ACTION_PEEK_GLOBAL: return add_leaf(derivation, path, TERM_GLOBAL, true, global);
    case ACTION_GET_CAPTURE:
        return add_leaf(derivation, path, TERM_CAPTURE, 0, instruction->number);
    case ACTION_GET_OUTER:
        left = add_leaf(derivation, path, TERM_CAPTURE, 0, instruction->number);
        /* fall through */
    case ACTION_GET_CELL: return add_unary(derivation, path, TERM_CELL, left, 0);
    case ACTION_OPERATE:
        if (instruction->operation == OPERATOR_NEGATE)
            return add_arithmetic(derivation, path, OPERATOR_MULTIPLY, left,
                                  add_constant(derivation, path, number_value(-1)));
        if (instruction->operation > OPERATOR_SHIFT_RIGHT) return UNKNOWN;
        return add_arithmetic(derivation, path, instruction->operation, left, right);
    case ACTION_GET_INDEX: return add_term(derivation, path, TERM_ITEM, 0, left, right, 0);
    case ACTION_GET_FIELD: return add_unary(derivation, path, TERM_FIELD, left, name);
    case ACTION_INVOKE:
        if (!instruction->listed_count) return add_unary(derivation, path, TERM_METHOD, left, name);
        return add_call(derivation, path, instruction,
                        add_unary(derivation, path, TERM_CALLEE, left, name));
    case ACTION_CALL: /* A second input would be a receiver. */
        return instruction->input_count == 1 ? add_call(derivation, path, instruction, left)
                                             : UNKNOWN;
    case ACTION_CALL_GLOBAL:
        if (global == derivation->variable.word.value) return UNKNOWN;
        return add_call(derivation, path, instruction,
                        add_leaf(derivation, path, TERM_GLOBAL, false, global));
    default: return UNKNOWN;
    }
}

/* Adds the terms of every path that goes on from `path`. */
static void follow(Derivation *derivation, Path path) {
    while (!derivation->has_failed) {
        const Instruction instruction = instruction_decode(path.pc);
        const Word *target = instruction.target;
        if (target && target <= path.pc) break;
        path.pc = instruction.next;
        derivation->has_failed = ++derivation->instructions_read > MOST_INSTRUCTIONS;
        const uint8_t left = input_term(derivation, &path, &instruction, 0);
        const uint8_t right = input_term(derivation, &path, &instruction, 1);
        const uint32_t result = instruction.results[0];
        const bool is_negated = instruction.traits & NEGATED;
        const Term variable = variable_in(&instruction);
        if (variable.kind && variable.kind == derivation->variable.kind &&
            variable.word.value == derivation->variable.word.value) {
            if (assigns_outward(&instruction)) path.variable = left;
            else path.registers[result] = path.variable;
            continue;
        }
        switch (instruction.action) {
        case ACTION_CHECK_SET: {
            const uint8_t unset = add_constant(derivation, &path, UNSET);
            const uint8_t fork =
                add_term(derivation, &path, TERM_TEST, OPERATOR_EQUAL, left, unset, 0);
            derivation->terms[fork].otherwise = add_leaf(derivation, &path, TERM_GIVE_UP, 0, 0) + 1;
            continue;
        }
        case ACTION_CHECK_BOOLEAN:
            if (left != TRUE_TERM && left != FALSE_TERM)
                add_unary(derivation, &path, TERM_BOOLEAN, left, 0);
            continue;
        case ACTION_JUMP: path.pc = target; continue;
        case ACTION_TEST:
            add_jump(derivation, path, target, is_negated, OPERATOR_NOT, left, NIL_TERM);
            return;
        case ACTION_TEST_SET: {
            const uint8_t unset = add_constant(derivation, &path, UNSET);
            add_jump(derivation, path, target, false, OPERATOR_EQUAL, left, unset);
            return;
        }
        case ACTION_COMPARE:
            add_jump(derivation, path, target, !is_negated, instruction.operation, left, right);
            return;
        case ACTION_NOT: add_truth(derivation, path, result, OPERATOR_NOT, left, NIL_TERM); return;
        case ACTION_OPERATE:
            if (!is_comparison(instruction.operation)) break;
            add_truth(derivation, path, result, instruction.operation, left, right);
            return;
        case ACTION_RETURN:
            add_unary(derivation, &path, TERM_RETURN,
                      derivation->variable.kind ? path.variable : left, 0);
            return;
        default: break;
        }
        const uint8_t term = add_result(derivation, &path, &instruction, left, right);
        if (term == UNKNOWN) break;
        path.registers[result] = term;
    }
    add_leaf(derivation, &path, TERM_GIVE_UP, 0, 0);
}

/* Whether a term leaves the formula a fold: see `is_fold`. */
static bool keeps_fold(const Term *terms, const Term *term) {
    if (term->kind == TERM_RETURN) return term->uses & 1;
    return !(term->uses & 1) || (term->kind == TERM_ARITHMETIC && !(terms[term->right].uses & 1));
}

/* If no path returns, the formula has no terms and starts with too many failures to be tried. */
static NEVER_INLINE Formula *derive(Vm *vm, const Prototype *prototype) {
    Derivation derivation = {.count = FIRST_TERM};
    Path path = {prototype->code};
    for (const Word *pc = path.pc; pc < path.pc + prototype->code_length;) {
        const Instruction instruction = instruction_decode(pc);
        if (assigns_outward(&instruction)) derivation.variable = variable_in(&instruction);
        pc = instruction.next;
    }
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
    Formula *formula = blob_new(vm, sizeof(Formula) + count * sizeof(Term));
    *formula = (Formula){(uint8_t)count, count ? 0 : MOST_FAILURES, is_fold, derivation.variable};
    memcpy(formula->terms, derivation.terms, count * sizeof(Term));
    return formula;
}

bool formula_is_usable(const Formula *formula) { return formula->failures < MOST_FAILURES; }

Formula *formula_of(Vm *vm, Value callback, uint32_t argument_count, uint32_t depth) {
    if (!is_closure(callback) || stack_call_depth(vm) + depth >= vm->stack.depth_limit) return NULL;
    Prototype *prototype = as_closure(callback)->prototype;
    if (prototype->parameter_count != argument_count &&
        (prototype->parameter_count > argument_count || !prototype->drops_extra_arguments))
        return NULL;
    if (!prototype->formula) {
        prototype->formula = derive(vm, prototype);
        heap_changed(vm, prototype);
    }
    return formula_is_usable(prototype->formula) ? prototype->formula : NULL;
}
