/* translation.h: turning one function's bytecode into wasm. Read vm/run/tier.h first.
 *
 * Each instruction becomes its common case, behind *guards*. A guard that fails leaves translated
 * code. But if the instruction is known to need its slow path, the guard has C code do that
 * one instruction, and translated code goes on. An instruction must change nothing before its last
 * guard.
 *
 * Every write to a register goes to memory, and also to a pair of wasm locals, as bits and as a
 * double. Reads use the locals while they are known to be current, which is until the next call.
 * The wasm compiler drops whichever of the pair is not read, and keeps the other in a machine
 * register. */
#pragma once
#include "assembler.h"
#include "vm/bytecode/handlers.h"
#include "vm/run/tier.h"

/* The parameters of a TranslatedCode, and then scratch locals. */
enum { BASE, DEPTH, ENTRY, OBJECT, INDEX, FRAME, BITS, NUMBER, FIRST_CACHED_LOCAL };

/* An import has the wasm type of a TranslatedCode or of a NativeFunction. */
enum { HELPER_TYPE, BODY_TYPE };

/* A module's own functions are numbered after all the imports that it might have. Built-ins may
 * not take up the room that the helpers need. */
enum { MAX_IMPORTS = 40, MAX_IMPORTS_WITH_BODIES = 24 };

enum { MAX_CACHED_REGISTERS = 64, MAX_FUNCTIONS = 24 };

/* One bit for each register that has locals. */
typedef uint64_t RegisterSet;

typedef struct Knowledge {
    RegisterSet cached, numbers;
} Knowledge;

/* What is known about one word of the bytecode. */
typedef struct Site {
    Knowledge known;    /* On every forward jump to it so far. */
    RegisterSet wanted; /* If a loop starts here: what it reads before writing. */
    uint32_t loop_end;  /* 0 unless a loop starts here. */
    uint32_t loop;      /* One more than the start of the innermost loop around it, or 0. */
    bool is_label;
    bool has_calls; /* Of a loop. */
} Site;

/* A module has a hot function and its own copies of those that it calls, so calls are direct. */
typedef struct Unit {
    Assembler code;
    Prototype *functions[MAX_FUNCTIONS];
    uint32_t function_count, word_count, import_count;
    const void *imports[MAX_IMPORTS];
    uint8_t import_types[MAX_IMPORTS];
} Unit;

typedef struct Translation {
    Assembler out; /* First, for CODE. */
    Unit *unit;
    Prototype *prototype;
    uint32_t start, end;
    Site *sites;      /* From `start` to `end`, both included. */
    uint32_t *blocks; /* The labels of the open wasm blocks, innermost last. */
    uint32_t block_count;
    uint8_t *cache_slots; /* For each register: one more than its bit in a RegisterSet, or 0. */
    uint32_t cached_count;
    Knowledge known;
    Word *pc;
    bool goes_on; /* After a guard of this instruction fails. */
} Translation;

/* The label of a block is the offset that it ends at, or one of these. */
enum { LOOP_LABEL = 1 << 28, LEAVE_LABEL = 2 << 28, SLOW_LABEL, DONE_LABEL, INNER_LABEL };

/* flow.c */
void translate_function(Unit *unit, Prototype *prototype, uint32_t start, uint32_t end);
void open_block(Translation *translation, uint32_t opcode, uint32_t label);
void close_block(Translation *translation);
void branch(Translation *translation, uint32_t opcode, uint32_t label);
/* With BR or BR_IF, to the current instruction's target. */
void jump(Translation *translation, uint32_t opcode);
/* A guard, which fails if the value on the wasm stack is not 0. */
void fail_if(Translation *translation);
/* For an instruction whose cache is empty. If it has yet to run, it leaves, so that it is
 * translated again once it has. */
bool translate_unknown(Translation *translation);
/* After a call, which may have changed registers. */
void forget_registers(Translation *translation);
Site *current_loop(const Translation *translation);

/* registers.c. Registers are given as in instructions, in bytes. */
void read_value(Translation *translation, uint32_t operand);
void read_number(Translation *translation, uint32_t operand);
void write_value(Translation *translation, uint32_t operand);
void write_number(Translation *translation, uint32_t operand);
void copy_register(Translation *translation, uint32_t to, uint32_t from);
void load_registers(Translation *translation, RegisterSet wanted);
bool is_known_number(Translation *translation, uint32_t operand);
void require_number(Translation *translation, uint32_t operand);
/* Each leaves the object's address in OBJECT. */
void require_tag(Translation *translation, uint32_t operand, uint32_t tag);
void require_fields(Translation *translation, uint32_t operand);
/* Pushes whether the register has another tag. */
void lacks_tag(Translation *translation, uint32_t operand, uint32_t tag);
/* Fails if storing the register in OBJECT would have to be reported to the collector. */
void require_unwatched(Translation *translation, uint32_t operand);
/* Boxes the address in OBJECT. */
void write_object(Translation *translation, uint32_t operand, uint32_t tag);
void load_fixed(Translation *translation, uint32_t opcode, const void *address);

/* Each of these writes the fast form of the current instruction. False if it has none there. */
bool translate_arithmetic(Translation *translation); /* arithmetic.c */
bool translate_jump(Translation *translation);       /* jumps.c */
bool translate_data(Translation *translation);       /* data.c */
bool translate_member(Translation *translation);     /* members.c */
bool translate_call(Translation *translation);       /* calls.c */

/* whole_products.c */
/* The instruction after the remainder of the product at `pc`, or NULL if it has none. */
const Word *whole_product_end(const Translation *translation, const Word *pc);
void translate_whole_product(Translation *translation);

/* shortcuts.c */
Value look_up_item(Vm *vm, const Word *pc, Value *base);
Value compare_boxed(const Vm *vm, const Word *pc, Value *base);
/* With no state, a row's `unary` on the number at `base`. Otherwise the instruction's power. */
Value compute_in_c(const Vm *vm, const void *subject, Value *base);

/* helpers.c */
void call_import(Translation *translation, const void *function, uint32_t type);
/* Calls it with the state, the instruction and a local. */
void call_helper(Translation *translation, const void *helper, uint32_t last_local);

/* Has C code do the whole instruction, and goes wherever that went. */
void translate_slowly(Translation *translation, bool is_expected);
/* Ask before moving a call's operands into place: the run loop would need them where they were. */
bool can_import_body(const Translation *translation);
/* Calls a built-in's body, with the receiver and arguments in place. */
void call_body(Translation *translation, const Method *method);
/* The guards before that. False if the call is not one to make directly. */
bool require_arguments(Translation *translation, Value callee, uint32_t argument);

/* jumps.c */
/* Pushes the outcome of comparing two registers with an operator from LESS to SAME. */
void push_comparison(Translation *translation, uint32_t operation, uint32_t left, uint32_t right);
void push_truth(Translation *translation, uint32_t operand);
/* Fails once the budget is spent; and takes a step from it. */
void require_budget(Translation *translation);
void take_step(Translation *translation);

/* allocation.c */
bool translate_allocation(Translation *translation);
/* Takes a cell from the heap, with its header written, into OBJECT. It is a guard too. */
void allocate(Translation *translation, Type type, uint32_t size, uint32_t flags, uint32_t length);
void allocate_record(Translation *translation, Type type, Shape *shape, uint32_t capacity);
/* Copies `count` registers to the object in OBJECT, from `offset` on. */
void fill(Translation *translation, uint32_t offset, uint32_t first, uint32_t count);
void push_capture(Translation *translation, uint32_t opcode, uint32_t index);
/* Keeps alive an object that the code is about to depend on, and gives its address. */
uint32_t depend_on(Translation *translation, void *object);

/* data.c */
/* Stores the register in the list in OBJECT, at the position in INDEX. It is a guard too. */
void store_item(Translation *translation, uint32_t operand);

/* calls.c */
/* Whether the function takes the arguments, as prototype_takes, and the module has room for it. */
bool can_call(Translation *translation, Prototype *callee, uint32_t kind);
/* The guards of a call, and then, once the callee and arguments are in place, the call. */
void require_room(Translation *translation, const Prototype *callee);
void call_directly(Translation *translation, Prototype *callee, uint32_t result);
/* As await_in. */
void await_result(Translation *translation, uint32_t result);
/* Calls the value in BITS with no receiver, guessing that it is like `guess`. */
bool call_like(Translation *translation, Value guess, uint32_t argument);
bool is_math_call(Value callee, uint32_t count);
void apply_intrinsic(Translation *translation, Value native, uint32_t argument);
