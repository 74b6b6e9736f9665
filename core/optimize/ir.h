/* ir.h: the optimiser's intermediate representation, which knows nothing of its target.
 *
 * A Graph is a list of basic blocks, and a block is a list of nodes. It is in SSA form: each node
 * is one operation and also names the one value that it gives. Where paths join, a PHI stands for a
 * value that differs between them, and each path ends by giving it one with a MOVE. The blocks are
 * in an order in which every jump goes forward, except to the head of a loop, and a loop's blocks
 * are side by side. So a back end can write them as structured code.
 *
 * The operations are those of a machine: `xs[i]` becomes a test of a tag, loads, a comparison and
 * two GUARDs. A guard that fails *exits*: its Snapshot says what every frame and register of the
 * run loop would hold, and the run loop goes on from there. Calls have snapshots too.
 *
 * That takes feedback. Without any, a function gets a *generic* graph, whose operations are those
 * of a script and leave it to whoever runs them to look at the operands: see build/generic.c. */
#pragma once
#include "vm/bytecode/feedback.h"
#include "vm/object/buffer.h"

/* A node's number. 0 is none. */
typedef uint16_t Ref;

typedef enum {
    IR_NOTHING,
    IR_VALUE,   /* Boxed. */
    IR_DOUBLE,  /* A number. */
    IR_WHOLE,   /* A 64-bit integer. As a script's value, the number that it equals. */
    IR_BOOLEAN, /* As a script's value, true or false. */
    IR_POINTER,
} IrType;

enum {
    PURE = 1,   /* Equal nodes give equal results, so one will do, and an unused one can go. */
    FOLDS = 2,  /* Pure, and ir_compute can work it out. */
    READS = 4,  /* Pure only until memory next changes. */
    WRITES = 8, /* Changes memory. */
    EXITS = 16, /* Has a snapshot. */
    UNUSED_GOES = 32, /* Not pure, but needless if nothing uses it. */
    MAY_FAIL = 64,    /* Needed even if nothing uses it. */
    ARITHMETIC = PURE | FOLDS,
    GENERIC = PURE | MAY_FAIL,
};

/* Each row: name, type of the result and of each input (v d w b p as in IrType, * for any), traits.
 * `bits` is the node's own 64-bit operand. */
// clang-format off
#define IR_OPS(X) \
    X(NONE,            "-",   0) \
    X(CONSTANT,        "*",   PURE)          /* `bits`. */ \
    X(PARAMETER,       "v",   UNUSED_GOES)   /* Slot `bits` of the activation. */ \
    X(PHI,             "*",   UNUSED_GOES) \
    X(SUNK,            "v",   UNUSED_GOES)   /* An object that is not allocated: see sinking.c. */ \
    X(BOX_DOUBLE,      "vd",  ARITHMETIC) \
    X(BOX_BOOLEAN,     "vb",  ARITHMETIC) \
    X(BOX_POINTER,     "vp",  ARITHMETIC)    /* `bits` is the tag, in place. */ \
    X(UNBOX_DOUBLE,    "dv",  ARITHMETIC) \
    X(UNBOX_POINTER,   "pv",  ARITHMETIC) \
    X(WHOLE_TO_DOUBLE, "dw",  ARITHMETIC) \
    X(DOUBLE_TO_WHOLE, "wd",  ARITHMETIC)    /* Cut toward zero and clamped. NaN gives 0. */ \
    X(AS_WHOLE,        "w*",  ARITHMETIC)    /* These two keep the bits, and take no code. */ \
    X(AS_VALUE,        "vw",  ARITHMETIC) \
    X(ADD,             "www", ARITHMETIC)    /* Those on whole numbers wrap round. */ \
    X(SUBTRACT,        "www", ARITHMETIC) \
    X(MULTIPLY,        "www", ARITHMETIC) \
    X(REMAINDER,       "www", ARITHMETIC)    /* Of an unsigned number by a positive one. */ \
    X(AND,             "www", ARITHMETIC) \
    X(OR,              "www", ARITHMETIC) \
    X(XOR,             "www", ARITHMETIC) \
    X(SHIFT_LEFT,      "www", ARITHMETIC) \
    X(SHIFT_RIGHT,     "www", ARITHMETIC) \
    X(SHIFT_SIGNED,    "www", ARITHMETIC) \
    X(EQUAL,           "bww", ARITHMETIC) \
    X(LESS,            "bww", ARITHMETIC) \
    X(BELOW,           "bww", ARITHMETIC)    /* Unsigned. */ \
    X(DOUBLE_ADD,      "ddd", ARITHMETIC) \
    X(DOUBLE_SUBTRACT, "ddd", ARITHMETIC) \
    X(DOUBLE_MULTIPLY, "ddd", ARITHMETIC) \
    X(DOUBLE_DIVIDE,   "ddd", ARITHMETIC) \
    X(DOUBLE_NEGATE,   "dd",  ARITHMETIC) \
    X(DOUBLE_ABS,      "dd",  ARITHMETIC) \
    X(DOUBLE_SQRT,     "dd",  ARITHMETIC) \
    X(DOUBLE_FLOOR,    "dd",  ARITHMETIC) \
    X(DOUBLE_EQUAL,    "bdd", ARITHMETIC) \
    X(DOUBLE_LESS,     "bdd", ARITHMETIC) \
    X(DOUBLE_AT_MOST,  "bdd", ARITHMETIC) \
    X(DOUBLE_APPLY,    "dd",  ARITHMETIC)    /* The C function at `bits`. */ \
    X(NOT,             "bb",  ARITHMETIC) \
    X(BOTH,            "bbb", ARITHMETIC) \
    X(SAME,            "bpp", ARITHMETIC) \
    X(OFFSET,          "ppw", ARITHMETIC)    /* Adds the second, shifted left by `bits`. */ \
    X(LOAD_VALUE,      "vp",  PURE | READS)  /* From `bits` bytes past the pointer. */ \
    X(LOAD_POINTER,    "pp",  PURE | READS) \
    X(LOAD_32,         "wp",  PURE | READS) \
    X(LOAD_8,          "wp",  PURE | READS) \
    X(ASK,             "vvv", UNUSED_GOES | READS) /* The Helper at `bits`. */ \
    X(CONSULT,         "vvv", PURE | READS)  /* One that depends on nothing but `memory`. */ \
    X(STORE_VALUE,     "-pv", WRITES) \
    X(STORE_POINTER,   "-pp", WRITES) \
    X(STORE_32,        "-pw", WRITES) \
    X(REPORT,          "-pv", WRITES)        /* Of a store, if the object has a flag in `bits`. */ \
    X(REPORT_ITEM,     "-pp", WRITES)        /* The same, given the address of the value. */ \
    X(ALLOCATE,        "p",   WRITES | EXITS) /* A cell of size class `bits`. */ \
    X(GUARD,           "-b",  PURE | EXITS) \
    X(KNOWN,           "-b",  PURE)          /* It holds here, because of a branch. */ \
    X(SPEND,           "-",   WRITES)        /* Takes `bits` steps from the budget. */ \
    X(REFILL,          "-",   WRITES | EXITS) /* Sees that the budget has `bits` steps. */ \
    X(ARGUMENT,        "-v",  WRITES)        /* Outgoing slot `bits`, for the next call. */ \
    X(CALL_CODE,       "v*",  WRITES | EXITS) /* Of a Code or, given none, of this unit. */ \
    X(CALL_OUT,        "v",   WRITES | EXITS) /* Into the engine, as its snapshot says. */ \
    X(OUTPUT,          "v",   UNUSED_GOES | READS) /* Outgoing slot `bits`, after that. */ \
    X(LABEL,           "-",   0)             /* Starts a block, and stands for its memory. */ \
    X(MOVE,            "-**", 0)             /* The first is a PHI. A run of these is one step. */ \
    X(IF,              "-b",  0)             /* Goes to the next block, or else the one after. */ \
    X(JUMP,            "-",   0)             /* To block `bits`. */ \
    X(RETURN,          "-v",  0)             /* Having taken `bits` steps. */ \
    X(EXIT,            "-",   EXITS) \
    /* The rest are only in generic graphs. */ \
    X(GLOBAL,          "v",   GENERIC)       /* The Global at `bits`, or else its built-in. */ \
    X(PEEK_GLOBAL,     "v",   PURE)          /* Its own value, set or not. */ \
    X(CAPTURE,         "v",   PURE)          /* Number `bits`. */ \
    X(CELL,            "vv",  PURE)          /* What it holds. */ \
    X(OPERATE,         "vvv", GENERIC)       /* `bits` is an Operator up to SHIFT_RIGHT. */ \
    X(COMPARE,         "bvv", GENERIC)       /* `bits` is LESS, LESS_EQUAL or EQUAL. */ \
    X(TRUTH,           "bv",  GENERIC)       /* If `bits`, it fails unless given a boolean. */ \
    X(ITEM,            "vvv", GENERIC)       /* first[second] */ \
    X(FIELD,           "vv",  GENERIC)       /* first.bits */ \
    X(METHOD,          "vv",  GENERIC)       /* first.bits() */ \
    X(CALLEE,          "vv",  GENERIC)       /* What first.bits(...) calls, with no receiver. */ \
    X(APPLY,           "vvv", 0)             /* first(...), where the second is LISTED or nil. */ \
    X(LISTED,          "vvv", PURE)          /* An argument, and those after it. */ \
    X(RETURN_BOOLEAN,  "-b",  0)             /* As RETURN, with no boxing. */
// clang-format on

#define AS_IR_OP(name, types, traits) IR_##name,
typedef enum { IR_OPS(AS_IR_OP) IR_OP_COUNT } IrOp;

typedef struct IrOpInfo {
    char types[4];
    uint8_t traits;
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];

/* A function that optimised code calls with no snapshot. It never raises, collects or takes steps.
 */
typedef Value (*Helper)(Vm *vm, Value first, Value second);

typedef struct IrNode {
    uint64_t bits;
    int64_t low, high; /* The range of a whole number. */
    uint8_t op, type;
    Ref inputs[2];
    Ref memory; /* Of a load or store: the last node that may have changed what it touches. */
    Ref guard;  /* The guard that makes it safe. It never moves above these two. */
    Ref next;   /* In its block. */
    Ref twin;   /* The next with the same hash. */
    uint16_t block, snapshot;
    uint16_t blame; /* Of a guard: which of the graph's `blames` hears that it failed. */
    /* What a boxed value may be. Of a whole number, KIND_SMALL if it has always been that. */
    Kinds kinds;

    /* For back ends: see slots.c. */
    uint16_t uses, slot, start, end;
    bool is_live, is_inline, is_saved;
} IrNode;

typedef struct IrBlock {
    Ref first, last;
    uint16_t dominator; /* The nearest block that every path here passes through. */
    uint16_t loop;      /* The head of the innermost loop around it, itself apart, or 0. */
    uint16_t loop_end;  /* If it is the head of a loop, the loop's last block. */
    bool is_jumped_to;  /* From an earlier block, other than by falling into it. */
} IrBlock;

/* A frame that the run loop would have. Places count values from the unit's own callee. */
typedef struct IrFrame {
    Prototype *prototype; /* NULL for a task. */
    Stage stage;
    const Word *caller_pc; /* Where the frame below goes on, */
    int32_t caller_result; /* and which of its registers gets the result, in bytes. */
    uint16_t caller;       /* That frame. The unit's own is number 0. */
    uint16_t base, size;
    bool catches; /* A task that errors stop at. */
} IrFrame;

/* What a snapshot is for. */
typedef enum {
    AT_EXIT,
    AT_LOOP_END, /* An exit that is no failure. */
    AT_REFILL,
    AT_REENTRY,   /* A refill that then leaves: see tiering.c. */
    AT_CODE,      /* A call of a closure, whose step has been taken. */
    AT_CALL,      /* Of the callee in the outgoing slots. */
    AT_BODY,      /* The NativeFunction `subject`, with the outgoing slots as its Args. */
    AT_SLOW_PATH, /* The instruction `subject`, with its inputs in the outgoing slots. */
} Occasion;

/* Says that a place holds a node's value. The objects that have been sunk come first: each is an
 * entry at PLACE_OBJECT for its Shape or Prototype, and then one at PLACE_PART for each value. */
typedef struct IrEntry {
    uint16_t place;
    Ref value;
} IrEntry;

enum { PLACE_PART = UINT16_MAX, PLACE_OBJECT = PLACE_PART - 1 };

typedef struct Snapshot {
    const Word *pc; /* Of the innermost frame. At a call, the instruction after it. */
    const void *subject;
    int32_t result; /* Where a call's result goes, in bytes from that frame's base. */
    uint16_t frame;
    uint16_t callee_place;
    uint16_t site; /* Its number in the unit. */
    uint16_t first_entry, entry_count;
    uint16_t owed; /* Steps that have been taken but are not yet spent. */
    /* For a slow path, more entries follow: the register of each outgoing slot, and then those
     * that are copied back to them. */
    uint8_t occasion, outgoing_count, output_count;
    bool is_rare; /* Of a call. */
    bool is_used;
} Snapshot;

/* These bound the time and memory that optimising takes. */
enum {
    MAX_NODES = 6000,
    MAX_BLOCKS = 1500,
    MAX_SNAPSHOTS = 1200,
    MAX_ENTRIES = 40000,
    MAX_FRAMES = 200,
    MAX_BLAMES = 2000,
    MAX_REFERENCES = 600,
    MAX_PARAMETERS = 250,
    MAX_SUNK_OBJECTS = 200,
    MAX_OUTGOING = 66,
};

/* Block 0 takes whatever is built where no path leads, and no path leads to it. */
enum { DEAD_BLOCK, FIRST_BLOCK };

/* The instruction that a guard was built for, and its feedback's version at the time. */
typedef struct Blame {
    Feedback *feedback;
    uint8_t version;
    bool is_hoisted;
} Blame;

/* A Global, or the cell that a closure has captured. */
typedef struct OuterVariable {
    IrOp op; /* GLOBAL or CAPTURE, with its `bits`. NONE if there is no such variable. */
    uint64_t bits;
} OuterVariable;

/* The most that a generic graph takes, or passes in a call. */
enum { GENERIC_ARGUMENTS = 3 };

/* Whoever has a graph built supplies its arrays. */
typedef struct Graph {
    Vm *vm;
    IrNode *nodes;
    IrBlock *blocks;
    uint32_t node_limit, block_limit;
    uint32_t node_count, block_count;
    const Prototype *prototype;
    /* A generic graph may assign to one. It then takes the variable's value as an extra first
     * parameter, and returns the new one. */
    OuterVariable variable;

    Entrance *entrance; /* NULL in a generic graph, which has none of the rest either. */
    Snapshot *snapshots;
    IrEntry *entries;
    IrFrame *frames;
    Blame *blames;
    Object **references;  /* The code is wrong once one of these dies or changes. */
    uint16_t *parameters; /* The place that each comes from. */
    uint8_t *slot_types;
    uint32_t snapshot_count, entry_count, frame_count, blame_count;
    uint32_t reference_count, parameter_count, outgoing_count;
    uint32_t slot_count; /* Of the activation, parameters included. */
} Graph;

#define FOR_EACH_BLOCK(index, graph) \
    for (uint32_t index = FIRST_BLOCK; (index) < (graph)->block_count; (index)++)
#define FOR_EACH_NODE(ref, graph, block) \
    for (Ref ref = (graph)->blocks[block].first; ref; (ref) = (graph)->nodes[ref].next)

ALWAYS_INLINE bool ir_has(const IrNode *node, uint32_t traits) {
    return ir_op_info[node->op].traits & traits;
}

IrType ir_type_of_letter(char letter);

/* Looks through the nodes that only rename a value. */
Ref ir_source(const Graph *graph, Ref ref);

bool ir_dominates(const Graph *graph, uint32_t earlier, uint32_t later);

/* The result of an operation that FOLDS. Every type is passed as its bits. */
uint64_t ir_compute(IrOp op, uint64_t first, uint64_t second, uint64_t bits);

/* Takes out the nodes that nothing needs. A testing build then prints and verifies the graph. */
void ir_finish(Graph *graph);
/* Decides where each value lives. */
void ir_assign_slots(Graph *graph);
/* The value of a snapshot's entry if it has to be put in its slot of the activation, or NULL. */
const IrNode *ir_value_to_store(const Graph *graph, const Snapshot *snapshot, uint32_t index);

/* For testing builds. The first gives what is wrong with the graph, or NULL. */
const char *ir_verify(const Graph *graph);
void ir_print(const Graph *graph);
