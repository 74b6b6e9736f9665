/* Usage: refuse_allocations MOST SCRIPT...
 *
 * Runs each script twice for every allocation that it makes. First that one allocation is refused,
 * which forces an emergency collection at just that point and must make no difference. Then it and
 * all later ones are refused, which must end in an error, a usable state and no leak. A script
 * that makes more than MOST allocations is sampled evenly. */
#include "harness.h"

enum { LONGEST_SCRIPT = 1 << 16 };

typedef struct Outcome {
    uint64_t opening_requests, requests, output_hash;
    bool opened, succeeded;
    ErrorKind error;
} Outcome;

static Outcome run(const Language *language, Bytes script, uint64_t from, uint64_t before) {
    Sandbox sandbox = {.refuse_from = from, .refuse_before = before};
    Outcome outcome = {.opened = sandbox_open(&sandbox, language)};
    if (!outcome.opened) return outcome;
    outcome.opening_requests = sandbox.requests;
    outcome.succeeded = sandbox_run(&sandbox, script);
    outcome.error = sandbox.vm->error.kind;
    outcome.requests = sandbox.requests;
    outcome.output_hash = sandbox.output_hash;
    sandbox_require_usable(&sandbox);
    sandbox_close(&sandbox);
    return outcome;
}

static bool ends_alike(Outcome one, Outcome other) {
    return one.succeeded == other.succeeded && (one.succeeded || one.error == other.error);
}

/* Gives the number of allocations that it refused. */
static uint32_t check_script(const Language *language, Bytes script, uint32_t most) {
    const Outcome usual = run(language, script, 0, 0);
    /* Where a memory limit is met depends on when the collector ran. */
    if (!usual.succeeded && usual.error == ERROR_MEMORY_LIMIT) return 0;
    /* Opening is the same for every script, so the empty one covers that. */
    const uint64_t first = script.size ? usual.opening_requests : 0;
    const uint64_t stride = (usual.requests - first) / most + 1;
    uint32_t points = 0;
    for (uint64_t point = first; point < usual.requests; point += stride, points++) {
        const Outcome once = run(language, script, point, point + 1);
        REQUIRE(once.opened ? ends_alike(once, usual) && once.output_hash == usual.output_hash
                            : point < usual.opening_requests);
        const Outcome always = run(language, script, point, UINT64_MAX);
        REQUIRE(!always.opened || always.succeeded || always.error == ERROR_MEMORY ||
                ends_alike(always, usual));
    }
    return points;
}

int main(int count, char **paths) {
    static uint8_t text[LONGEST_SCRIPT];
    const uint32_t most = (uint32_t)strtoul(paths[1], NULL, 10);
    uint32_t points = check_script(&tea_language, (Bytes){text, 0}, UINT32_MAX) +
                      check_script(&ghost_language, (Bytes){text, 0}, UINT32_MAX);
    for (int index = 2; index < count; index++) {
        fprintf(stderr, "%s\n", paths[index]);
        FILE *file = fopen(paths[index], "rb");
        REQUIRE(file);
        const Bytes script = {text, fread(text, 1, sizeof text, file)};
        REQUIRE(feof(file));
        fclose(file);
        const bool is_tea = strcmp(strrchr(paths[index], '.'), ".tea") == 0;
        points += check_script(is_tea ? &tea_language : &ghost_language, script, most);
    }
    printf("%u\n", points);
    return 0;
}
