/* print.c: a graph as text, on standard error, for a testing build with STEEP_PRINT_IR=1. */
#include <stdio.h>

#include "optimize/ir.h"
#include "vm/vm.h"

#ifdef STEEP_TESTING

#define AS_NAME(name, types, traits) #name,

static void print_text(const Graph *graph, const char *text, int length) {
    const Host *host = graph->vm->host;
    host->write(graph->vm, host->stream(graph->vm, STREAM_ERROR), text, (size_t)length);
}

PRINTF_LIKE(2, 3) static void print(const Graph *graph, const char *format, ...) {
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_text(graph, text, length < (int)sizeof text ? length : (int)sizeof text - 1);
}

static void print_operand(const Graph *graph, Ref ref) {
    const IrNode *node = &graph->nodes[ref];
    if (node->op != IR_CONSTANT) print(graph, " %%%u", ref);
    else if (node->type == IR_DOUBLE ||
             (node->type == IR_VALUE && is_number(node->bits) && !graph->entrance))
        print(graph, " %g", as_number(node->bits));
    else print(graph, node->bits + 99999 < 999999 ? " %lld" : " %#llx", (long long)node->bits);
}

static void print_place(const Graph *graph, const Prototype *prototype, const Word *pc) {
    const String *name = prototype ? prototype->name : NULL;
    print(graph, "%.*s", name ? (int)string_length(name) : 1,
          name        ? name->bytes
          : prototype ? "?"
                      : "*");
    if (prototype) print(graph, "@%d", (int)(pc - prototype->code));
}

static void print_node(const Graph *graph, Ref ref) {
    static const char *const names[] = {IR_OPS(AS_NAME)};
    const IrNode *node = &graph->nodes[ref];
    print(graph, "  %%%-4u %s", ref, names[node->op]);
    for (int index = 0; index < 2 && node->inputs[index]; index++)
        print_operand(graph, node->inputs[index]);
    if (node->op == IR_OPERATE || node->op == IR_COMPARE) {
        print(graph, " %s", operator_symbol((Operator)node->bits));
    } else if (node->op == IR_FIELD || node->op == IR_METHOD || node->op == IR_CALLEE) {
        const String *name = as_string(node->bits);
        print(graph, " .%.*s", (int)string_length(name), name->bytes);
    } else if (node->bits && node->op != IR_AS_WHOLE) {
        print(graph, " #%lld", (long long)node->bits);
    }
    if (node->snapshot) {
        const Snapshot *snapshot = &graph->snapshots[node->snapshot];
        print(graph, "  [%u ", node->snapshot);
        print_place(graph, graph->frames[snapshot->frame].prototype, snapshot->pc);
        for (uint32_t index = 0; index < snapshot->entry_count; index++)
            print_operand(graph, graph->entries[snapshot->first_entry + index].value);
        print(graph, "]");
    }
    print(graph, "\n");
}

void ir_print(const Graph *graph) {
    const char *fault = ir_verify(graph);
    const Entrance *entrance = graph->entrance;
    print(graph, "%s ", !entrance ? "generic" : entrance->outer ? "loop" : "function");
    print_place(graph, entrance ? graph->frames[0].prototype : graph->prototype,
                graph->prototype->code + (entrance ? entrance->head : 0));
    if (entrance) print(graph, ", attempt %u, %u frames", entrance->attempts, graph->frame_count);
    print(graph, ", %u nodes%s%s\n", graph->node_count, fault ? ": " : "", fault ? fault : "");
    FOR_EACH_BLOCK(block, graph) {
        print(graph, graph->blocks[block].loop_end ? "block %u, a loop to %u\n" : "block %u\n",
              block, graph->blocks[block].loop_end);
        FOR_EACH_NODE(ref, graph, block) print_node(graph, ref);
    }
}

#endif
