/* Usage: refuse_allocations MOST SCRIPT...
 *
 * Runs each script twice for every allocation that it makes. First that one allocation is refused,
 * which forces an emergency collection at just that point and must make no difference. Then it and
 * all later ones are refused, which must end in an error and no leak, and leave a state in which
 * the script then runs as usual. A script that makes more than MOST allocations is only sampled.
 *
 * It prints how many allocations it refused, and how many scripts it sampled. */
#include "harness.h"

enum { LONGEST_SCRIPT = 1 << 16, SAMPLE_COUNT = 20 };

typedef struct Outcome {
    uint64_t opening_requests, requests, output_hash;
    uint64_t next_output_hash; /* Of running it again in the same state, with nothing refused. */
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
    if (before != from + 1) {
        sandbox.output_hash = 0;
        sandbox_run(&sandbox, script);
        outcome.next_output_hash = sandbox.output_hash;
    }
    sandbox_close(&sandbox);
    return outcome;
}

static bool ends_alike(Outcome one, Outcome other) {
    return one.succeeded == other.succeeded && (one.succeeded || one.error == other.error);
}

typedef struct Tally {
    uint32_t points, sampled_scripts;
} Tally;

static void check_script(const Language *language, Bytes script, uint32_t most, Tally *tally) {
    const Outcome usual = run(language, script, 0, 0);
    /* Where a memory limit is met depends on when the collector ran. */
    if (!usual.succeeded && usual.error == ERROR_MEMORY_LIMIT) {
        tally->sampled_scripts++;
        return;
    }
    /* Opening is the same for every script, so the empty one covers that. */
    const uint64_t first = script.size ? usual.opening_requests : 0;
    const uint64_t count = usual.requests - first;
    const uint64_t stride = count > most ? count / SAMPLE_COUNT + 1 : 1;
    tally->sampled_scripts += stride > 1;
    /* Some scripts leave a mark on the state. One that sets the environment may be stopped before
     * it can take the mark off again. */
    const bool repeats =
        usual.next_output_hash == usual.output_hash && !strstr((const char *)script.data, "setenv");
    for (uint64_t point = first; point < usual.requests; point += stride, tally->points++) {
        const Outcome once = run(language, script, point, point + 1);
        REQUIRE(once.opened ? ends_alike(once, usual) && once.output_hash == usual.output_hash
                            : point < usual.opening_requests);
        const Outcome always = run(language, script, point, UINT64_MAX);
        /* Optimised code that cannot rebuild its frames ends the run, as a limit does. */
        const bool has_run_out = always.error == ERROR_MEMORY ||
                                 (always.error == ERROR_MEMORY_LIMIT && getenv("STEEP_EVALUATE"));
        REQUIRE(!always.opened || always.succeeded || has_run_out || ends_alike(always, usual));
        REQUIRE(!always.opened || !repeats || always.next_output_hash == usual.output_hash);
    }
}

int main(int count, char **paths) {
    static uint8_t text[LONGEST_SCRIPT];
    const uint32_t most = (uint32_t)strtoul(paths[1], NULL, 10);
    Tally tally = {0};
    check_script(&tea_language, (Bytes){text, 0}, UINT32_MAX, &tally);
    check_script(&ghost_language, (Bytes){text, 0}, UINT32_MAX, &tally);
    for (int index = 2; index < count; index++) {
        fprintf(stderr, "%s\n", paths[index]);
        FILE *file = fopen(paths[index], "rb");
        REQUIRE(file);
        const Bytes script = {text, fread(text, 1, sizeof text, file)};
        REQUIRE(feof(file));
        text[script.size] = 0;
        fclose(file);
        const bool is_tea = strcmp(strrchr(paths[index], '.'), ".tea") == 0;
        check_script(is_tea ? &tea_language : &ghost_language, script, most, &tally);
    }
    printf("%u %u\n", tally.points, tally.sampled_scripts);
    return 0;
}
