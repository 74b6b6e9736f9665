/* language.h: all that the engine knows about a language.
 *
 * The run loop handles the cases on which the languages agree, and asks this table about the
 * rest. A hook that returns a Value may give PENDING, as a built-in may: see call.h. */
#pragma once
#include "vm/bytecode/operators.h"
#include "vm/object/buffer.h"
#include "vm/object/native.h"

/* Errors that the engine finds and the language words. Each names `subject`, then `detail`. */
typedef enum {
    FAULT_ARGUMENT_COUNT, /* A closure or native; the number given. */
    FAULT_ARGUMENT_TYPE,  /* A native; the bad value. `position` says which, from 0. */
    FAULT_NOT_CLASS,      /* What `new` was given. */
    FAULT_NO_CONSTRUCTOR, /* The class. Only if it `needs_constructor`. */
    FAULT_UNDEFINED,      /* The name of a variable that is unset. */
    FAULT_NO_RECEIVER,    /* A method that was called unbound used its receiver. */
    FAULT_OPERAND,        /* A non-boolean for AND or OR, or a non-number for RANGE, INCREMENT or
                             DECREMENT. `position` is the operator. */
    FAULT_UNPACK,         /* Something that is not a list of `position` items. */
    FAULT_CALL_DEPTH,     /* The limit. */
    FAULT_TOO_NESTED,     /* Data is cyclic, or deeper than MAX_DATA_DEPTH. */
    FAULT_TOO_LONG,       /* A list, string or map would pass MAX_LENGTH. */
} Fault;

typedef enum { ACCESS_READ, ACCESS_CALL, ACCESS_WRITE } Access;

/* What `receiver.name` means. All but the last are cached by the receiver's shape or type, so they
 * may depend on nothing else. To read a field that a map or instance has, the engine need not ask.
 */
typedef struct Member {
    enum {
        FOUND_FIELD,    /* The receiver's own entry. To write, it need not exist yet. */
        FOUND_METHOD,   /* `value`, with the receiver. A read binds the two. */
        FOUND_ACCESSOR, /* Call `value` on the receiver, with the new value if writing. */
        FOUND_CONSTANT, /* `value` itself. A call passes it no receiver. */
        FOUND_FALLBACK, /* As FOUND_ACCESSOR, with the name as the first argument. */
        FOUND_VALUE,    /* As FOUND_CONSTANT, but not cached. */
    } kind;
    Value value;
} Member;

typedef enum {
    CHUNK_SCRIPT,      /* A file. Gives nil. */
    CHUNK_INTERACTIVE, /* May declare names again. Gives the value of a final expression. */
    CHUNK_EXPRESSION,
} ChunkKind;

typedef struct TypeInfo {
    const char *class_name;
    const Method *rows; /* Or NULL. */
} TypeInfo;

/* A table of rows under a name: a module, the globals, or a class that is not a type's own. */
typedef struct Library {
    const char *name;
    const Method *rows;
} Library;

/* Room for the longest number that `format_number` writes. */
enum { NUMBER_TEXT_SIZE = 352 };

typedef struct TextStyle TextStyle; /* See library/text.h. */
typedef struct Surveyor Surveyor;   /* See compiler/survey.h. */

struct Language {
    const char *name;
    const char *constructor_name;
    uint32_t call_depth;
    TypeSet function_types;
    /* The largest size of a result that is taken as doubles give it: 2^53 - 1 to keep whole numbers
     * exact past that (see whole.h), or else infinity. */
    double exact_limit;

    /* Of numbers, strings, lists and maps, the types whose empty value is false. A number is empty
     * when it is zero. */
    TypeSet false_when_empty;
    TypeSet walked_directly; /* The types that a for-in walks as they are, without `iterable`. */
    TypeSet key_types;       /* What a map may be asked for, besides strings and numbers. */

    TypeInfo types[VISIBLE_TYPE_COUNT];
    const Library *libraries; /* All other rows, for completion and the reference. Ends in {0}. */

    /* Defines the globals of a new state. */
    void (*open)(Vm *vm);
    /* Sets `needs_constructor` and `keys_are_fields` of each new class, as the language has them.
     */
    void (*prepare_class)(Class *class);
    /* Gives a function of no arguments that runs `source` in its module. Raises ERROR_SYNTAX. */
    Closure *(*compile)(Vm *vm, Source *source, ChunkKind kind);
    const Surveyor *surveyor;

    /* Raises the language's own error. */
    void (*fail)(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position);
    /* An operator, unless the engine has done it: that is, for two strings joined or compared, and
     * for two numbers but for `/` and `%` with a zero on the right. A unary operator has NIL on
     * the right, and NOT_EQUAL arrives as EQUAL. Unless a class has an `==` member, the engine
     * itself compares with nil, and two values of one type. IN may always arrive. */
    Value (*operate)(Vm *vm, Operator operation, Value left, Value right);
    /* Indexing, in every case: the run loop skips these only for an item or key that exists, and
     * for storing under a string or a number that is not NaN. The second gives the assignment's
     * value. */
    Value (*get_index)(Vm *vm, Value receiver, Value index);
    Value (*set_index)(Vm *vm, Value receiver, Value index, Value value);
    /* Raises if there is no such member. */
    Member (*find_member)(Vm *vm, Value receiver, String *name, Access access);
    /* The function that an instance has for an operator's symbol, or for "[]", "[]=", "contains",
     * "call" or "iter", or UNSET. It is what the other hooks call. NULL in a language with no such
     * functions. */
    Value (*find_special)(Vm *vm, Value instance, const char *name);
    /* The method that calling a non-function runs, with it as receiver. Raises if there is none. */
    Value (*find_call_method)(Vm *vm, Value callee);
    /* What a for-in walks in place of a subject that is not `walked_directly`: a list, map, string
     * or range, or else something to call until it gives nil. */
    Value (*iterable)(Vm *vm, Value subject);
    /* The task, with no slots, from which that calls "iter". It passes a closure on unchanged. */
    Stage check_iterator;
    /* Appends what `...items` stands for, when it is not a list. */
    void (*spread)(Vm *vm, List *list, Value items, bool as_arguments);
    /* Joins the texts of its arguments, when they are long or one is an object. */
    NativeFunction interpolate;
    /* Writes a number as scripts print it, and gives the length. */
    size_t (*format_number)(double number, char *text);
    const TextStyle *text_style;
    /* Writes the start of a value's text, running no script code: see text_add_preview. */
    bool (*add_preview)(Vm *vm, Buffer *text, Value value, bool quotes_strings, size_t limit);
    const char *(*type_name)(Value value);

    /* Writes the report of `vm->error`, with its last line break, as tools expect it. */
    void (*report)(Vm *vm, Buffer *text);
    int (*exit_status)(ErrorKind kind);
};

RAISES void vm_fail(Vm *vm, Fault fault, Value subject, Value detail, uint32_t position);
