/* ordering.c: finding out whether a comparator only compares keys, and in what order.
 *
 * In `(a, b) => a.age - b.age`, the *key* is `.age`: a term of one argument that is compared with,
 * or subtracted from, its *twin*, the same term of the other.
 *
 * If a formula does nothing else with both arguments, its answer depends only on whether each key
 * is below, equal to or above its twin. So every combination of those is tried, to see whether the
 * answers are those of a dictionary order: by the first key, then by the second, and so on. Each
 * combination takes one path, on which a PHI is just another name for what was moved to it.
 *
 * Keys are extracted by comparing each item with itself, which ties on every key and so works them
 * all out. No other path may need a term that this *tie path* lacks, or an error there would go
 * unseen. */
#include "list/formula.h"

#include <math.h>

enum { FIRST_ONLY = 1, SECOND_ONLY = 2, BOTH = 3, REFUSED = 2 };

typedef struct Study {
    const Formula *formula;
    Ordering ordering;
    Answer answer;
    uint8_t twins[MAX_TERMS]; /* The first term that is the same but for which argument it uses. */
    bool on_tie_path[MAX_TERMS]; /* For each of those. */
    bool is_exploring;
    int8_t relations[MAX_SORT_KEYS]; /* The sign of the first argument's key less the second's. */
    int8_t signs[MAX_TERMS];         /* Of the terms that use both. A boolean's is 1 or 0. */
    uint8_t sources[MAX_TERMS];      /* The term itself or, for a PHI, what this path gave it. */
} Study;

static void find_twins(Study *study) {
    const Term *terms = study->formula->terms;
    uint8_t *twins = study->twins;
    for (uint32_t at = 0; at < study->formula->count; at++) {
        const Term *term = &terms[at];
        uint32_t other = at < FIRST_TERM ? (at == 1 ? 0 : at) : FIRST_TERM;
        for (; at >= FIRST_TERM && other < at; other++) {
            const Term *twin = &terms[other];
            uint8_t left = twins[twin->left];
            uint8_t right = twins[twin->right];
            if (twin->op == term->op && twin->word.value == term->word.value &&
                ((left == twins[term->left] && right == twins[term->right]) ||
                 (term_commutes(term) && left == twins[term->right] && right == twins[term->left])))
                break;
        }
        twins[at] = (uint8_t)other;
    }
}

/* What is worked out from a PHI differs between paths, so it can be no key and has no true twin.
 * Counting it as BOTH means that find_sign must account for it. */
static uint32_t sides_of(const Term *term) {
    return term->uses & USES_PATH ? BOTH : term->uses & BOTH;
}

/* The sign of a difference of keys or of a constant number, or else REFUSED. */
static int sign_of(const Study *study, uint32_t at) {
    const Term *term = &study->formula->terms[at];
    if (sides_of(term) == BOTH) return study->signs[at];
    if (term->op != IR_CONSTANT || !isfinite(term->word.number)) return REFUSED;
    return (term->word.number > 0) - (term->word.number < 0);
}

/* The sign of the term's left operand less its right, or REFUSED. */
static int relation_of(Study *study, const Term *term) {
    const Term *left = &study->formula->terms[term->left];
    const Term *right = &study->formula->terms[term->right];
    if (sides_of(left) == BOTH && !sides_of(right) && sign_of(study, term->right) == 0)
        return study->signs[term->left];
    if (sides_of(right) == BOTH && !sides_of(left) && sign_of(study, term->left) == 0)
        return -study->signs[term->right];
    uint8_t twin = study->twins[term->left];
    if (sides_of(left) * sides_of(right) != FIRST_ONLY * SECOND_ONLY ||
        twin != study->twins[term->right])
        return REFUSED;

    Ordering *ordering = &study->ordering;
    uint32_t key = 0;
    while (key < ordering->key_count && study->twins[ordering->keys[key]] != twin) key++;
    if (key == ordering->key_count) {
        if (!study->is_exploring || key == MAX_SORT_KEYS) return REFUSED;
        ordering->keys[ordering->key_count++] = term->left;
    }
    if (term->op == IR_OPERATE) ordering->subtracted |= (uint8_t)(1 << key);
    return sides_of(left) == FIRST_ONLY ? study->relations[key] : -study->relations[key];
}

/* Of a term that uses both arguments or gives a boolean. */
static int find_sign(Study *study, const Term *term) {
    if (term->op == IR_NOT) return !study->signs[term->left];
    if (term->op != IR_COMPARE && term->op != IR_OPERATE) return REFUSED;
    const Operator operation = operator_of(term);
    if (operation == OPERATOR_MULTIPLY) {
        const Term *factor = &study->formula->terms[term->right];
        const int sign = sign_of(study, term->left);
        return factor->op == IR_CONSTANT && factor->word.number == -1 && sign != REFUSED ? -sign
                                                                                         : REFUSED;
    }
    if (term->op == IR_OPERATE && operation != OPERATOR_SUBTRACT) return REFUSED;
    const int relation = relation_of(study, term);
    if (relation == REFUSED || term->op == IR_OPERATE) return relation;
    return order_satisfies(number_order(relation, 0), operation);
}

static int answer_of(const Study *study, const Term *exit) {
    const bool is_truth =
        exit->op == IR_RETURN_BOOLEAN || (exit->left >= NIL_TERM && exit->left <= TRUE_TERM);
    if (is_truth != (study->answer == ANSWER_TRUE)) return REFUSED;
    if (is_truth) return study->signs[exit->left];
    int sign = sign_of(study, exit->left);
    return sign == REFUSED ? REFUSED : sign < 0;
}

/* Whether the first argument goes first, given `relations`, or REFUSED. */
static int try_relations(Study *study) {
    for (uint32_t next = study->formula->start;;) {
        const uint32_t at = next++;
        Term term = study->formula->terms[at];
        term.left = study->sources[term.left];
        if (term.op == IR_MOVE) {
            study->sources[term.right] = term.left;
            continue;
        }
        term.right = study->sources[term.right];
        if (term.op == IR_RETURN || term.op == IR_RETURN_BOOLEAN) return answer_of(study, &term);
        if (term.op == IR_IF || term.op == IR_JUMP) {
            next = study->signs[term.left] ? term.consequence : term.target;
        } else if (sides_of(&term) == BOTH || term.type == IR_BOOLEAN) {
            study->signs[at] = (int8_t)find_sign(study, &term);
            if (study->signs[at] == REFUSED) return REFUSED;
        } else {
            study->on_tie_path[study->twins[at]] |= study->is_exploring;
            if (!study->on_tie_path[study->twins[at]]) return REFUSED;
        }
    }
}

static bool is_dictionary_order(Study *study) {
    Ordering *ordering = &study->ordering;
    study->is_exploring = true;
    int on_tie = try_relations(study);
    study->is_exploring = false;
    ordering->reverses_ties = on_tie == 1;
    uint32_t settled = 0; /* A bit for each key whose direction has been seen. */
    while (on_tie != REFUSED) {
        /* Counts through every combination, each digit going 0, 1, -1. */
        uint32_t key = 0;
        for (; key < ordering->key_count && study->relations[key] < 0; key++)
            study->relations[key] = 0;
        if (key == ordering->key_count) return true;
        study->relations[key] = study->relations[key] ? -1 : 1;

        int goes_first = try_relations(study);
        if (goes_first == REFUSED) break;
        uint32_t descends = goes_first == (study->relations[key] > 0);
        if (!(settled >> key & 1)) ordering->descending |= (uint8_t)(descends << key);
        settled |= 1U << key;
        if ((ordering->descending >> key & 1U) != descends) break;
    }
    return false;
}

Ordering formula_study_ordering(const Formula *formula, Answer answer) {
    Study study = {formula, {.is_known = true}, answer, .signs[TRUE_TERM] = 1};
    for (uint32_t at = 0; at < formula->count; at++) study.sources[at] = (uint8_t)at;
    find_twins(&study);
    if (!is_dictionary_order(&study)) study.ordering.key_count = 0;
    return study.ordering;
}
