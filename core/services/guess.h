/* guess.h: what an expression stands for, as far as that can be told without running anything.
 *
 * The evidence is a survey's nodes, the signatures of the built-ins, and the values that the state
 * holds now. A variable is taken to be whatever the text last gave it before the place in question.
 * So after `import math as m` and `xs = "a b".split(" ")`, `m` is that module and `xs` a list. */
#pragma once
#include "compiler/survey.h"

typedef enum {
    GUESS_ANYTHING,
    GUESS_FOREIGN,  /* From another file, or undefined: there is no reason to think it built in. */
    GUESS_VALUE,    /* A constant, or a value that the state holds. */
    GUESS_OF_CLASS, /* Some value of a class that the state holds, such as a list. */
    GUESS_LIBRARY,  /* A standard module, or a value of a library's class such as File. */
    GUESS_ROW,      /* A built-in function, method or attribute. */
    GUESS_NODE,     /* Once settled: a function, a map literal, a class or a trait. */
    GUESS_INSTANCE, /* Of the class or trait that `node` makes. */
} GuessKind;

typedef struct Guess {
    GuessKind kind;
    union {
        Value value;
        Class *class;
        const Library *library;
        const Method *row;
        const Node *node;
    };
} Guess;

static inline Guess of_node(const Node *node) { return (Guess){GUESS_NODE, .node = node}; }
static inline Guess of_value(Value value) { return (Guess){GUESS_VALUE, .value = value}; }

/* A name, and what it stands for. */
typedef struct Named {
    String *name;
    Guess guess;        /* Not yet settled. */
    const Node *origin; /* Where this source defines it, or NULL. */
} Named;

enum { FUEL = 200 };

/* Collects names. The first of each spelling hides the rest. */
typedef struct Gathering {
    Survey *survey;
    const String *wanted; /* NULL for all. */
    Map *seen;
    Buffer found;  /* Of Named. */
    uint32_t fuel; /* Definitions can form cycles, so only so many steps are followed. */
} Gathering;

/* Parses `source`, and links each name to its definition. Free `survey->tree` afterwards. */
void survey_run(Survey *survey, Source *source, ChunkKind kind, uint32_t focus);

/* MEANS_NOTHING unless it is a primitive. */
Meaning meaning_of(const Survey *survey, const Node *node);

/* Follows a GUESS_NODE as far as it leads. */
Guess guess_settle(Gathering *gathering, Guess guess);
/* What `node` stands for, settled. */
Guess guess_node(Survey *survey, const Node *node);
/* An instance of a settled class. */
Guess guess_instance(Guess class);

/* The built-in that a NODE_CALL or NODE_INVOKE runs, or NULL if that is not known. */
const Method *guess_callee(Survey *survey, const Node *call);
/* The class of a settled guess, if the state has it. */
Class *guess_class(Vm *vm, Guess guess);

/* Whether it is a module, and not the globals or a class. */
static inline bool library_is_module(const Library *library) { return *library->name >= 'a'; }

Gathering gathering_begin(Survey *survey, const String *wanted);
void gather(Gathering *gathering, Named named);
/* The entries of a map that may be NULL, or those Globals in one that have a value. */
void gather_values(Gathering *gathering, const Map *map);
/* What may follow a dot. For GUESS_ANYTHING that is the members of every built-in type. */
void gather_members(Gathering *gathering, Guess owner);
