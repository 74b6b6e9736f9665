/* recover.c: how a survey gets past a statement that has a syntax error. */
#include "tea/syntax/parser.h"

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
    if (keyword == TOKEN_FUNCTION) return parse_lone_body(parser);
    const bool is_loop = keyword == TOKEN_FOR || keyword == TOKEN_WHILE;
    parser->function->loop_depth += is_loop;
    parse_block(parser);
    parser->function->loop_depth -= is_loop;
}

static void skip_statement(Parser *parser, uint32_t failure) {
    Lexer *lexer = &parser->lexer;
    const TokenKind keyword = parser->token.kind;
    Skip skip = skip_begin(parser->tree.survey, parser->token, failure, parser->block->enclosing);
    for (uint32_t open_strings = 0;;) {
        /* A `${` that its line does not close would make a string of all after some later `}`. */
        if (open_strings && parser->token.starts_line) {
            open_strings = 0;
            lexer->interpolation = NULL;
            lexer->scanner.cursor = lexer->scanner.text + parser->tree.consumed;
            parser->token = lexer_next(lexer);
            parser->next = lexer_next(lexer);
        }
        const SkipAdvice advice = skip_look(&skip, parser->token, parser_sees(parser, TOKEN_NAME));
        if (advice == SKIP_ENDS) return;
        if (advice == SKIP_AT_BODY) {
            parse_body_of(parser, keyword);
            continue;
        }
        const TokenKind kind = parser_advance(parser)->kind;
        open_strings += (kind == TOKEN_STRING_HEAD) - (kind == TOKEN_STRING_TAIL && open_strings);
    }
}

void parse_or_skip(Parser *parser, ParsePart parse, void *context) {
    Tree *tree = &parser->tree;
    Lexer *lexer = &parser->lexer;
    const Token token = parser->token, next = parser->next;
    const char *cursor = lexer->scanner.cursor;
    const Interpolation *interpolation = lexer->interpolation;
    const uint32_t open_braces = lexer->open_braces, operand_depth = parser->operand_depth;
    const uint32_t depth = tree->depth, declared = list_length(parser->declared);
    const Brackets brackets = parser->brackets;
    Block *block = parser->block;
    Function *function = tree->function;
    const FunctionState state = *parser->function;
    if (survey_attempt(tree->survey, attempt, &(Attempt){parser, parse, context})) return;

    const uint32_t failure = parser->token.span.start;
    parser->token = token;
    parser->next = next;
    lexer->scanner.cursor = cursor;
    lexer->interpolation = interpolation;
    lexer->open_braces = open_braces;
    parser->operand_depth = operand_depth;
    parser->brackets = brackets;
    parser->advice = NULL;
    parser->block = block;
    parser->function = block->function;
    *parser->function = state;
    tree->depth = depth;
    tree->function = function;
    settle_names_since(parser, declared);
    if (survey_is_exhausted(tree->survey)) {
        lexer->scanner.cursor = lexer->scanner.end;
        parser->token = parser->next = lexer_next(lexer);
    }
    skip_statement(parser, failure);
}
