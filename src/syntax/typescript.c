/* TypeScript's declarations, and the one place where its grammar needs a look at code that follows. */
#include "syntax/emit.h"

enum { UNDECIDED, IS_RETURN_TYPE, IS_SECOND_BRANCH };

void parser_not_erasable(parser *p, uint32_t start, const char *what) {
    parser_fail_with(p, SYNTAX_NOT_ERASABLE, (syntax_span){start, p->lexer.token.end},
                     "TypeScript %s is not supported in strip-only mode", what);
}

bool at_abstract_class(const parser *p) {
    if (!at_word(p, W_ABSTRACT)) return false;
    token next = peek(p);
    return next.kind == T_CLASS && !next.after_newline;
}

static void skip_interface(parser *p) {
    advance(p);
    advance(p);
    if (at(p, T_LESS)) skip_type_parameters(p);
    if (at(p, T_EXTENDS)) skip_heritage_list(p);
    skip_type_members(p);
}

static void skip_type_alias(parser *p) {
    advance(p);
    advance(p);
    if (at(p, T_LESS)) skip_type_parameters(p);
    expect(p, T_ASSIGN);
    skip_type(p);
    end_statement(p);
}

static void skip_namespace_head(parser *p) {
    advance(p);
    do expect_any_word(p);
    while (eat(p, T_DOT));
}

static void skip_namespace_of_types(parser *p) {
    uint32_t start = here(p);
    if (at_word(p, W_MODULE)) parser_not_erasable(p, start, "`module` keyword");
    skip_namespace_head(p);
    for (expect(p, T_OPEN_BRACE); !eat(p, T_CLOSE_BRACE);) {
        if (!eat(p, T_SEMICOLON) && !parse_statement(p, IN_LIST)) parser_not_erasable(p, start, "namespace declaration");
    }
}

static void skip_ambient(parser *p) {
    advance(p);
    if (at(p, T_CONST) && peek(p).kind == T_ENUM) advance(p);
    if (at_word(p, W_MODULE) && peek(p).kind == T_STRING) {
        advance(p);
        advance(p);
        if (!at(p, T_OPEN_BRACE)) {
            end_statement(p);
            return;
        }
    } else if (at(p, T_ENUM) || at_word(p, W_MODULE) || at_word(p, W_NAMESPACE)) {
        skip_namespace_head(p);
    } else if (!eat_word(p, W_GLOBAL)) {
        parse_statement(p, IN_LIST);
        return;
    }
    if (!at(p, T_OPEN_BRACE)) parser_unexpected(p);
    skip_balanced(p);
}

static bool may_be_declared(token t) {
    switch (t.word) {
    case W_ABSTRACT:
    case W_ASYNC:
    case W_GLOBAL:
    case W_INTERFACE:
    case W_LET:
    case W_MODULE:
    case W_NAMESPACE:
    case W_TYPE: return true;
    default: return t.kind == T_VAR || t.kind == T_CONST || t.kind == T_FUNCTION || t.kind == T_CLASS || t.kind == T_ENUM;
    }
}

bool strip_type_declaration(parser *p) {
    void (*skip)(parser * p);
    switch (p->lexer.token.word) {
    case W_INTERFACE: skip = skip_interface; break;
    case W_TYPE: skip = skip_type_alias; break;
    case W_MODULE:
    case W_NAMESPACE: skip = skip_namespace_of_types; break;
    case W_DECLARE: skip = skip_ambient; break;
    default: return false;
    }
    token next = peek(p);
    if (next.after_newline || next.word == W_AS || next.word == W_SATISFIES) return false;
    if (skip == skip_ambient ? !may_be_declared(next) : next.kind != T_NAME) return false;
    uint32_t start = here(p);
    p->muted++;
    skip(p);
    p->muted--;
    emit_erased_statement(p, start);
    return true;
}

static bool skip_return_type_before_arrow(parser *p) {
    skip_return_type(p);
    return at(p, T_ARROW);
}

/* In `a ? (b) : c => d`, `c` is a return type only if another colon follows the arrow function. */
static bool skip_arrow_before_colon(parser *p) {
    if (!skip_return_type_before_arrow(p)) return false;
    /* Whether it is async is not known here, and `await x` parses only if it is. */
    parse_arrow(p, here(p), true, p->targets.length, BEFORE_COLON);
    return at(p, T_COLON);
}

bool strip_arrow_return_type(parser *p, bool is_certain, expression_context context) {
    uint32_t parenthesis = previous_end(p) - 1, start = here(p);
    if (!is_certain && context & BEFORE_COLON) {
        uint32_t *verdict = parser_verdict(p);
        lexer bookmark = p->lexer;
        if (*verdict == UNDECIDED) *verdict = parser_attempt(p, skip_arrow_before_colon) ? IS_RETURN_TYPE : IS_SECOND_BRANCH;
        p->lexer = bookmark;
        if (*verdict == IS_SECOND_BRANCH) return false;
    }
    if (!parser_attempt(p, skip_return_type_before_arrow)) return false;
    emit_arrow_return_type(p, parenthesis, start);
    return true;
}
