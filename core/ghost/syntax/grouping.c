/* grouping.c: the warnings for operators that Ghost groups unlike C, JavaScript and Python. */
#include "ghost/syntax/parser.h"

void ghost_check_grouping(Parser *parser, Token infix) {
    Tree *tree = &parser->tree;
    /* If nothing has been taken since the last operation, not even a `)`, that operation is the
     * right operand of this one. */
    const Token inner = parser->last_infix;
    const bool is_bare = parser->last_infix_end == tree->consumed;
    parser->last_infix = infix;
    parser->last_infix_end = tree->consumed;
    const char *sign = ghost_spellings[infix.kind];
    const char *rest = NULL;
    if (inner.kind == TOKEN_QUESTION && (infix.kind == TOKEN_OR || infix.kind == TOKEN_AND))
        rest = "? x : y";
    if (inner.kind == TOKEN_PERCENT && (infix.kind == TOKEN_STAR || infix.kind == TOKEN_SLASH))
        rest = "% c";
    if (!is_bare || !rest) return;
    String *message =
        string_format(tree->vm, "Ghost reads `a %s b %s` as `a %s (b %s)`", sign, rest, sign, rest);
    String *hint = string_format(tree->vm, "write `(a %s b) %s` or `a %s (b %s)` to say which",
                                 sign, rest, sign, rest);
    survey_add(tree->survey, (Problem){inner.span, message, hint, "grouping"});
}
