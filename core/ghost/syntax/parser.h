/* parser.h: what the parts of Ghost's parser share. It descends recursively, with one token in
 * hand, and builds the tree of compiler/tree.h. */
#pragma once
#include "compiler/draft.h"
#include "compiler/survey.h"
#include "ghost/primitives.h"
#include "ghost/syntax/late_loops.h"
#include "ghost/syntax/lexer.h"
#include "ghost/syntax/names.h"

/* The class or trait whose members are being parsed. */
typedef struct Body {
    String *name;
    Function *function; /* That runs `draft`. */
    Draft draft;
    Variable *class; /* Hidden. For a trait, the class that is using it. */
} Body;

typedef struct Parser {
    Tree tree;
    Scanner scanner;
    Names names;
    Token taken, token; /* The last one taken, and the next. */
    bool in_loop;
    bool gives_value;   /* The statement just parsed is an expression, an `if` or a `switch`. */
    Body *body;         /* NULL outside a class or trait. */
    Variable *receiver; /* NULL outside a method. */
    uint32_t function_count; /* Of functions, classes and traits so far. */
    PlainLoop *plain_loops;  /* The outermost ones only. */
    Token last_infix; /* In a survey: the operator of the last operation, and where that ended. */
    uint32_t last_infix_end;
} Parser;

/* Gives the token that it takes, which holds until another is taken. So does ghost_expect. */
const Token *ghost_advance(Parser *parser);
/* The kind of the token after the next. */
TokenKind ghost_peek(Parser *parser);
/* Takes the next token if it is of this kind. */
bool ghost_take(Parser *parser, TokenKind kind);
const Token *ghost_expect(Parser *parser, TokenKind kind);
/* "expected WANTED, found ...", at the next token. */
RAISES void ghost_unexpected(Parser *parser, const char *wanted);

static inline bool ghost_sees(const Parser *parser, TokenKind kind) {
    return parser->token.kind == kind;
}

/* A node for the token's value. */
Node *ghost_literal(Parser *parser, Token token);
Node *ghost_read(Parser *parser, Token name);
/* Assigns or declares `name`. */
Node *ghost_store(Parser *parser, UseKind kind, Token name, Node *value);
/* The NODE_NAME of a new parameter or loop variable. */
Node *ghost_receive(Parser *parser, Scope *scope, Token name);

/* In expressions.c. */
Node *ghost_parse_expression(Parser *parser);
Node *ghost_parse_parenthesized(Parser *parser);
Node *ghost_parse_arguments(Parser *parser);
/* Raises unless `node`, which has just been parsed, can be stored into. */
void ghost_check_place(Parser *parser, const Node *node);

/* In statements.c. The first stops before the `end` token. */
Node *ghost_parse_statements(Parser *parser, TokenKind end);
Node *ghost_parse_block(Parser *parser);

/* In recover.c. */
typedef void (*ParsePart)(Parser *parser, void *context);
void ghost_parse_or_skip(Parser *parser, ParsePart parse, void *context);
/* Parses a statement or a class's member. A survey skips one that fails. */
ALWAYS_INLINE void ghost_parse_part(Parser *parser, ParsePart parse, void *context) {
    if (UNLIKELY(parser->tree.survey)) ghost_parse_or_skip(parser, parse, context);
    else parse(parser, context);
}

/* In grouping.c. For a survey, after each operation. `infix` is its operator. */
void ghost_check_grouping(Parser *parser, Token infix);

/* In imports.c. */
Node *ghost_parse_import(Parser *parser);

/* In control.c. */
Node *ghost_parse_if(Parser *parser);
Node *ghost_parse_switch(Parser *parser);
Node *ghost_parse_while(Parser *parser);
Node *ghost_parse_for(Parser *parser);

/* In assignments.c. The second gives NULL, having taken nothing, if no pattern comes next. */
Node *ghost_parse_simple(Parser *parser);
Node *ghost_parse_pattern(Parser *parser);

/* In definitions.c. `kind` says how a function declares its name, if it has one. */
Node *ghost_parse_function(Parser *parser, UseKind kind);
Node *ghost_parse_class(Parser *parser);
Node *ghost_parse_trait(Parser *parser);
Node *ghost_parse_this(Parser *parser);
Node *ghost_parse_super(Parser *parser);
