/* survey.h: parsing a source to learn about it, as an editor does, rather than to run it.
 *
 * A survey uses the language's own parser, which finds it in `tree->survey`. That changes three
 * things. A statement with a syntax error is noted and skipped, so that parsing goes on. Every node
 * is logged, so that what was parsed can be studied even if its statement was never finished. And
 * the names in scope at one place, the *focus*, are noted as the parser passes it.
 *
 * The tree of a survey is never compiled. core/services draws the conclusions. */
#pragma once
#include "compiler/scanner.h"

enum { MAX_PROBLEMS = 1000, MAX_HINTED_PROBLEMS = 100 };
#define NO_FOCUS UINT32_MAX

typedef struct Problem {
    Span span;
    String *message;
    String *hint;     /* Or NULL. */
    const char *rule; /* Names the kind of a warning. NULL for an error. */
} Problem;

struct Survey {
    Vm *vm;
    Source *source;
    ChunkKind kind;
    uint32_t focus;       /* An offset, or NO_FOCUS. With one, no problems are noted. */
    uint32_t focus_chain; /* Where the `a.b.c` starts that ends in the focus. */

    Tree tree;        /* The parser's, once it has finished. */
    const Node *body; /* The top level's block, or NULL if the source could not be read at all. */
    /* Addresses have no tag, so lists take them for numbers. */
    List *nodes;    /* Every Node, each after its children. */
    List *members;  /* Those that give a class a method, a field or a parent. */
    List *in_scope; /* A NODE_NAME for each variable of this source that the focus can see. */
    Map *excused; /* The names in skipped statements, any of which may have been declared there. */
    Problem *problems; /* In source order. */
    uint32_t problem_count, warning_count;
    bool is_focus_free; /* It is a use of a variable, as opposed to a new name. */
    bool is_skipping;   /* The lexer's complaints are not wanted. */
    uint64_t skipped_bytes;
};

/* What a primitive means, as far as a survey cares. Its arguments are in parentheses. */
typedef enum {
    MEANS_NOTHING,
    MEANS_RANGE,
    MEANS_CLASS,       /* (name, superclass?) */
    MEANS_TRAIT,       /* (function whose parameter stands for the trait) */
    MEANS_INHERIT,     /* (class, superclass or trait), and gives the second. */
    MEANS_METHOD,      /* (class, name or MemberKind, function) */
    MEANS_INITIALIZER, /* (class, function) */
    MEANS_SUPER,       /* (class, ...) with the name of a member among the rest. */
    MEANS_IMPORT,      /* (name or path) */
    MEANS_WHOLE,       /* (module), and gives it. */
    MEANS_EXPORT,      /* (module, name) */
} Meaning;

/* A language's part in a survey. */
struct Surveyor {
    /* Parses `survey->source`, and sets `tree` and `body`. */
    void (*parse)(Survey *survey);
    /* Adds the warnings that need the whole tree. */
    void (*warn)(Survey *survey);
    Meaning (*meaning)(const Method *primitive);
    const Spelling *spellings;
    uint8_t token_kinds;
    Type range_type;
    const char *module_prefix; /* What an import writes before the name of a standard module. */
};

void survey_log(Survey *survey, const Node *node);
/* Adds a variable to `in_scope`. The innermost come first. */
void survey_offer(Tree *tree, Variable *variable);

/* Logs a member whose call is about to be parsed, in case the arguments are never finished. */
static inline void survey_member(Tree *tree, Span span, Node *receiver, String *name) {
    if (UNLIKELY(tree->survey)) node_member(tree, span, receiver, name);
}

/* Of a NODE_COMPOUND. NULL if it is empty. */
const Node *node_last_statement(const Node *block);

/* Whether the name at `span` is the focus. */
static inline bool survey_focuses_on(const Survey *survey, Span span) {
    return span.start <= survey->focus && survey->focus <= span.end;
}

/* Whether a hint is worth its search through the names in scope. */
bool survey_wants_hint(const Survey *survey);
/* Only the first error at a place is kept, and only MAX_PROBLEMS errors and as many warnings. */
void survey_add(Survey *survey, Problem problem);
void survey_warn(Survey *survey, const char *rule, Span span, String *message, const char *hint);

/* For an error after which the parser can simply go on. Outside a survey, it raises. */
void tree_complain(Tree *tree, Span span, String *hint, String *message);

/* Runs `parse`. False, with the error noted, if it raised a syntax error. */
bool survey_attempt(Survey *survey, void (*parse)(Vm *vm, void *context), void *context);

/* A search for the place to go on from, after a statement has failed. The parser goes back to the
 * statement's first token, and shows each token to skip_look until that says to stop. */
typedef struct Skip {
    Survey *survey;
    uint32_t start, failure, previous_end, indentation;
    uint32_t braces, parentheses;
    bool is_nested;  /* A `}` may end the block that the statement is in. */
    bool has_body;   /* It is of a kind whose block can be parsed without its heading. */
    bool is_for;     /* So a `;` does not end it. */
    bool is_hanging; /* There is code after its open `{` on the same line. */
    char previous;   /* The first byte of the last token's spelling. */
} Skip;

typedef enum { SKIP_ON, SKIP_ENDS, SKIP_AT_BODY } SkipAdvice;

/* Statements within statements are read again by each one around them that fails. Past a few
 * readings of the whole source this is true, and the parser gives up and goes to the end. */
bool survey_is_exhausted(const Survey *survey);
/* `failure` is the offset of the token at which the parser stopped. */
Skip skip_begin(Survey *survey, Token first, uint32_t failure, bool is_nested);
/* After SKIP_AT_BODY the parser parses the block, and then shows the tokens after it. */
SkipAdvice skip_look(Skip *skip, Token token, bool is_name);
