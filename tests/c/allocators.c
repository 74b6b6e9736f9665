/* A host's allocator sees every block with its true size, and may refuse any of them. */
#include <stdint.h>

#include "check.h"

typedef struct Pool {
    size_t live, cap;
    long allowed; /* Requests to grant before refusing all, or negative for no end. */
} Pool;

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *from_pool(void *ud, void *block, size_t old_size, size_t new_size) {
    Pool *pool = ud;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t held = header ? header->size : 0;
    CHECK(old_size == held || old_size == 0);
    if (new_size > held && (pool->allowed == 0 || new_size - held > pool->cap - pool->live))
        return NULL;
    if (new_size > held) pool->allowed--;
    pool->live += new_size - held;
    if (new_size == 0) return free(header), NULL;
    header = realloc(header, sizeof *header + new_size);
    header->size = new_size;
    return header + 1;
}

static void box_new(tea_State *T) { tea_new_udatav(T, 2000, 2, "Box"); }

static void use_much_of_the_api(tea_State *T) {
    static const tea_Methods rows[] = {
        {"new", "method", box_new, 1, 0}, {"gc", "method", box_new, 1, 0}, {0}};
    tea_create_class(T, "Box", rows);
    tea_set_global(T, "Box");
    tea_new_map(T);
    for (int index = 0; index < sized(300); index++) {
        tea_push_fstring(T, "%*d", 10 * index, index);
        tea_push_value(T, -1);
        tea_push_value(T, -1);
        tea_set_field(T, 1);
    }
    tea_free(T, tea_alloc(T, 100));
    tea_import(T, "math");
    if (run(T, "job", "export var text = [...0..50].map((i) => [Box.new(), 'n${i}']).join()"))
        tea_throw(T);
    tea_get_var(T, "job", "text");
}

static void every_allocation_may_fail(tea_State *unused) {
    bool succeeded = false;
    for (long allowed = 0; !succeeded; allowed++) {
        Pool pool = {0, SIZE_MAX, allowed};
        tea_State *T = tea_new_state(from_pool, &pool);
        if (T) {
            succeeded = tea_pccall(T, use_much_of_the_api, NULL) == TEA_OK;
            pool.allowed = -1;
            if (!succeeded) CHECK_TEXT(tea_get_string(T, -1), "Not enough memory");
            CHECK(tea_get_top(T) == 1);
            CHECK_EVAL("[1, 2].map((x) => x + 1)", "[2, 3]");
            tea_close(T);
        }
        CHECK(pool.live == 0);
    }
}

static void a_loader_never_raises(tea_State *unused) {
    Pool pool = {0, SIZE_MAX, -1};
    tea_State *T = tea_new_state(from_pool, &pool);
    pool.allowed = 0;
    for (int round = 0; round < sized(3000); round++)
        CHECK(tea_eval(T, "[1, 2]") == TEA_ERROR_MEMORY);
    tea_close(T);
    CHECK(pool.live == 0);
}

static void make_garbage(tea_State *T) {
    for (int index = 0; index < sized(200000); index++) {
        tea_new_map(T);
        tea_push_fstring(T, "%200d", index);
        tea_set_key(T, -2, tea_get_string(T, -1));
        tea_pop(T, 1);
        tea_free(T, tea_alloc(T, 100000));
    }
}

static void garbage_is_collected_under_a_small_cap(tea_State *unused) {
    Pool pool = {0, 1 << 20, -1};
    tea_State *T = tea_new_state(from_pool, &pool);
    CHECK(pool.live < 256 * 1024);
    CHECK(tea_pccall(T, make_garbage, NULL) == TEA_OK);
    tea_push_integer(T, sized(1000000));
    tea_set_global(T, "rounds");
    CHECK_RUNS("for i in 0..rounds { var garbage = [i, 'n${i}', {a: i}] }");
    CHECK(run(T, NULL, "'x'.repeat(2000000)") == TEA_ERROR_MEMORY);
    CHECK_EVAL("pcall(() => 'x'.repeat(2000000))", "[false, \"Not enough memory\"]");
    tea_close(T);
}

static void ask_too_much(tea_State *T) { tea_alloc(T, 2 << 20); }
static void make_huge_userdata(tea_State *T) { tea_new_userdata(T, SIZE_MAX - 8); }

static void a_refusal_is_a_memory_error(tea_State *unused) {
    Pool pool = {0, 1 << 20, -1};
    tea_State *T = tea_new_state(from_pool, &pool);
    CHECK(tea_pccall(T, ask_too_much, NULL) == TEA_ERROR_MEMORY);
    CHECK(tea_pccall(T, make_huge_userdata, NULL) == TEA_ERROR_MEMORY);
    CHECK(!tea_realloc(T, tea_realloc(T, NULL, 10), 0));
    tea_close(T);
    CHECK(pool.live == 0);
}

static tea_Alloc wrapped;

static void *count_calls(void *ud, void *block, size_t old_size, size_t new_size) {
    ++*(int *)ud;
    return wrapped(NULL, block, old_size, new_size);
}

static void an_allocator_can_be_wrapped_later(tea_State *T) {
    static int calls;
    void *ud;
    wrapped = tea_get_allocf(T, NULL);
    tea_set_allocf(T, count_calls, &calls);
    tea_set_allocf(T, NULL, NULL);
    tea_new_userdata(T, 1 << 20);
    CHECK(calls > 0 && tea_get_allocf(T, &ud) == count_calls && ud == &calls);
}

RUN_TESTS(every_allocation_may_fail, a_loader_never_raises, garbage_is_collected_under_a_small_cap,
          a_refusal_is_a_memory_error, an_allocator_can_be_wrapped_later)
