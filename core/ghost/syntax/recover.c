/* recover.c: how a survey gets past a statement that has a syntax error. */
#include "ghost/syntax/parser.h"

typedef struct Attempt {
    Parser *parser;
    ParsePart parse;
    void *context;
} Attempt;

static void attempt(Vm *vm, void *context) {
    const Attempt *self = context;
    self->parse(self->parser, self->context);
}

static void parse_body_of(Parser *parser, TokenKind keyword) {
    Tree *tree = &parser->tree;
    const bool was_in_loop = parser->in_loop;
    parser->in_loop |= keyword == TOKEN_FOR || keyword == TOKEN_WHILE;
    if (keyword == TOKEN_FUNCTION) tree_begin_function(tree, parser->token.span, NULL);
    Node *body = ghost_parse_block(parser);
    if (keyword == TOKEN_FUNCTION) tree_end_function(tree, body);
    parser->in_loop = was_in_loop;
}

/* The lexer notes bad characters itself, so it is kept quiet until the statement is past. */
static void skip_statement(Parser *parser, uint32_t failure, bool is_nested) {
    Survey *survey = parser->tree.survey;
    Scanner *scanner = &parser->scanner;
    const TokenKind keyword = parser->token.kind;
    Skip skip = skip_begin(survey, parser->token, failure, is_nested);
    /* A stack of bits: 1 for the `${` of a template, and 0 for any other open brace. */
    uint64_t open = 0;
    uint32_t backtick = 0;
    for (;;) {
        survey->is_skipping = true;
        if (ghost_sees(parser, TOKEN_CLOSE_BRACE) && open & 1) {
            open >>= 1;
            parser->token = scanner_token(scanner, ghost_scan_template(scanner, backtick));
        } else if (ghost_sees(parser, TOKEN_TEMPLATE_PART)) {
            backtick = parser->token.span.start;
        }
        const SkipAdvice advice = skip_look(&skip, parser->token, ghost_sees(parser, TOKEN_NAME));
        if (advice == SKIP_ON) {
            if (ghost_sees(parser, TOKEN_CLOSE_BRACE)) open >>= 1;
            if (ghost_sees(parser, TOKEN_OPEN_BRACE)) open <<= 1;
            if (ghost_sees(parser, TOKEN_TEMPLATE_PART)) open = open << 1 | 1;
            ghost_advance(parser);
            continue;
        }
        survey->is_skipping = false;
        if (advice == SKIP_ENDS) break;
        parse_body_of(parser, keyword);
    }
    if (!ghost_sees(parser, TOKEN_BAD)) return;
    scanner->cursor = scanner->text + parser->token.span.start;
    ghost_advance(parser);
}

void ghost_parse_or_skip(Parser *parser, ParsePart parse, void *context) {
    Tree *tree = &parser->tree;
    const Token token = parser->token;
    const char *cursor = parser->scanner.cursor;
    const Region *region = parser->names.region;
    const bool in_loop = parser->in_loop;
    const uint32_t depth = tree->depth;
    Body *body = parser->body;
    Variable *receiver = parser->receiver;
    Function *function = tree->function;
    if (survey_attempt(tree->survey, attempt, &(Attempt){parser, parse, context})) return;

    const uint32_t failure = parser->token.span.start;
    parser->token = token;
    parser->scanner.cursor = cursor;
    while (parser->names.region != region) names_close(&parser->names);
    parser->in_loop = in_loop;
    parser->body = body;
    parser->receiver = receiver;
    tree->depth = depth;
    tree->function = function;
    if (survey_is_exhausted(tree->survey)) {
        parser->scanner.cursor = parser->scanner.end;
        ghost_advance(parser);
    }
    skip_statement(parser, failure, depth > 0);
}
