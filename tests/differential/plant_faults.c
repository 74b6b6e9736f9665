/* Usage: plant_faults
 *
 * Has a loop optimised, spoils its graph in one way at a time, and prints what the verifier says.
 */
#include <stdio.h>

#include "api/os_host.h"
#include "library/system/loader.h"
#include "list/walk.h"
#include "optimize/ir.h"
#include "optimize/optimizer.h"
#include "tea/language.h"

static const char script[] = "function sum(xs) { var all = 0.5; for x in xs { all += x * x }; "
                             "return all }; for i in 0..9 { sum([1.5]) }";

static Graph copy;

static void copy_graph(const Graph *graph) {
    static IrNode nodes[MAX_NODES];
    static IrEntry entries[MAX_ENTRIES];
    copy = *graph;
    copy.nodes = memcpy(nodes, graph->nodes, graph->node_count * sizeof *nodes);
    copy.entries = memcpy(entries, graph->entries, graph->entry_count * sizeof *entries);
}

static IrNode *find(IrOp op) {
    FOR_EACH_BLOCK(block, &copy) {
        FOR_EACH_NODE(ref, &copy, block) if (copy.nodes[ref].op == op) return &copy.nodes[ref];
    }
    return NULL;
}

static Ref ref_of(IrOp op) { return (Ref)(find(op) - copy.nodes); }

/* Prints a verdict on the copy, and makes it sound again. */
static void judge(const Graph *sound, const char *fault) {
    const char *verdict = ir_verify(&copy);
    printf("%s: %s\n", fault, verdict ? verdict : "sound");
    copy_graph(sound);
}

static void plant_faults(const Graph *graph) {
    judge(graph, "untouched");
    find(IR_DOUBLE_MULTIPLY)->inputs[1] = 0;
    judge(graph, "no input");
    find(IR_UNBOX_DOUBLE)->inputs[1] = ref_of(IR_PARAMETER);
    judge(graph, "extra input");
    find(IR_DOUBLE_MULTIPLY)->inputs[0] = ref_of(IR_PARAMETER);
    judge(graph, "boxed input");
    find(IR_DOUBLE_MULTIPLY)->inputs[0] = ref_of(IR_DOUBLE_ADD);
    judge(graph, "later input");
    find(IR_MOVE)->inputs[1] = ref_of(IR_UNBOX_POINTER);
    judge(graph, "pointer for a number");
    find(IR_GUARD)->snapshot = 0;
    judge(graph, "no snapshot");
    copy.entries[copy.snapshots[find(IR_GUARD)->snapshot].first_entry].value =
        ref_of(IR_DOUBLE_ADD);
    judge(graph, "later value in a snapshot");
    find(IR_GUARD)->next = 0;
    judge(graph, "block cut short");
    find(IR_JUMP)->bits = FIRST_BLOCK;
    judge(graph, "jump back");
    find(IR_JUMP)->bits = find(IR_DOUBLE_ADD)->block;
    judge(graph, "jump into the loop");
    find(IR_PARAMETER)->op = IR_CAPTURE;
    judge(graph, "generic operation");
}

static Code compile(const Graph *graph, Unit *unit) {
    static bool is_done;
    copy_graph(graph);
    if (!is_done && find(IR_DOUBLE_ADD)) {
        plant_faults(graph);
        is_done = true;
    }
    return evaluator_compile(graph, unit);
}

static void run(Vm *vm, void *unused) {
    Closure *chunk = loader_compile(vm, NULL, string_from_c(vm, "script"),
                                    string_from_c(vm, script), false, CHUNK_SCRIPT);
    vm_call(vm, closure_value(chunk), UNSET, NULL, 0);
}

int main(void) {
    static const Backend backend = {compile, evaluator_release, walk_expand, walk_resume};
    Vm *vm = vm_new(&(VmOptions){&tea_language, &os_sandbox_host});
    vm->switches.eager = true;
    optimizer_attach(vm, &backend);
    vm_set_limits(vm, limits_none());
    vm_begin_run(vm);
    const bool has_run = vm_protect(vm, run, NULL);
    vm_free(vm);
    return !has_run;
}
