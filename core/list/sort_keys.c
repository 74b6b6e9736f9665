/* sort_keys.c: sorting by the keys that a comparator compares, instead of by calling it.
 * In `(a, b) => a.age - b.age`, the *key* is `.age`: a term of one argument that is compared with,
 * or subtracted from, its *twin*, the same term of the other. Each item's key can then be worked
 * out once and radix sorted.
 *
 * If a formula does nothing else with both arguments, its answer depends only on whether each key
 * is below, equal to or above its twin. So every combination of those is tried, to see whether the
 * answers are those of a dictionary order: by the first key, then by the second, and so on.
 *
 * Keys are extracted by comparing each item with itself, which ties on every key and so works them
 * all out. No other path may need a term that this *tie path* lacks, or an error there would go
 * unseen. */
#include "list/evaluation.h"
#include "list/radix.h"
#include "list/sort.h"

enum { FIRST_ONLY = 1, SECOND_ONLY = 2, BOTH = 3, REFUSED = 2 };

typedef struct Study {
    const Formula *formula;
    Ordering ordering;
    Answer answer;
    uint8_t twins[MAX_TERMS]; /* The first term that is the same but for which argument it uses. */
    uint64_t on_tie_path;     /* A bit for each of those. */
    bool is_exploring;
    int8_t relations[MAX_SORT_KEYS]; /* The sign of the first argument's key less the second's. */
    int8_t signs[MAX_TERMS];         /* Of the terms that use both. */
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
            bool commutes = term->kind == TERM_ARITHMETIC &&
                            (term->detail == OPERATOR_ADD || term->detail == OPERATOR_MULTIPLY);
            if (twin->kind == term->kind && twin->detail == term->detail &&
                twin->word.value == term->word.value &&
                ((left == twins[term->left] && right == twins[term->right]) ||
                 (commutes && left == twins[term->right] && right == twins[term->left])))
                break;
        }
        twins[at] = (uint8_t)other;
    }
}

static uint32_t sides_of(const Term *term) { return term->uses & BOTH; }

/* The sign of a difference of keys or of a constant number, or else REFUSED. */
static int sign_of(const Study *study, uint32_t at) {
    const Term *term = &study->formula->terms[at];
    if (sides_of(term) == BOTH) return study->signs[at];
    if (term->kind != TERM_CONSTANT || !isfinite(term->word.number)) return REFUSED;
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
    if (term->kind == TERM_ARITHMETIC) ordering->subtracted |= (uint8_t)(1 << key);
    return sides_of(left) == FIRST_ONLY ? study->relations[key] : -study->relations[key];
}

static int sign_of_arithmetic(Study *study, const Term *term) {
    if (term->kind != TERM_ARITHMETIC) return REFUSED;
    if (term->detail == OPERATOR_SUBTRACT) return relation_of(study, term);
    const Term *factor = &study->formula->terms[term->right];
    bool negates = term->detail == OPERATOR_MULTIPLY && factor->kind == TERM_CONSTANT &&
                   factor->word.number == -1;
    return negates ? -study->signs[term->left] : REFUSED;
}

static int answer_of(const Study *study, uint32_t returned) {
    if (study->answer == ANSWER_TRUE)
        return returned >= NIL_TERM && returned <= TRUE_TERM ? returned == TRUE_TERM : REFUSED;
    int sign = sign_of(study, returned);
    return sign == REFUSED ? REFUSED : sign < 0;
}

/* Whether the first argument goes first, given `relations`, or REFUSED. */
static int try_relations(Study *study) {
    for (uint32_t at = FIRST_TERM;; at++) {
        const Term *term = &study->formula->terms[at];
        if (term->kind == TERM_RETURN) return answer_of(study, term->left);
        if (term->kind == TERM_GIVE_UP) return REFUSED;
        if (term->kind == TERM_TEST) {
            int relation = relation_of(study, term);
            if (relation == REFUSED) return REFUSED;
            bool holds = term->detail == OPERATOR_EQUAL
                             ? relation == 0
                             : relation < (term->detail != OPERATOR_LESS);
            if (!holds) at = term->otherwise - 1U;
        } else if (sides_of(term) == BOTH) {
            study->signs[at] = (int8_t)sign_of_arithmetic(study, term);
            if (study->signs[at] == REFUSED) return REFUSED;
        } else if (term->kind != TERM_CONSTANT) {
            uint64_t bit = (uint64_t)1 << study->twins[at];
            if (study->is_exploring) study->on_tie_path |= bit;
            if (!(study->on_tie_path & bit)) return REFUSED;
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

static NEVER_INLINE Ordering study_ordering(const Formula *formula, Answer answer) {
    Study study = {formula, {.is_known = true}, answer};
    find_twins(&study);
    if (!is_dictionary_order(&study)) study.ordering.key_count = 0;
    return study.ordering;
}

/* Copies out a block's values of a key. False unless they are all strings, as `model` is, or all
 * finite numbers. */
static bool take_key(const Evaluation *evaluation, uint32_t key, Value *out, const Value *model) {
    const Ordering *ordering = &evaluation->formula->ordering;
    Row row = evaluation->columns[ordering->keys[key]].row;
    for (uint32_t lane = 0; lane < evaluation->count; lane++) {
        out[lane] = row_item(row, lane);
        if (is_string(*model) ? !is_string(out[lane]) : !isfinite(as_number(out[lane])))
            return false;
    }
    return !is_string(*model) || !(ordering->subtracted >> key & 1);
}

/* Lays each key's values out after those of the key before. */
static NEVER_INLINE bool extract_keys(Vm *vm, const List *list, Value comparator, Formula *formula,
                                      Value *values) {
    uint32_t count = list_length(list);
    Evaluation evaluation;
    evaluation_begin(&evaluation, vm, formula, comparator, NULL);
    for (uint32_t start = 0; start < count; start += BLOCK_SIZE) {
        evaluation_take_items(&evaluation, 0, list, start, count);
        evaluation.columns[1] = evaluation.columns[0];
        if (!evaluate_block(&evaluation)) return false;
        /* Only a NaN leaves the tie path, and it is caught here before any later key is read. */
        for (uint32_t key = 0; key < formula->ordering.key_count; key++) {
            Value *all = values + (size_t)key * count;
            if (!take_key(&evaluation, key, all + start, all)) return false;
        }
    }
    return true;
}

bool list_sort_by_keys(Vm *vm, List *list, Value comparator, Answer answer, uint64_t steps) {
    Formula *formula = formula_of(vm, comparator, 2, 0);
    if (!formula || formula_has_variable(formula)) return false;
    if (!formula->ordering.is_known) formula->ordering = study_ordering(formula, answer);
    const Ordering *ordering = &formula->ordering;
    if (!ordering->key_count) return false;

    uint32_t count = list_length(list);
    Value *values = blob_new(vm, (uint64_t)count * ordering->key_count * sizeof(Value));
    bool has_keys = extract_keys(vm, list, comparator, formula, values);
    if (has_keys) {
        SortKey keys[MAX_SORT_KEYS];
        for (uint32_t key = 0; key < ordering->key_count; key++)
            keys[key] = (SortKey){values + (size_t)key * count, ordering->descending >> key & 1};
        sort_charge(vm, steps);
        list_will_move(vm, list, ANY_DISTANCE);
        radix_sort(vm, list->items, count,
                   (SortOrder){keys, ordering->key_count, ordering->reverses_ties});
    }
    blob_free(vm, values);
    return has_keys;
}
