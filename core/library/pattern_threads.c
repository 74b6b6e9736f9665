/* pattern_threads.c: follows every way through a pattern at once, one character at a time.
 *
 * Threads are kept in order of preference, and only the best to reach a node survives, so a search
 * is linear. Finding all matches could still be quadratic, since each search may read far past its
 * match on behalf of better threads that fail in the end. So those are handed to the next search
 * as *doomed* threads, which absorb any other that takes the same path. */
#include "library/pattern_program.h"

/* As a thread's first mark. */
#define DOOMED (NO_OFFSET - 1)

/* Each thread is a row of words: the index of its node, and then its marks. */
typedef struct ThreadList {
    uint32_t *rows, *end;
} ThreadList;

struct Threads {
    const Search *search;
    uint32_t row_size;
    ThreadList next, doomed;
    uint32_t *spare; /* Room for the round after. */
    uint32_t *blank; /* The marks of a thread that has only just started. */
    uint32_t
        *waiting;     /* A stack of pairs: a node to go on from, or a NODE_SAVE and its old mark. */
    uint64_t *visits; /* The last round in which each node was reached. */
    uint64_t round;
    const char *position; /* Of this round, or NULL for anywhere but the start. */
};

Threads *pattern_threads_new(const Search *search) {
    const uint64_t count = search->pattern->node_count, row_size = 1 + search->pattern->mark_count;
    const uint64_t words = 3 * count * row_size + row_size + 2 * count;
    Threads *threads =
        blob_new(search->vm, sizeof(Threads) + count * sizeof(uint64_t) + words * sizeof(uint32_t));
    uint64_t *visits = memset(threads + 1, 0, count * sizeof *visits);
    uint32_t *rows = (uint32_t *)(visits + count);
    const size_t list_size = (size_t)(count * row_size);
    *threads = (Threads){search,
                         (uint32_t)row_size,
                         .doomed = {rows, rows},
                         .next = {rows + list_size},
                         .spare = rows + 2 * list_size,
                         .blank = memset(rows + 3 * list_size, 0xFF, row_size * sizeof *rows),
                         .waiting = rows + 3 * list_size + row_size,
                         .visits = visits};
    return threads;
}

static void begin_round(Threads *threads, const char *position) {
    threads->round++;
    threads->next.end = threads->next.rows;
    threads->position = position;
}

static bool passes(const Threads *threads, const PatternNode *test) {
    const char *at = threads->position;
    return (at ? pattern_properties(threads->search, at) : ~(unsigned)AT_TEXT_START) &
           (unsigned)test->first;
}

/* Adds to `next` every set and match that can be reached without reading a character. It changes
 * `marks` along the way, and puts them back. */
static void add_thread(Threads *threads, uint32_t index, uint32_t *marks) {
    const uint32_t undo = 1U << 31;
    const PatternNode *nodes = threads->search->pattern->nodes;
    uint32_t *waiting = threads->waiting;
    for (;;) {
        const PatternNode *node = &nodes[index];
        if (threads->visits[index] != threads->round) {
            threads->visits[index] = threads->round;
            if (node->kind == NODE_SET || node->kind == NODE_MATCH) {
                uint32_t *row = threads->next.end;
                *row = index;
                memcpy(row + 1, marks, (threads->row_size - 1) * sizeof *marks);
                threads->next.end += threads->row_size;
            } else if (node->kind == NODE_SAVE) {
                *waiting++ = undo | (uint32_t)node->first;
                *waiting++ = marks[node->first];
                if (threads->position)
                    marks[node->first] = (uint32_t)(threads->position - threads->search->text);
                index++;
                continue;
            } else if (node->kind != NODE_TEST) {
                if (node->kind == NODE_SPLIT) {
                    *waiting = index + (uint32_t)node->second;
                    waiting += 2;
                }
                index += (uint32_t)node->first;
                continue;
            } else if (passes(threads, node)) {
                index++;
                continue;
            }
        }
        for (; waiting > threads->waiting && waiting[-2] & undo; waiting -= 2)
            marks[waiting[-2] ^ undo] = waiting[-1];
        if (waiting == threads->waiting) break;
        index = *(waiting -= 2);
    }
}

static void start_thread(Threads *threads, uint32_t index, uint32_t start) {
    threads->blank[0] = start;
    add_thread(threads, index, threads->blank);
}

void pattern_find_starts(Vm *vm, Pattern *pattern) {
    const Search search = {vm, pattern};
    Threads *threads = pattern_threads_new(&search);
    begin_round(threads, NULL);
    start_thread(threads, 0, 0);
    uint32_t starts[4] = {0};
    for (const uint32_t *row = threads->next.rows; row < threads->next.end;
         row += threads->row_size) {
        const PatternNode *node = &pattern->nodes[*row];
        for (size_t word = 0; word < COUNT_OF(starts); word++)
            starts[word] |= node->kind == NODE_MATCH ? ~0U : node->ascii[word];
    }
    for (uint32_t byte = 0; byte < COUNT_OF(pattern->is_passed_over); byte++)
        pattern->is_passed_over[byte] = byte < 0x80 && !pattern_has_bit(starts, byte);
}

Outcome pattern_follow_threads(Threads *threads, const char *at, const char *earliest,
                               uint32_t *marks) {
    const Search *search = threads->search;
    const Pattern *pattern = search->pattern;
    const uint32_t row_size = threads->row_size;
    ThreadList *next = &threads->next, *doomed = &threads->doomed;
    bool is_found = false;
    begin_round(threads, at);
    for (const uint32_t *row = doomed->rows; row < doomed->end; row += row_size)
        start_thread(threads, *row, DOOMED);
    for (;;) {
        const bool may_start = !is_found && at >= earliest;
        const char *from = at;
        if (may_start && next->end == next->rows && OPTIMIZING(search->vm))
            begin_round(threads, at = pattern_next_start(search, at));
        const uint32_t offset = (uint32_t)(at - search->text);
        if (may_start) start_thread(threads, 0, offset);
        vm_charge(search->vm,
                  pattern->node_count * (1 + row_size / 16) + (uint32_t)(at - from) / 4);

        const ThreadList current = *next;
        next->rows = threads->spare;
        threads->spare = current.rows;
        const bool is_end = at == search->end;
        const int32_t character = is_end ? 0 : pattern_read_character(&at, search->end);
        begin_round(threads, at);
        for (uint32_t *row = current.rows; row < current.end; row += row_size) {
            const PatternNode *node = &pattern->nodes[*row];
            if (node->kind == NODE_MATCH) {
                is_found = true;
                memcpy(marks, row + 1, pattern->mark_count * sizeof *marks);
                marks[1] = offset;
                memcpy(doomed->rows, current.rows, (size_t)(row - current.rows) * sizeof *row);
                doomed->end = doomed->rows + (row - current.rows);
                break;
            }
            if (!is_end && pattern_takes(search, node, character))
                add_thread(threads, *row + 1, row + 1);
        }
        const bool has_hope = next->end > next->rows && (next->end - row_size)[1] != DOOMED;
        if (is_end || (is_found && !has_hope)) return is_found ? MATCH_FOUND : MATCH_NONE;
    }
}
