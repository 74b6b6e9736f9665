/* parser.h: what the files of Tea's parser share.
 *
 * Tea has no hoisting, so one pass reads the tokens, resolves each name and builds the tree. Every
 * check is made before the parser moves past the token that it concerns, which is why the error
 * reported is always the first in the file. What the tree has no node for (classes, imports,
 * unpacking, ranges) is lowered here to the primitives of tea/primitives.h. */
#pragma once
#include "compiler/draft.h"
#include "compiler/survey.h"
#include "tea/primitives.h"
#include "tea/syntax/lexer.h"

enum { MAX_PARAMETERS = 255, MAX_ARGUMENTS = 255, MAX_LOCALS = 255, MAX_CAPTURES = 256 };

/* A function that is being parsed, or the top level. */
typedef struct FunctionState {
    struct FunctionState *enclosing;
    Variable *self, *superclass; /* Each NULL where it may not be used. */
    uint32_t serial;             /* Functions are numbered as they begin. */
    uint32_t local_count, capture_count, loop_depth;
    bool is_constructor;
} FunctionState;

/* A name is declared when it is read, so that a repeat is found there, but is hidden until its
 * value has been parsed. */
typedef enum { HIDDEN, VISIBLE_TO_FUNCTIONS, VISIBLE } Visibility;

typedef struct Binding {
    Variable *variable;
    Span span;
    struct Block *block;      /* NULL for a global, and for a variable of an earlier chunk. */
    struct Binding *shadowed; /* What the name meant before. */
    struct Binding *next;     /* Declared after it in its block. */
    Visibility visibility;
    uint32_t last_captor; /* The serial of the last function that mentioned it. */
} Binding;

typedef struct Block {
    struct Block *enclosing;
    FunctionState *function;
    Binding *bindings, **end_of_bindings;
    Draft draft;
} Block;

/* What the innermost open bracket means for the tokens in it. */
typedef enum {
    IN_BLOCK,
    JOINS_LINES = 1,    /* A `(` or `[` that starts a line continues the expression. */
    COLON_IS_TAKEN = 2, /* By a pending `?` or a slice, so `a:f()` is not a call. */
} Brackets;

typedef struct Parser {
    Tree tree;
    Lexer lexer;
    Token taken, token, next; /* The last one taken, and the two after it. */
    Brackets brackets;
    Block *block;
    FunctionState *function;
    uint32_t function_count, operand_depth;
    Map *names;         /* Name to its innermost Binding. */
    Map *arrows;        /* The offsets of each `(` that starts an arrow function... */
    uint32_t scouted;   /* ...in the text before this offset. */
    Node *assignable;   /* The latest name, member or index, unless it has been used since. */
    const char *advice; /* The hint for any error here, or NULL. */
    List *declared;     /* In a survey: each Binding so far, so that a failure can undo some. */
} Parser;

/* tokens.c */

/* Gives the token that it takes, which holds until another is taken. So does parser_expect. */
const Token *parser_advance(Parser *parser);
static inline bool parser_sees(const Parser *parser, TokenKind kind) {
    return parser->token.kind == kind;
}
bool parser_take(Parser *parser, TokenKind kind);
/* `kind` is a keyword, a symbol or TOKEN_NAME. */
const Token *parser_expect(Parser *parser, TokenKind kind);
/* Fails at the current token. A bad token's own message takes the place of `message`. */
RAISES void parser_fail(Parser *parser, const char *message);
/* Takes the opening bracket `kind` and gives the state outside it, for parser_close. */
Brackets parser_open(Parser *parser, TokenKind kind, Brackets inside);
void parser_close(Parser *parser, TokenKind kind, Brackets outside);
/* Whether the current token is a `(` whose partner is followed by `=>`. */
bool parser_sees_arrow_function(Parser *parser);

/* names.c */

void block_begin(Parser *parser, Block *block);
/* Its value is that of its last statement. */
Node *block_end(Parser *parser);
/* Ends it, and adds it to the block around it. */
void block_finish(Parser *parser);
void block_add(Parser *parser, Node *statement);

/* Takes a name and declares it, HIDDEN, in the current block. */
Binding *parse_new_name(Parser *parser);
Binding *parse_new_variable(Parser *parser, bool is_constant);
Binding *parse_new_parameter(Parser *parser);
/* Declares a name that has been taken already. */
Binding *declare_name(Parser *parser, Token name);
/* Whether it declares again a top-level variable that an earlier chunk made. */
static inline bool binding_is_redeclared(const Binding *binding) {
    return binding->shadowed && binding->shadowed->variable == binding->variable;
}
/* Makes the binding visible, and gives a mention of it. */
Node *reveal_name(Parser *parser, Binding *binding);
/* Adds to the current block the statement that gives `binding` its first value. */
void define_name(Parser *parser, Binding *binding, Node *value);
/* Adds to the current block a new hidden variable that holds `value`. */
Variable *define_hidden(Parser *parser, Node *value);

/* After a statement has failed: forgets what it declared in blocks of its own, and lets the rest be
 * seen. `count` is the length that `declared` had before it. */
void settle_names_since(Parser *parser, uint32_t count);

/* Takes a name and gives a mention of the variable that it means. */
Node *parse_name(Parser *parser);
/* Whether any variable or global has that name here. */
bool name_is_known(Parser *parser, String *name);
/* The first fails if `name` is a global. The second fails, at the current token, if it is const. */
void check_is_variable(Parser *parser, const Node *name);
void check_not_constant(Parser *parser, const Node *name);

/* expressions.c and operands.c */

Node *parse_expression(Parser *parser);
/* Whether the current token is `=`, `+=` or one of their kin. */
bool sees_assignment(const Parser *parser);
/* An operand with all its calls, indexes and members. */
Node *parse_postfix(Parser *parser);
/* The current token must begin a string. */
Node *parse_string(Parser *parser);
Node *lower_primitive(Parser *parser, Span span, Primitive primitive, Node *first, Node *second,
                      Node *third);

/* Removes the first node, which may then be given another parent. */
Node *take_first(NodeList *list);

/* functions.c */

/* Each starts at the parameter list. `span` is where the function begins. */
Node *parse_function(Parser *parser, Span span, String *name);
Node *parse_arrow_function(Parser *parser);
/* For a survey: the body alone of a function or method whose heading has failed. */
void parse_lone_body(Parser *parser);
/* These and the rest start at their keyword, and add to the current block. */
void parse_function_declaration(Parser *parser);
void parse_class(Parser *parser);
void parse_return(Parser *parser);

/* declarations.c */

void parse_variables(Parser *parser);
void parse_multiple_assignment(Parser *parser);
/* Defines `first` and the names after it as the items of `list`. `rest` may be NULL. */
void define_unpacked(Parser *parser, Binding *first, const Binding *rest, Node *list);

/* imports.c */

void parse_import(Parser *parser);
void parse_from(Parser *parser);
void parse_export(Parser *parser);

/* statements.c */

/* Gives what node_begin_statement does, for the statement at the current token. */
Node *begin_statement(Parser *parser);
/* From `{` to `}`, into the current block. */
void parse_braced_statements(Parser *parser);
/* The same in a block of their own. */
Node *parse_block(Parser *parser);

/* recover.c */

typedef void (*ParsePart)(Parser *parser, void *context);
void parse_or_skip(Parser *parser, ParsePart parse, void *context);
/* Parses a statement or a class's member. A survey skips one that fails. */
ALWAYS_INLINE void parse_part(Parser *parser, ParsePart parse, void *context) {
    if (UNLIKELY(parser->tree.survey)) parse_or_skip(parser, parse, context);
    else parse(parser, context);
}
