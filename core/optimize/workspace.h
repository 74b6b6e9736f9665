/* workspace.h: having a graph built, and the room that takes. */
#pragma once
#include "optimize/builder.h"

typedef struct Workspace {
    Graph graph;
    Builder builder;
    uint16_t parameters[MAX_PARAMETERS];
    uint8_t slot_types[MAX_NODES];
    Object *references[MAX_REFERENCES];
    Blame blames[MAX_BLAMES];
    IrFrame frames[MAX_FRAMES];
    IrBlock blocks[MAX_BLOCKS];
    Snapshot snapshots[MAX_SNAPSHOTS];
    IrEntry entries[MAX_ENTRIES];
    IrNode nodes[MAX_NODES];
    Lesson lessons[MAX_LESSONS];
    Edge edges[MAX_EDGES];
} Workspace;

/* build/function.c: fills in the graph of a unit. Gives 0, or why it could not. */
Refusal build_graph(Workspace *space, Vm *vm, Entrance *entrance);

enum { GENERIC_NODES = 400, GENERIC_BLOCKS = 120, GENERIC_EDGES = 24 };

typedef struct GenericWorkspace {
    Graph graph;
    Builder builder;
    IrBlock blocks[GENERIC_BLOCKS];
    IrNode nodes[GENERIC_NODES];
    Edge edges[GENERIC_EDGES];
} GenericWorkspace;

/* build/generic.c: fills in a generic graph. False if the function cannot have one. */
bool build_generic_graph(GenericWorkspace *space, Vm *vm, const Prototype *prototype);
