/* harness.c: running one fuzzed input in a state of its own, and checking what must then hold. */
#define _GNU_SOURCE /* For memmem. */
#include "harness.h"

#include "api/evaluation.h"
#include "api/os_host.h"
#include "library/system/loader.h"

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Sandbox *sandbox = context;
    if (new_size > old_size) {
        const uint64_t request = sandbox->requests++;
        if (request >= sandbox->refuse_from && request < sandbox->refuse_before) return NULL;
    }
    void *moved = vm_default_allocator(NULL, block, old_size, new_size);
    if (moved || !new_size) sandbox->held_bytes += new_size - old_size;
    return moved;
}

static int hash_output(Vm *vm, HostFile *file, const char *bytes, size_t length) {
    Sandbox *sandbox = vm->host_context;
    for (size_t index = 0; index < length; index++)
        sandbox->output_hash = sandbox->output_hash * 1000003 + (uint8_t)bytes[index];
    return 0;
}

static int leave_stream(Vm *vm, HostFile *file) { return 0; }
static void no_arguments(Vm *vm, TextReceiver each_argument, void *receiver) {}
static double stopped_clock(Vm *vm, Clock clock) { return 1e12; }
static Value no_sleep(Vm *vm, double milliseconds) { return NIL; }

bool sandbox_open(Sandbox *sandbox, const Language *language) {
    static Host host;
    host = os_sandbox_host;
    host.write = hash_output;
    host.flush = host.close = leave_stream;
    host.arguments = no_arguments;
    host.now = stopped_clock;
    host.sleep = no_sleep;
    setenv("STEEP_ISOLATE", "1", false);
    sandbox->vm = vm_new(&(VmOptions){language, &host, sandbox, allocate, sandbox});
    REQUIRE(sandbox->vm || sandbox->held_bytes == 0);
    if (sandbox->vm && getenv("STEEP_EVALUATE")) evaluation_attach(sandbox->vm);
    return sandbox->vm;
}

void sandbox_close(Sandbox *sandbox) {
    vm_free(sandbox->vm);
    REQUIRE(sandbox->held_bytes == 0);
}

static bool try_with(Vm *vm, Limits limits, void (*body)(Vm *vm, void *context), void *context) {
    vm_set_limits(vm, limits);
    vm_begin_run(vm);
    const bool succeeded = vm_protect(vm, body, context);
    REQUIRE(vm->stack.frame == vm->stack.frames && vm->stack.host_depth == 0 &&
            vm->stack.open_global_count == 0);
    return succeeded;
}

bool sandbox_try(Sandbox *sandbox, void (*body)(Vm *vm, void *context), void *context) {
    /* Under stress, each step may cost a collection. */
    const double steps = sandbox->vm->switches.stress ? 300 : 20000;
    return try_with(sandbox->vm, (Limits){INFINITY, steps, 4 << 20, 1 << 20, 200}, body, context);
}

String *string_of_bytes(Vm *vm, Bytes bytes) {
    return string_new(vm, (const char *)bytes.data, bytes.size);
}

String *take_line(Vm *vm, Bytes *bytes) {
    const uint8_t *end = memchr(bytes->data, '\n', bytes->size);
    const Bytes line = {bytes->data, end ? (size_t)(end - bytes->data) : bytes->size};
    const size_t taken = line.size + (end != NULL);
    *bytes = (Bytes){bytes->data + taken, bytes->size - taken};
    return string_of_bytes(vm, line);
}

static Value evaluate(Vm *vm, String *text, ChunkKind kind) {
    Closure *chunk = loader_compile(vm, NULL, string_from_c(vm, "script"), text, false, kind);
    return vm_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

static void run_script(Vm *vm, void *source) {
    evaluate(vm, string_of_bytes(vm, *(Bytes *)source), CHUNK_SCRIPT);
}

bool sandbox_run(Sandbox *sandbox, Bytes source) {
    return sandbox_try(sandbox, run_script, &source);
}

/* It calls no method, since a script may have redefined any. */
static void run_probe(Vm *vm, void *unused) {
    vm_collect_garbage(vm);
    String *text = string_from_c(vm, "function f(x) { return [x, {a: x * 2}] }; f(21)[1].a");
    REQUIRE(evaluate(vm, text, CHUNK_INTERACTIVE) == number_value(42));
}

void sandbox_require_usable(Sandbox *sandbox) {
    sandbox->refuse_before = 0;
    REQUIRE(try_with(sandbox->vm, limits_none(), run_probe, NULL));
}

static void report(Vm *vm, void *unused) { vm->language->report(vm, &(Buffer){0}); }

/* Optimised at the first chance, a script must print what it did and end as it did. Some inputs
 * have guards fail at random, or passes switched off. */
static void require_same_when_optimized(const Language *language, Bytes source) {
    uint64_t outputs[2];
    bool results[2];
    bool is_comparable = !memmem(source.data, source.size, "gc", 2); /* It gives a size. */
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        Sandbox sandbox = {0};
        REQUIRE(sandbox_open(&sandbox, language));
        Vm *vm = sandbox.vm;
        if (optimizes) evaluation_attach(vm);
        vm->switches.eager = true;
        vm->switches.exits = source.size % 3 == 1 ? 11 : 0;
        vm->switches.passes_off = source.size % 3 == 2 ? (uint8_t)(source.size / 3) : 0;
        results[optimizes] = sandbox_run(&sandbox, source);
        outputs[optimizes] = sandbox.output_hash;
        /* An object that is never allocated takes no memory. */
        is_comparable &= results[optimizes] || vm->error.kind != ERROR_MEMORY_LIMIT;
        sandbox_require_usable(&sandbox);
        sandbox_close(&sandbox);
    }
    REQUIRE(!is_comparable || (results[0] == results[1] && outputs[0] == outputs[1]));
}

void fuzz_language(const Language *language, Bytes source) {
    require_same_when_optimized(language, source);
    Sandbox sandbox = {0};
    REQUIRE(sandbox_open(&sandbox, language));
    /* The length chooses the settings, so that every input is still a plain script. */
    sandbox.vm->switches.is_plain = !(source.size % 8 != 0);
    sandbox.vm->switches.stress = source.size % 8 == 1 ? 1 + source.size / 8 % 4 : 0;
    if (source.size % 8 == 2) {
        sandbox.refuse_from = sandbox.requests + source.size / 8;
        sandbox.refuse_before = sandbox.refuse_from + 1 + source.size / 8 % 3;
    }
    if (!sandbox_run(&sandbox, source)) sandbox_try(&sandbox, report, NULL);
    sandbox.vm->switches.stress = 0;
    sandbox_require_usable(&sandbox);
    sandbox_close(&sandbox);
}

void fuzz_library(const Language *language, void (*body)(Vm *vm, void *input), Bytes input) {
    Sandbox sandbox = {0};
    REQUIRE(sandbox_open(&sandbox, language));
    sandbox_try(&sandbox, body, &input);
    vm_collect_garbage(sandbox.vm);
    sandbox_close(&sandbox);
}
