/* tokens.c: how the parser moves through the tokens, and what it says about a wrong one. */
#include "tea/hints.h"
#include "tea/syntax/parser.h"

const Token *parser_advance(Parser *parser) {
    parser->taken = parser->token;
    parser->tree.consumed = parser->taken.span.end;
    parser->token = parser->next;
    parser->next = lexer_next(&parser->lexer);
    return &parser->taken;
}

bool parser_take(Parser *parser, TokenKind kind) {
    if (!parser_sees(parser, kind)) return false;
    parser_advance(parser);
    return true;
}

static const char *hint_for_pair(TokenKind taken, TokenKind next) {
    if (taken == TOKEN_NAME && next == TOKEN_ARROW) return "in Tea, write '(x) => ...'";
    if (taken == TOKEN_QUESTION && next == TOKEN_DOT)
        return "Tea has no '?.'; write 'a == nil ? nil : a.b'";
    if (taken == TOKEN_QUESTION && next == TOKEN_QUESTION)
        return "Tea has no '?\?'; write 'a == nil ? b : a', or 'map.get(key, b)'";
    if (taken == TOKEN_DOT && next >= TOKEN_AND)
        return "a keyword is never a name; for a map's entry, write 'map[\"key\"]'";
    if ((taken == TOKEN_ASSIGN || taken == TOKEN_RETURN || taken == TOKEN_ARROW) &&
        next == TOKEN_IF)
        return IF_HAS_NO_VALUE;
    return NULL;
}

/* The symbols of other languages reach the parser in pieces: `&&` is two tokens. */
static String *hint_for_token(const Parser *parser) {
    if (parser->advice) return string_from_c(parser->tree.vm, parser->advice);
    const char *by_tokens = hint_for_pair(parser->taken.kind, parser->token.kind);
    if (by_tokens) return string_from_c(parser->tree.vm, by_tokens);
    const Scanner *scanner = &parser->lexer.scanner;
    uint32_t offset = parser->token.span.start;
    if (offset > 0 && offset == parser->tree.consumed) {
        String *hint = tea_hint_for_syntax(parser->tree.vm, scanner->text + offset - 1);
        if (hint) return hint;
    }
    return tea_hint_for_syntax(parser->tree.vm, scanner->text + offset);
}

void parser_fail(Parser *parser, const char *message) {
    Tree *tree = &parser->tree;
    Token token = parser->token;
    if (token.kind == TOKEN_END) tree_error(tree, token.span, NULL, "%s near '<eof>'", message);
    if (token.kind == TOKEN_ERROR || token.kind == TOKEN_UNFINISHED)
        message = string_terminated(tree->vm, as_string(token.value));
    if (token.kind == TOKEN_UNFINISHED) tree_error_unfinished(tree, token.span, message);

    String *hint = hint_for_token(parser);
    if (token.kind == TOKEN_ERROR) tree_error(tree, token.span, hint, "%s", message);
    String *excerpt = scanner_excerpt(&parser->lexer.scanner, token.span);
    tree_error(tree, token.span, hint, "%s near '%p'", message, excerpt);
}

const Token *parser_expect(Parser *parser, TokenKind kind) {
    if (parser_sees(parser, kind)) return parser_advance(parser);
    if (kind == TOKEN_NAME) parser_fail(parser, "Expected a name");
    Vm *vm = parser->tree.vm;
    parser_fail(parser,
                string_terminated(vm, string_format(vm, "Expected '%s'", tea_spellings[kind])));
}

Brackets parser_open(Parser *parser, TokenKind kind, Brackets inside) {
    Brackets outside = parser->brackets;
    parser_expect(parser, kind);
    parser->brackets = inside;
    return outside;
}

void parser_close(Parser *parser, TokenKind kind, Brackets outside) {
    parser_expect(parser, kind);
    parser->brackets = outside;
}

/* Reads ahead to the partner of the current `(`, and settles every pair on the way, so that no
 * token is read more than twice however deeply parentheses nest. */
static void scout_parentheses(Parser *parser) {
    Vm *vm = parser->tree.vm;
    Lexer scout = parser->lexer;
    List *open = list_new(vm, 2);
    Token token = parser->token;
    Token next = parser->next;
    do {
        if (token.kind == TOKEN_OPEN_PAREN) list_append(vm, open, number_value(token.span.start));
        if (token.kind == TOKEN_CLOSE_PAREN) {
            Value offset = open->items[--open->header.length];
            if (next.kind == TOKEN_ARROW) map_set(vm, parser->arrows, offset, TRUE_VALUE);
        }
        parser->scouted = token.span.end;
        token = next;
        next = lexer_next(&scout);
    } while (list_length(open) > 0 && token.kind != TOKEN_END);
    parser->lexer.scanner.literal = scout.scanner.literal;
}

bool parser_sees_arrow_function(Parser *parser) {
    uint32_t offset = parser->token.span.start;
    if (offset >= parser->scouted) scout_parentheses(parser);
    return map_find(parser->tree.vm, parser->arrows, number_value(offset)) != NULL;
}
