/* tree.h: the syntax tree that both parsers build and the one compiler reads.
 *
 * The tree is small because a parser lowers what is particular to its language. Classes, imports,
 * unpacking and the like become *primitives*, which are calls of C functions that the language
 * supplies, and hidden variables. A switch becomes a chain of NODE_IF on OPERATOR_SAME.
 *
 * Every node is an expression, and one that has no value gives nil. A node has one parent: to use
 * a value twice, put it in a hidden variable. Chains may be any length if they grow through
 * `first` (operators, calls, members, indexes) or through the `third` of NODE_IF. All other
 * nesting must pass through tree_descend.
 *
 * The front end also decides what each name means, while it parses or afterwards, by setting the
 * `variable` of each NODE_NAME before it calls compile_tree. All memory is the heap's. */
#pragma once
#include "compiler/arena.h"

typedef struct Node Node;
typedef struct Function Function;
typedef struct Survey Survey;

/* A *sequence* is nodes linked by `next`, and is given by the first, or NULL. This builds one. */
typedef struct NodeList {
    Node *first, *last;
    uint32_t count;
} NodeList;

typedef struct Variable {
    String *name;       /* NULL for a hidden one. */
    Function *function; /* NULL for a top-level variable or a global. */
    /* Of one of those. If NULL, the compiler finds or makes it in the source's module. */
    Global *global;
    struct Variable *next; /* In its scope. */
    /* It exists, unset, from the start of its scope, and is given values by NODE_ASSIGN alone.
     * Otherwise it exists from its NODE_DECLARE, which must come before any use. */
    bool starts_unset;
    bool is_builtin;  /* The front end found its `global` among `vm->globals`. */
    bool is_constant; /* Passed on to a top-level variable's Global. */
    /* Of a loop's counter: the `i` in its `i += 1`, if that update makes no closure. */
    const Node *advanced;

    /* The compiler's. */
    bool is_captured, is_declared, is_assigned, is_promoted;
    bool changes_for_closures;
    bool is_read_late; /* Some call reads it after its arguments, trusting that it stays put. */
    uint32_t slot;
} Variable;

/* The local variables of one pair of braces. */
typedef struct Scope {
    Variable *variables;
} Scope;

typedef struct Parameter {
    Variable *variable;  /* From tree_variable with no scope. */
    Node *default_value; /* Or NULL. */
    struct Parameter *next;
} Parameter;

struct Function {
    Function *enclosing;
    String *name; /* As traces show it, or NULL. */
    Span span;
    Variable *receiver; /* Set for a method, from tree_variable with no scope. */
    Parameter *parameters, *last_parameter;
    bool has_rest; /* The last parameter collects the remaining arguments. */
    Node *body;    /* Reaching its end returns nil. */
    bool has_loop;
    bool drops_extra_arguments; /* As its Prototype will. The functions within it inherit this. */
    Function *earlier;          /* In the tree's `finished`. */
    Prototype *prototype;       /* If it was compiled early. Then its parts are gone. */
};

typedef enum {
    NODE_CONSTANT,
    NODE_NAME, /* `variable`; `first` is the NODE_NAME to try next if that is unset. */
    NODE_FUNCTION,
    NODE_LIST,
    NODE_MAP,
    NODE_ENTRY,
    NODE_SPREAD,
    NODE_TEMPLATE,
    NODE_CHECK_LENGTH,
    NODE_UNARY,
    NODE_BINARY,
    NODE_LOGICAL,
    NODE_INDEX,
    NODE_MEMBER,
    NODE_CALL,
    NODE_CALL_METHOD,
    NODE_INVOKE,
    NODE_NEW,
    NODE_PRIMITIVE,
    NODE_DECLARE,
    NODE_ASSIGN,
    NODE_UPDATE,
    NODE_COMPOUND,
    NODE_IF,
    NODE_LOOP,
    NODE_FOR_IN,
    NODE_RANGE,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
    NODE_MARK,     /* Comes before a statement, in a run that is being recorded. */
    NODE_REGISTER, /* The compiler's: a value that it has already computed. */
} NodeKind;

enum {
    /* On a NODE_NAME: its variable, or the last in its chain, may be unset. Reading an unset
     * top-level variable falls back on the global of that name, and otherwise FAULT_UNDEFINED is
     * raised, or FAULT_NO_RECEIVER for a receiver. */
    NODE_MAY_BE_UNSET = 1,
    NODE_IS_FIELD = 2,     /* On a NODE_ENTRY. */
    NODE_IS_NEGATED = 2,   /* On the `in` within a `not in`. */
    NODE_IS_INCLUSIVE = 4, /* On a NODE_RANGE. */
    NODE_TESTS_LAST = 8,   /* On a NODE_LOOP: the body runs once before the first test. */
    /* Where the languages differ. Each belongs to one kind of node, so they can share bits. */
    NODE_IS_LENIENT = 2,   /* On a NODE_INDEX that is read: see LENIENT in opcodes.h. */
    NODE_VALUE_FIRST = 2,  /* On a NODE_ASSIGN: the value is evaluated before the target's parts. */
    NODE_IS_STRICT = 2,    /* On a NODE_LOGICAL: both operands must be booleans. */
    NODE_CUTS_ENDS = 2,    /* On a NODE_RANGE: its ends are cut to whole numbers. */
    NODE_TAKES_ITEMS = 2,  /* On a NODE_FOR_IN: see TAKES_ITEMS in opcodes.h. */
    NODE_KEEPS_LENGTH = 4, /* On a NODE_FOR_IN: it stops at the length that its list began with. */
    /* The constructors set these. */
    NODE_IS_TARGET = 16,    /* A NODE_NAME that is assigned. */
    NODE_CALLS = 32,        /* It or something within it is a call. */
    NODE_ASSIGNS = 64,      /* It or something within it assigns to a name. */
    NODE_IS_DECLARED = 128, /* A NODE_NAME that a NODE_DECLARE gives its value. */
};

/* Packed so that a million short statements compile within 256 MiB in wasm. */
struct Node {
    uint8_t kind, operation, flags;
    uint8_t chain; /* How many nodes hang from it by `first`, up to 255. */
    union {
        uint32_t count; /* Of a list, a map or a length check; or a register's number. */
        String *name;
        Variable *variable;
        Function *function;
        Scope *scope;
        Node *counter;
        const Method *primitive;
    };
    Span span;   /* The token that an error points at. */
    Span extent; /* All of its text. */
    Node *next;  /* In a sequence. */
    Node *first;
    union {
        struct {
            Node *second, *third;
        };
        Value constant;
        struct { /* Of a NODE_NAME. */
            Function *user;
            union {
                Node *next_use;
                const Node *definition; /* After a survey: what gave it its value, or NULL. */
            };
        };
    };
};

typedef struct Tree {
    Vm *vm;
    Source *source;
    Survey *survey;     /* NULL if the tree is to be compiled: see survey.h. */
    Function *function; /* The one being parsed. At first, the top level. */
    uint32_t consumed;  /* The parser keeps this at the end of the last token that it took. */
    uint32_t depth;
    Node *uses; /* Every NODE_NAME, newest first, so that nothing has to walk the tree for them. */
    Arena lasting;
    /* The compiler's: arrays that it builds a function in, before it copies them. */
    void *spare_code, *spare_locations;

    bool is_early;       /* The rest are for this: see early.h. */
    Arena passing;       /* For what is inside functions. */
    Function *finished;  /* The outermost ones of the current statement. */
    Node *analyzed_uses; /* Those of the top level that earlier statements had, newest first. */
} Tree;

/* Also refuses a source that is UTF-16. */
void tree_begin(Tree *tree, Vm *vm, Source *source);
/* Zeroed memory that lasts until the current function has been compiled. */
void *tree_allocate(Tree *tree, size_t size);
/* The same, until compile_tree returns. */
static inline void *tree_allocate_lasting(Tree *tree, size_t size) {
    return arena_allocate(tree->vm, &tree->lasting, size);
}
void tree_free(Tree *tree);

/* Raises ERROR_SYNTAX at `span`. `hint` may be NULL. An error at the end of the text is marked as
 * needing more input; for an unclosed token that began earlier, use tree_error_unfinished. */
#define tree_error(tree, span, ...) tree_error_between(tree, (span).start, (span).end, __VA_ARGS__)
/* It takes no Span, because in wasm a variadic function gets a structure through memory, and so
 * would every function of the parsers that passes one on to it. */
PRINTF_LIKE(5, 6)
RAISES void tree_error_between(Tree *tree, uint32_t start, uint32_t end, String *hint,
                               const char *format, ...);
RAISES void tree_error_unfinished(Tree *tree, Span span, const char *message);

/* Call around each recursion of the parser. Past MAX_TREE_DEPTH is a syntax error. */
enum { MAX_TREE_DEPTH = 1600 };
void tree_descend(Tree *tree, Span span);
/* The same with another bound. Either also stops where the host is running out of stack. */
void tree_descend_within(Tree *tree, Span span, uint32_t most);
RAISES void tree_error_too_deep(Tree *tree, Span span);
static inline void tree_ascend(Tree *tree) { tree->depth--; }

Scope *tree_scope(Tree *tree);
/* A local of the current function, in `scope`; for a parameter or receiver that is NULL. */
Variable *tree_variable(Tree *tree, Scope *scope, String *name);
/* The same for another function. */
Variable *tree_variable_of(Tree *tree, Function *function, Scope *scope, String *name);
/* A top-level variable. Make only one for each name. Set `global` for one of `vm->globals`. */
Variable *tree_top_variable(Tree *tree, String *name);

/* Between these two, `tree->function` is the new function. */
Function *tree_begin_function(Tree *tree, Span span, String *name);
void tree_add_parameter(Tree *tree, Variable *variable, Node *default_value);
Node *tree_end_function(Tree *tree, Node *body);

static inline bool node_is_number(const Node *node) {
    return node->kind == NODE_CONSTANT && is_number(node->constant);
}

static inline Node *node_with(Node *node, uint32_t flags) {
    node->flags |= flags;
    return node;
}

void node_list_add(NodeList *list, Node *node);

/* Call these around each statement of the source, whatever it is lowered to. Unless the run is
 * being recorded, they add nothing. `first` is the statement's first token. */
Node *node_begin_statement(Tree *tree, NodeList *statements, Span first);
static inline void node_end_statement(const Tree *tree, Node *mark) {
    if (mark) mark->extent.end = tree->consumed;
}

/* Widens a node's extent to the parentheses around it, which have just been closed. */
static inline Node *node_enclose(const Tree *tree, Span opening, Node *node) {
    node->extent = (Span){opening.start, tree->consumed};
    return node;
}

/* Strings among constants, and all names, must be interned. */
Node *node_constant(Tree *tree, Span span, Value constant);
/* `variable` may be NULL for now. */
Node *node_name(Tree *tree, Span span, Variable *variable);
/* Adds a variable to try when those that `name` has so far are unset, and marks the name as
 * NODE_MAY_BE_UNSET. An assignment writes the first that is set, or else the first of all. Each
 * must be top-level or have `starts_unset`, except that the last may be one that is always set. */
void node_add_candidate(Tree *tree, Node *name, Variable *variable);

/* Items and arguments may be NODE_SPREAD, except those of a primitive. */
Node *node_spread(Tree *tree, Span span, Node *items);
Node *node_list(Tree *tree, Span span, Node *items);
/* The key of a field is a constant string. Any other entry is stored as by `map[key] = value`. */
Node *node_entry(Tree *tree, Node *key, Node *value, bool is_field);
Node *node_map(Tree *tree, Span span, Node *entries);
Node *node_template(Tree *tree, Span span, Node *parts);

/* Gives `list`, or raises FAULT_UNPACK unless it is a list of `count` items, at most 65,535. */
Node *node_check_length(Tree *tree, Span span, Node *list, uint32_t count);

/* NEGATE, BIT_NOT or NOT. */
Node *node_unary(Tree *tree, Span span, Operator operation, Node *operand);
/* From ADD to SAME, AND, OR or IN. */
Node *node_binary(Tree *tree, Span span, Operator operation, Node *left, Node *right);
Node *node_index(Tree *tree, Span span, Node *receiver, Node *index);
Node *node_member(Tree *tree, Span span, Node *receiver, String *name);

Node *node_call(Tree *tree, Span span, Node *callee, Node *arguments);
/* Calls a method that has already been found, as for `super`. */
Node *node_call_method(Tree *tree, Span span, Node *method, Node *receiver, Node *arguments);
Node *node_invoke(Tree *tree, Span span, Node *receiver, String *name, Node *arguments);
/* A built-in class's constructor is a native that gets the class as its receiver, and gives the
 * new object. So is that of any class whose constructor is a native. */
Node *node_new(Tree *tree, Span span, Node *class, Node *arguments);
/* Runs the row's body with no checks and no receiver, and `args.at[-2]` is not set. Only `name`
 * and `body` are read. It may give PENDING. The last two arguments may be NULL. */
Node *node_primitive(Tree *tree, Span span, const Method *primitive, Node *first, Node *second,
                     Node *third);

/* Brings the variable of `name`, a NODE_NAME, into being. A NODE_FUNCTION as the value may
 * capture it. On a top-level variable, or one that `starts_unset`, it is a plain store. */
Node *node_declare(Tree *tree, Node *name, Node *value);
/* `target` is a NODE_NAME, NODE_INDEX or NODE_MEMBER. A front end that resolves names later may
 * turn an assignment to a name into its declaration with node_make_declaration. */
Node *node_assign(Tree *tree, Span span, Node *target, Node *value);
void node_make_declaration(Node *assignment);
/* `target op= value`. For INCREMENT and DECREMENT `value` is NULL, and it gives the old value. */
Node *node_update(Tree *tree, Span span, Operator operation, Node *target, Node *value);

/* Gives the value of its last statement. `scope` may be NULL, and may gain variables later. */
Node *node_compound(Tree *tree, Scope *scope, Node *statements);
/* A choice is built a branch at a time, each naming the one before it, or NULL. node_choice then
 * turns the last into a chain of NODE_IF. With no branch it gives `otherwise`, which may be NULL.
 */
Node *node_branch(Tree *tree, Span span, Node *test, Node *then, Node *earlier);
Node *node_choice(Node *last_branch, Node *otherwise);
/* `earlier or subject is the same as value`, for a switch. `earlier` may be NULL. */
Node *node_case(Tree *tree, Node *earlier, Variable *subject, Node *value);
/* `test` and `advance` may be NULL. `counter`, if not NULL, is a NODE_NAME for a local that is
 * declared before the loop and of which each pass has its own copy. */
Node *node_loop(Tree *tree, Span span, Node *test, Node *body, Node *advance, Node *counter);
/* Each pass declares one variable, or two if `second` is not NULL. They are NODE_NAMEs for locals
 * of a scope around the loop. */
Node *node_for_in(Tree *tree, Span span, Node *first, Node *second, Node *subject, Node *body);
/* For the subject of a for-in with one variable: turns the primitive that would build a range, from
 * a start, an end and perhaps a stride, into a NODE_RANGE, which counts and builds nothing. */
void node_make_range(Node *primitive, bool is_inclusive);
/* NODE_BREAK or NODE_CONTINUE, which the parser has checked is in a loop's body. */
Node *node_jump(Tree *tree, Span span, NodeKind kind);
/* `value` may be NULL. Allowed at the top level too, where it gives the chunk's value. */
Node *node_return(Tree *tree, Span span, Node *value);
