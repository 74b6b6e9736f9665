/* unit.c: keeping, from a graph, what the engine needs to know while its code runs. */
#include "optimize/runtime/activation.h"
#include "vm/vm.h"

/* So that the stack of activations also bounds the machine's own. */
enum { SMALLEST_ACTIVATION = 12 };

static uint32_t larger(uint32_t left, uint32_t right) { return left > right ? left : right; }

static uint32_t entry_total(const Snapshot *snapshot) {
    const bool has_registers = snapshot->occasion == AT_SLOW_PATH;
    return snapshot->entry_count +
           (has_registers ? snapshot->outgoing_count + snapshot->output_count : 0U);
}

/* Gives the next part of the unit's one allocation, and copies `from` there unless it is NULL. */
static void *carve(char **cursor, const void *from, size_t bytes) {
    void *part = *cursor;
    if (from) memcpy(part, from, bytes);
    *cursor += (bytes + 7) / 8 * 8;
    return part;
}

static uint16_t source_of(const Graph *graph, Unit *unit, const IrEntry *entries, Ref ref,
                          uint32_t *constant_count) {
    const IrNode *node = &graph->nodes[ref];
    const IrNode *source = &graph->nodes[ir_source(graph, ref)];
    if (node->op == IR_SUNK) { /* The number of its description among the snapshot's. */
        uint32_t number = 0;
        for (; entries->place != PLACE_OBJECT || entries->value != ref; entries++)
            number += entries->place == PLACE_OBJECT;
        return (uint16_t)(number * SOURCE_KINDS + FROM_SUNK);
    }
    if (source->op != IR_CONSTANT) return (uint16_t)(source->slot * SOURCE_KINDS + node->type);
    const Value value = node->type == IR_WHOLE     ? number_value((double)(int64_t)source->bits)
                        : node->type == IR_BOOLEAN ? boolean_value(source->bits)
                                                   : source->bits;
    uint32_t index = 0;
    while (index < *constant_count && unit->constants[index] != value) index++;
    if (index == *constant_count) unit->constants[(*constant_count)++] = value;
    return (uint16_t)(index * SOURCE_KINDS + FROM_CONSTANTS);
}

static void keep_sites(Graph *graph, Unit *unit) {
    uint32_t entry_count = 0;
    uint32_t constant_count = 0;
    Site *site = unit->sites;
    for (uint32_t number = 1; number < graph->snapshot_count; number++) {
        Snapshot *snapshot = &graph->snapshots[number];
        if (!snapshot->is_used) continue;
        snapshot->site = (uint16_t)(site - unit->sites);
        *site = (Site){unit, *snapshot};
        site++->snapshot.first_entry = (uint16_t)entry_count;
        const IrEntry *entries = graph->entries + snapshot->first_entry;
        for (uint32_t index = 0; index < entry_total(snapshot); index++) {
            IrEntry entry = entries[index];
            if (entry.place == PLACE_OBJECT) entry.value = (uint16_t)graph->nodes[entry.value].low;
            else if (entry.value)
                entry.value = source_of(graph, unit, entries, entry.value, &constant_count);
            unit->entries[entry_count++] = entry;
        }
    }
}

static void measure_activation(const Graph *graph, Unit *unit) {
    uint32_t size = larger(graph->slot_count + LINK_VALUES, SMALLEST_ACTIVATION);
    for (uint32_t number = 0; number < graph->frame_count; number++) {
        const IrFrame *frame = &graph->frames[number];
        uint32_t depth = 1;
        for (const IrFrame *below = frame; below != graph->frames;
             below = &graph->frames[below->caller])
            depth++;
        size = larger(size, larger(depth * VALUES_FOR_A_FRAME, frame->base + frame->size));
    }
    unit->size = size;
    unit->reach = size + larger(graph->outgoing_count, 4);
}

Unit *unit_new(Graph *graph) {
    uint32_t sites = 0;
    uint32_t entries = 0;
    uint32_t constants = 0;
    for (uint32_t number = 1; number < graph->snapshot_count; number++) {
        sites += graph->snapshots[number].is_used;
        entries += graph->snapshots[number].is_used * entry_total(&graph->snapshots[number]);
    }
    for (uint32_t ref = 1; ref < graph->node_count; ref++)
        constants += graph->nodes[ref].op == IR_CONSTANT && graph->nodes[ref].is_live;
    const struct {
        const void *from;
        size_t bytes;
    } parts[] = {{NULL, sizeof(Unit)},
                 {NULL, constants * sizeof(Value)},
                 {NULL, sites * sizeof(Site)},
                 {graph->frames, graph->frame_count * sizeof(IrFrame)},
                 {NULL, entries * sizeof(IrEntry)},
                 {(const void *)graph->references, graph->reference_count * sizeof(Object *)},
                 {graph->blames, graph->blame_count * sizeof(Blame)},
                 {graph->parameters, graph->parameter_count * sizeof(uint16_t)}};
    size_t bytes = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        bytes += (parts[index].bytes + 7) / 8 * 8;
    char *cursor = heap_try_resize(graph->vm, NULL, 0, bytes);
    if (!cursor) return NULL;
    void *at[COUNT_OF(parts)];
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        at[index] = carve(&cursor, parts[index].from, parts[index].bytes);
    Unit *unit = at[0];
    *unit = (Unit){graph->vm,
                   NULL,
                   graph->entrance,
                   .bytes = bytes,
                   .parameter_count = graph->parameter_count,
                   graph->reference_count,
                   at[1],
                   at[2],
                   at[3],
                   at[4],
                   (Object **)at[5],
                   at[6],
                   at[7]};
    keep_sites(graph, unit);
    measure_activation(graph, unit);
    return unit;
}

void unit_free(Unit *unit) {
    if (unit->code) unit->vm->tier.backend->release(unit);
    heap_try_resize(unit->vm, unit, unit->bytes, 0);
}
