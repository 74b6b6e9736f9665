/* names.h: which variable each name in a Ghost program means.
 *
 * The parser reports scopes and uses in the order in which they would run, so an assignment comes
 * after its right side. names_resolve then fills in every NODE_NAME that it was told of. */
#pragma once
#include "compiler/survey.h"

typedef struct Region Region;
typedef struct Event Event;

typedef struct Names {
    Tree *tree;
    Arena events; /* Their memory is given back before the code needs its own. */
    Map *records; /* By name. */
    Region *region, *top;
    Event *first, *last;
    bool is_interactive;
    bool has_open_top;         /* The top level may gain variables that the text does not show. */
    bool has_hidden_variables; /* Some may be a script's own, and not just a library's members. */
} Names;

typedef enum {
    USE_READ, /* Also an update, which writes whichever variable it read. */
    USE_ASSIGN,
    USE_DECLARE,
    USE_MAY_DECLARE, /* Inside an expression, which may skip it. */
    USE_RECEIVE,     /* A parameter or loop variable: the name's node already has its variable. */
} UseKind;

/* Whether a global with this value is a host's data, which scripts assign to. A built-in or a
 * host's function is only ever hidden. */
static inline bool names_is_data(Value value) {
    const TypeSet built_in = TYPE_BIT(TYPE_NATIVE) | TYPE_BIT(TYPE_BOUND) | TYPE_BIT(TYPE_MODULE);
    return !(built_in & TYPE_BIT(type_of(value)));
}

void names_begin(Names *names, Tree *tree, bool is_interactive);

/* Enters a scope of the current function, whose variables will go into `scope`. */
void names_open(Names *names, Scope *scope);
/* Leaves it, and says whether it wrote to any name. */
bool names_close(Names *names);

/* `node` is the NODE_NAME. For a use that stores, put its NODE_ASSIGN where the result points. */
Node **names_use(Names *names, UseKind kind, String *name, Node *node);
/* Whether `name` has been used since `mark` was the last event. */
bool names_used_since(const Event *mark, const String *name);

/* Resolves the uses so far and forgets them, for a tree that `is_early`. That assumes that the top
 * level will never write to a name which a function has taken for its own. */
void names_resolve_early(Names *names);

/* True if some assignment is late, and nothing else leaves it open what a scope holds. */
bool names_resolve(Names *names);
