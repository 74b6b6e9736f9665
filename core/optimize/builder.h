/* builder.h: making a Graph from bytecode and its feedback. Read ir.h first.
 *
 * The builder runs through the bytecode once, in order, as the run loop would, but with a node in
 * place of each value: that is its State. Most of the optimisations in passes/ act as each node is
 * made, so a repeated guard or a needless allocation never enters the graph at all.
 *
 * At the head of a loop the builder cannot know what the body will change. It assumes the best,
 * and checks at the loop's end. If it was wrong, it notes what it has learnt in a Lesson and builds
 * the whole graph again.
 *
 * A guard exits to the start of the instruction that is being built, or of an earlier one with no
 * effect in between. So the code for an instruction follows one order: first its guards, then its
 * steps, and last its effects and results. */
#pragma once
#include "optimize/ir.h"
#include "optimize/optimizer.h"
#include "vm/bytecode/decoder.h"
#include "vm/vm.h"

/* Doubles hold every whole number up to this. */
#define LARGEST_EXACT ((int64_t)1 << 53)

/* Parts of memory that cannot overlap, so that a store to one disturbs no load from another. */
enum { FIELD_REGIONS = 6 };
typedef enum {
    REGION_FIXED,   /* Never changes. */
    REGION_GLOBALS, /* Where each Global's value is, and those that the unit has not assigned. */
    REGION_TEXT,    /* Where a string's bytes are. */
    REGION_LIST,    /* A list's length, room and storage. */
    REGION_ITEMS,
    REGION_CELLS,
    REGION_INSTANCE, /* The shape and storage of one, and then its fields, by their offsets. */
    REGION_MAP = REGION_INSTANCE + 1 + FIELD_REGIONS,
    REGION_COUNT = REGION_MAP + 1 + FIELD_REGIONS,
} Region;

/* Sets of regions. */
enum {
    CHANGES_TEXT = 1 << REGION_TEXT,
    CHANGES_LISTS = 1 << REGION_LIST | 1 << REGION_ITEMS,
    CHANGES_MAPS = (1 << REGION_COUNT) - (1 << REGION_MAP),
    CHANGES_ALL = (1 << REGION_COUNT) - 1 - (1 << REGION_FIXED),
};

/* A State has one node, or none, for each of these slots. */
enum {
    MAX_PLACES = 360,          /* First, the registers of all the frames. */
    SCRATCH_SLOT = MAX_PLACES, /* Carries a value through the paths of one instruction. */
    FIRST_GLOBAL_SLOT,         /* What the unit has assigned to each global. */
    FIRST_SUNK_SLOT = FIRST_GLOBAL_SLOT + 47, /* The parts of the objects that have been sunk. */
    SLOT_COUNT = FIRST_SUNK_SLOT + 3 * MAX_SUNK_OBJECTS,
};

typedef struct State {
    uint16_t snapshot; /* One that a guard can exit to, or 0. */
    uint16_t owed;     /* Steps taken, and not yet spent. */
    uint16_t credit;   /* Steps that can be taken before the budget must be looked at. */
    Ref memory[REGION_COUNT];
    Ref slots[SLOT_COUNT];
} State;

/* A path that waits for the place that it jumps to. More can still be added to its block. */
typedef struct Edge {
    struct Edge *next;
    uint16_t block;
    State state;
} Edge;

/* Start one as `Label done = {pc}`. It belongs to the innermost frame, which would go on at `pc`.
 */
typedef struct Label {
    const Word *pc;
    Edge *edges;
} Label;

/* What an earlier build found out about one loop. */
typedef struct Lesson {
    uint32_t key;
    uint32_t changes; /* Regions. */
    uint8_t slots[SLOT_COUNT];
} Lesson;

typedef struct OpenLoop {
    struct OpenLoop *outer;
    const struct OpenFrame *frame;
    Label head; /* Jump here to go round again. */
    Lesson *lesson;
    Feedback *feedback;
    Edge *entry;  /* Its block comes just before the loop, and takes what is hoisted. */
    Edge *inside; /* The state at the head, and its block. */
    uint16_t snapshot;
} OpenLoop;

/* What the builder knows of a frame besides its IrFrame. */
typedef struct OpenFrame {
    struct OpenFrame *caller;
    Prototype *prototype; /* NULL for a task, and in a generic graph. */
    uint32_t number;      /* Among the graph's frames. */
    uint32_t base, top;   /* Slots of the state. */
    uint32_t path;        /* Tells apart the copies of a function that is inlined twice. */
    uint32_t depth;
    float frequency; /* Of an instruction that has run once. */
    Label returned;  /* In the caller. */
    Ref guard;       /* What shows that its closure is of that prototype. */
} OpenFrame;

/* A label in the bytecode that has been jumped to, and not yet reached. */
typedef struct Waiting {
    const OpenFrame *frame; /* NULL if this is free. */
    Label label;
} Waiting;

enum { MAX_LESSONS = 48, MAX_EDGES = 160, NUMBERING_SIZE = 1024, MAX_ARGUMENTS_BUILT = 16 };

typedef struct Builder {
    Graph *graph;
    Vm *vm;
    State *state;
    uint32_t block; /* DEAD_BLOCK where no path leads. */
    OpenFrame *frame;
    OpenLoop *loop;
    const Word *pc;
    Instruction instruction; /* The one at `pc`, until something is inlined. */
    Feedback *feedback;
    uint32_t promoted;  /* How many registers of the unit's own frame are promoted variables. */
    uint32_t sunk_end;  /* The first slot that no sunk object has. */
    uint32_t allowance; /* How many nodes there may be before inlining stops. */
    float frequency;    /* How often this path runs, where the unit's busiest instruction is 1. */
    uint32_t round, lesson_count, global_count, edge_count, waiting_count;
    Catcher way_out; /* For `refuse_as_too_large`. */
    bool has_learnt; /* The graph must be built again. */
    uint32_t edge_limit;
    Edge *edges, *spare_edges;
    Lesson *lessons;
    Global *globals[FIRST_SUNK_SLOT - FIRST_GLOBAL_SLOT];
    Ref numbering[NUMBERING_SIZE];
    State first_state;
    Waiting waiting[MAX_EDGES];
} Builder;

ALWAYS_INLINE IrNode *node_of(const Builder *builder, Ref ref) {
    return &builder->graph->nodes[ref];
}
ALWAYS_INLINE bool is_reachable(const Builder *builder) { return builder->block != DEAD_BLOCK; }
ALWAYS_INLINE bool uses_pass(const Builder *builder, Pass pass) {
    return PASS_IS_ON(builder->vm, pass);
}

/* ---- build/attempts.c ---- */

void builder_begin(Builder *builder, Graph *graph, Edge *edges, uint32_t edge_limit);
/* Empties the graph and has `build` fill it. False if it grew too large. */
bool attempt_build(Builder *builder, void (*build)(Builder *builder));
/* Gives up the whole graph, by a long jump. */
RAISES void refuse_as_too_large(Builder *builder);

/* ---- build/labels.c ---- */

/* The frame's label at `pc` or, given NULL, any of its labels. NULL if there is none. */
Waiting *find_waiting(Builder *builder, const OpenFrame *frame, const Word *pc);
void place_waiting(Builder *builder, Waiting *waiting);
/* A label of the innermost frame, and that of the current instruction's target. */
Label *label_at(Builder *builder, const Word *pc);
Label *target_label(Builder *builder);

/* ---- build/function.c ---- */

/* Builds the innermost frame's function. */
void build_body(Builder *builder);
/* After guesses have failed for no reason that feedback shows, an instruction first makes fewer,
 * and then none. */
enum { SETBACKS_TO_BE_CAUTIOUS = 1, SETBACKS_TO_GIVE_UP = 2 };

/* ---- build/nodes.c ---- */

/* A node, or an earlier one that does as well. `guard` may be 0. */
Ref add_guarded(Builder *builder, IrOp op, Ref first, Ref second, uint64_t bits, Ref guard);
Ref add_node(Builder *builder, IrOp op, Ref first, Ref second);
Ref negate(Builder *builder, Ref condition);
/* With a whole number as its second input. */
Ref add_with(Builder *builder, IrOp op, Ref first, int64_t second);
/* A new node at the end of the block, with no optimisation. */
Ref append_node(Builder *builder, IrOp op, Ref first, Ref second, uint64_t bits);
/* Adds `model`, which may be a copy, by way of the passes. */
Ref add_like(Builder *builder, IrNode *model);
Ref constant_of(Builder *builder, IrType type, uint64_t bits);
Ref whole_constant(Builder *builder, int64_t number);
Ref value_constant(Builder *builder, Value value);
Ref pointer_constant(Builder *builder, const void *address);
/* The same for an object, which the unit then depends on. */
Ref object_constant(Builder *builder, const void *object);
bool is_constant(const Builder *builder, Ref ref);
/* The value of a node if it is a boxed constant, or else PENDING. */
Value constant_value(const Builder *builder, Ref ref);
/* `second` may be 0. The other form guards that the helper has an answer, which UNSET is not. */
Ref ask(Builder *builder, Helper helper, Ref first, Ref second);
Ref ask_surely(Builder *builder, Helper helper, Ref first, Ref second);
/* As `ask`, for an answer that holds until the region next changes. It boxes its inputs. */
Ref consult(Builder *builder, Helper helper, Ref first, Ref second, Region region, Ref guard);
/* Exits unless `condition` holds. Gives a node for others to be guarded by, or 0. */
Ref require(Builder *builder, Ref condition);
void build_exit(Builder *builder, Occasion occasion);

/* ---- build/values.c ---- */

Kinds kinds_known(const Builder *builder, Ref value);
/* What an input of the instruction is expected to be. */
Kinds kinds_expected(const Builder *builder, Ref value, uint32_t input);
/* Whether the value is of one kind of object, or is a number, given KINDS_NUMBER. */
Ref is_of_kind(Builder *builder, Ref value, Kinds kind);
/* Whether the value, which it guards to be of KIND_OTHER, is an object of that type. */
Ref has_type(Builder *builder, Ref value, Type type);
Ref is_exactly(Builder *builder, Ref value, Value wanted);
/* Whether the two have the same bits once boxed. */
Ref is_same_value(Builder *builder, Ref left, Ref right);
/* Each of these guards that it can convert. */
Ref to_pointer(Builder *builder, Ref value, Kinds kind);
Ref to_double(Builder *builder, Ref value);
/* `expected` says how large it may be. */
Ref to_whole(Builder *builder, Ref value, Kinds expected);
/* It must be a script's value. */
Ref to_value(Builder *builder, Ref value);
/* The node that a boxed value was made from, if there is one. */
Ref unwrapped(const Builder *builder, Ref value);
Ref box_pointer(Builder *builder, Ref pointer, Kinds kind);
/* Its truth, as a boolean. */
Ref to_truth(Builder *builder, Ref value, Kinds expected);

/* ---- build/frames.c ---- */

/* Registers are given by number. */
Ref read_register(Builder *builder, int32_t number);
void write_register(Builder *builder, int32_t number, Ref value);
/* The slot of a register of the innermost frame, which is not a promoted variable. */
uint32_t register_slot(const Builder *builder, int32_t number);
Ref read_input(Builder *builder, uint32_t index);
void write_result(Builder *builder, Ref value);
/* Forgets the registers of the innermost frame that nothing reads from `pc` on. */
void forget_dead_registers(const Builder *builder, State *state, const Word *pc);
/* Whether there is room for a frame of `size` registers from the current one's register `base`. */
bool frame_fits(const Builder *builder, uint32_t base, uint32_t size);
/* Pushes a frame there, for a function or else a task. The current one will go on after its
 * instruction, with the result in its register `result`. */
void push_frame(Builder *builder, OpenFrame *frame, Prototype *prototype, uint32_t base,
                int32_t result);
void push_task(Builder *builder, OpenFrame *frame, Stage stage, uint32_t size, int32_t result);
/* Forgets what a frame does not need while it waits for a call at its register `place`. */
void prepare_to_wait(Builder *builder, uint32_t place, int32_t result);
/* A slot of the state as a place in the stack. */
uint16_t place_of_slot(const Builder *builder, uint32_t slot);
/* Ends the innermost frame on this path, with a result or 0, by a jump to `label` in its caller.
 * From the unit's own frame, it returns. */
void leave_frame(Builder *builder, Ref result, Label *label);
/* After the last of those: the caller is the innermost frame again. */
void pop_frame(Builder *builder);
/* The first register after the innermost frame. */
uint32_t frame_end(const Builder *builder);
uint16_t take_snapshot(Builder *builder, Occasion occasion, const Word *pc);
/* One for an exit from here. */
uint16_t current_snapshot(Builder *builder);
void take_steps(Builder *builder, uint32_t count);
/* Before pushing a task that cannot be resumed until it has made its call: sees to it that nothing
 * on the way there needs a new snapshot. `steps` is how many will be taken. */
void prepare_for_task(Builder *builder, uint32_t steps);
void check_budget(Builder *builder, Occasion occasion);
void spend_owed(Builder *builder);

/* ---- build/flow.c ---- */

void start_block(Builder *builder, uint32_t dominator);
void jump_to(Builder *builder, Label *label);
void jump_if(Builder *builder, Ref condition, Label *label);
/* Gives a node for the path that goes on to be guarded by. */
Ref jump_unless(Builder *builder, Ref condition, Label *label);
/* Joins the paths that jump to the label with the current one. */
void place_label(Builder *builder, Label *label);
/* Places the label, and gives what the paths to it have left in the scratch slot. */
Ref take_scratch(Builder *builder, Label *label);
/* `chosen` if the condition holds, and else `otherwise`. */
Ref choose(Builder *builder, Ref condition, Ref chosen, Ref otherwise);
/* The current path as an Edge, and the other way round. */
Edge *copy_path(Builder *builder);
void resume_path(Builder *builder, Edge *edge, const Word *pc);
void release_edges(Builder *builder, Edge *first);
/* A PHI for a slot of the state. */
Ref add_phi(Builder *builder, IrType type, uint32_t slot);
/* The type that can hold both the values of `type`, unless that is IR_NOTHING, and `value`. */
IrType joined_type(const Builder *builder, IrType type, Ref value);
/* Converts what the slot holds on the current path, or nil if it holds nothing. */
Ref convert_slot(Builder *builder, uint32_t slot, IrType type);
/* Ends an edge's block with its MOVEs to the PHIs of the block `target`, and the jump there. */
void close_edge(Builder *builder, Edge *edge, uint32_t target);

/* ---- build/loops.c ---- */

/* Between these goes the body of a loop that starts at `builder->pc`. `entrance` may be NULL. */
void begin_loop(Builder *builder, OpenLoop *loop, const Entrance *entrance);
void end_loop(Builder *builder);

/* ---- Each of these builds some instructions. False if the slow path has to. ---- */

bool build_operator(Builder *builder);                       /* build/operators.c */
Ref build_arithmetic(Builder *builder, Ref left, Ref right); /* build/arithmetic.c. 0 is false. */
Ref compare_numbers(Builder *builder, Operator test, Ref left, Ref right);
/* Whether an input is a number, in any form that can be worked on directly. */
bool is_numeric(const Builder *builder, Ref value, uint32_t input);
bool build_variable(Builder *builder); /* build/variables.c */
bool build_literal(Builder *builder);  /* build/items.c */
bool build_filling(Builder *builder);
bool build_read_index(Builder *builder);
bool build_write_index(Builder *builder);
bool build_sunk_filling(Builder *builder); /* build/spreading.c */
bool build_spread_call(Builder *builder);
bool build_iteration(Builder *builder); /* build/iteration.c */
bool build_member(Builder *builder);    /* build/members.c */
bool build_call(Builder *builder);      /* build/calls.c */
void build_slowly(Builder *builder);    /* build/calls_out.c */

/* ---- build/operators.c and equality.c ---- */

/* The instruction's jump, given whether its test holds. */
void jump_on(Builder *builder, Ref holds);
/* Writes the result of an operator or, if the instruction is a comparison that jumps, acts on it.
 */
void use_result(Builder *builder, Ref result);
/* Whether two values that are not both numbers are equal, or 0 if they may need looking into. */
Ref build_equality(Builder *builder, Ref left, Ref right);
/* The whole instruction, for those that do. False if it is no `==` or `!=`, or has met methods. */
bool build_deep_equality(Builder *builder, Ref left, Ref right);

/* ---- build/variables.c ---- */

Ref read_global(Builder *builder, Global *global);
void write_global(Builder *builder, Global *global, Ref value);
/* The slot of the state that a global has once it is assigned, or 0 if there is none left. */
uint32_t global_slot(Builder *builder, Global *global);
/* As read_global, but falls back on the built-in of that name, and guards that there is one. */
Ref read_defined_global(Builder *builder, Global *global);

/* ---- build/items.c ---- */

/* These take pointers. */
Ref length_of_list(Builder *builder, Ref list);
/* The item at a position that `guard` has found to be within the list. */
Ref load_item(Builder *builder, Ref list, Ref position, Ref guard);
/* The last part of an instruction: appends a boxed item to the list that `boxed_list` points to,
 * and puts `outcome` in register `result`. */
void append_item(Builder *builder, Ref boxed_list, Ref item, Ref outcome, int32_t result);
/* Boxes an item that is about to be stored, guarding that it is a number if it always has been. */
Ref prepare_item(Builder *builder, Ref item, Kinds expected);
Ref length_of_string(Builder *builder, Ref string);
/* A byte or character, at an index that it guards to be a position. It takes script values. */
Ref read_from_string(Builder *builder, Ref receiver, Ref index, bool is_character);
/* These two take a pointer, and a position that `guard` has checked. */
Ref load_byte(Builder *builder, Ref string, Ref position, Ref guard);
Ref load_character(Builder *builder, Ref string, Ref position, Ref guard);

/* ---- build/entries.c ---- */

/* Whether the instruction may use the three that follow. */
bool has_plain_keys(const Builder *builder);
Ref has_entry(Builder *builder, Ref map, Ref key);
/* With no `fallback`, it guards that the key is there. */
Ref read_entry(Builder *builder, Ref map, Ref key, Ref fallback);
/* The whole of the current instruction. */
void write_entry(Builder *builder);

/* ---- Calls ---- */

typedef struct Call {
    Ref callee, receiver; /* The receiver may be 0. */
    uint32_t count;
    uint32_t place;      /* The register of the innermost frame at which the call is laid out. */
    int32_t result;      /* The register that gets its result. */
    Kinds receiver_kind; /* If a guard has shown it. */
    bool is_rare;
    Ref arguments[MAX_ARGUMENTS_BUILT];
} Call;

/* build/calls.c. `guess` is the Prototype or built-in that the callee is likely to be, or NULL. */
void call_value(Builder *builder, Call *call, Object *guess);
/* The prototype of a closure that is a constant or has been sunk, or else NULL. */
Prototype *known_prototype(const Builder *builder, Ref callee);
/* Whether the callee, which it guards to be a closure, is one of `prototype`. */
Ref has_prototype(Builder *builder, Ref callee, const Prototype *prototype);
/* Whether the prototype can be called with that many arguments. */
bool accepts_count(const Prototype *prototype, uint32_t count);
/* A call of the current instruction's arguments. False if there are too many. */
bool gather_call(Builder *builder, Call *call);
/* A call with the instruction's inputs, after the innermost frame. */
Call call_of_inputs(Builder *builder, Value callee, bool has_receiver, int32_t result);
/* The register that nothing reads, except after an assignment that may have run a setter. */
int32_t discard_register(const Builder *builder);
/* build/intrinsics.c: does a built-in's work without calling it. False if it cannot. */
bool call_intrinsic(Builder *builder, Call *call, Object *guess);
bool call_primitive(Builder *builder, const Call *call);
/* build/type_tests.c: what a row's `quickly` gives for the call's arguments. */
Ref build_type_test(Builder *builder, const Call *call, Helper quickly);
/* passes/inlining.c */
bool may_be_inlined(const Prototype *callee);
bool should_inline(const Builder *builder, const Call *call, const Prototype *callee);
/* `guard` is what shows that the callee has that prototype. */
void inline_call(Builder *builder, const Call *call, Prototype *callee, Ref guard);

/* build/calls_out.c. `changes` is the regions that the call may change. */
/* Of a closure that takes just those arguments. `prototype` is 0 for the unit's own. */
void call_code(Builder *builder, const Call *call, Ref prototype);
/* Of `body` with the arguments alone or, given NULL, of the callee. */
void call_engine(Builder *builder, const Call *call, NativeFunction body, uint32_t changes);
/* Runs the method that a class has for the instruction's operator or index. With no target, it has
 * the engine do whatever they mean. */
void call_special_method(Builder *builder, const Target *target, Ref guard);
/* Where the innermost frame goes on after the current instruction. */
const Word *next_pc(const Builder *builder);

/* build/members.c: builds `each` once for every target that the instruction has met, and
 * with NULL for any others. `guard` is what shows that it has that one. */
typedef void (*TargetBuilder)(Builder *builder, const Target *target, Ref guard);
void build_for_targets(Builder *builder, Ref receiver, TargetBuilder each);

/* ---- passes/ ---- */

/* folding.c: a simpler node with the same value, or 0. */
Ref fold_node(Builder *builder, const IrNode *model);
/* ranges.c */
void infer_range(const Builder *builder, IrNode *model);
/* The same number, with a range that `guard` has shown it to have. */
Ref narrowed(Builder *builder, Ref number, int64_t low, int64_t high, Ref guard);
/* Guards that it is within the range, unless it must be. */
Ref require_range(Builder *builder, Ref number, int64_t low, int64_t high);
/* numbering.c: an equal node that is always reached before the current block, or 0. */
Ref find_equal_node(const Builder *builder, const IrNode *model);
void number_node(Builder *builder, Ref ref);
/* The guard or branch by which the condition is known to hold here, or 0. */
Ref find_proof(Builder *builder, Ref condition);
/* hoisting.c: the outermost loop that the node can be moved out of, or NULL. */
OpenLoop *find_hoisting(const Builder *builder, const IrNode *model);
/* Whether the value is the same in every pass of the innermost loop. */
bool is_invariant(const Builder *builder, Ref value);
/* loads.c */
Ref load(Builder *builder, IrOp op, Ref address, uint32_t offset, Region region, Ref guard);
void store(Builder *builder, IrOp op, Ref address, uint32_t offset, Region region, Ref value);
/* After storing `value`, which is boxed, in `object`. */
void report_store(Builder *builder, Ref object, Ref value);
/* Says that `cause` may have changed these regions. */
void forget_memory(Builder *builder, uint32_t regions, Ref cause);

/* sinking.c. A sunk object's slots in the state, from the one in its node's `bits`. */
enum { SUNK_ALLOCATION, SUNK_SUBJECT, SUNK_PARTS };
/* An object with `count` parts, and room for `room`. `subject` is its Shape or Prototype, or NULL.
 * The caller fills in the parts. */
Ref sink_object(Builder *builder, Type type, const void *subject, uint32_t room);
Ref sink_pair(Builder *builder, Type type, Ref first, Ref second);
/* The slots of the object if it has yet to be allocated, and otherwise NULL. */
Ref *sunk_slots(const Builder *builder, Ref object);
Type sunk_type(const Builder *builder, Ref object);
uint32_t sunk_room(const Builder *builder, Ref object);
uint32_t sunk_part_count(const Builder *builder, const State *state, Ref object);
/* The object itself if it has been allocated by now, and else the node that is given. */
Ref resolve_sunk(const Builder *builder, const State *state, Ref value);
Ref allocate_sunk(Builder *builder, Ref object);
void allocate_all_sunk(Builder *builder);
/* Lists the slots that matter in a state: all before the sunk objects', and those of the objects
 * that they lead to. Gives their number. */
uint32_t list_reachable_slots(const Builder *builder, const State *state, uint16_t *slots);
