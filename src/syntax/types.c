/* TypeScript's types, which are read only to find where they end. */
#include "syntax/emit.h"

/* The verdict on an opening bracket is this, or the offset just after its group. */
enum { GROUP_FAILS = 1 };

static void skip_type_in(parser *p, bool may_be_conditional);

void strip_with(parser *p, void (*skip)(parser *p)) {
    uint32_t start = here(p);
    p->muted++;
    skip(p);
    p->muted--;
    emit_erased(p, start);
}

void strip_token(parser *p, token_kind kind) {
    uint32_t start = here(p);
    if (eat(p, kind)) emit_erased(p, start);
}

static void skip_annotation(parser *p) {
    if (eat(p, T_COLON)) skip_type(p);
}

void strip_annotation(parser *p) {
    if (at(p, T_COLON)) strip_with(p, skip_annotation);
}

/* Takes one character of an operator such as >> or >=. */
static void expect_angle(parser *p, char angle) {
    if (!at_character(p, angle)) parser_unexpected(p);
    p->lexer.token.end = here(p) + 1;
    advance(p);
}

/* Attempts nest, and each would read the groups inside it anew. An error leaves its verdict on every group that it cuts short.
 */
static void skip_group_once(parser *p, void (*skip)(parser *p)) {
    uint32_t *verdict = parser_verdict(p);
    if (*verdict > GROUP_FAILS) {
        p->lexer.token.end = *verdict;
        advance(p);
        return;
    }
    if (*verdict == GROUP_FAILS && parser_is_attempting(p)) parser_unexpected(p);
    *verdict = GROUP_FAILS;
    skip(p);
    *verdict = previous_end(p);
}

static void skip_type_list(parser *p) {
    expect_angle(p, '<');
    do skip_type(p);
    while (eat(p, T_COMMA) && !at_character(p, '>'));
    expect_angle(p, '>');
}

void skip_type_arguments(parser *p) {
    skip_group_once(p, skip_type_list);
}

void skip_type_parameters(parser *p) {
    for (expect_angle(p, '<'); !at_character(p, '>');) {
        while (at(p, T_CONST) || at(p, T_IN) || (at(p, T_NAME) && peek(p).kind == T_NAME)) advance(p);
        expect(p, T_NAME);
        if (eat(p, T_EXTENDS)) skip_type(p);
        if (eat(p, T_ASSIGN)) skip_type(p);
        if (!eat(p, T_COMMA)) break;
    }
    expect_angle(p, '>');
}

static void skip_template_type(parser *p) {
    while (eat(p, T_TEMPLATE_OPEN)) {
        skip_type(p);
        if (!at(p, T_CLOSE_BRACE)) parser_unexpected(p);
        lexer_read_template(&p->lexer);
    }
    expect(p, T_TEMPLATE_END);
}

static void skip_to_closer(parser *p) {
    token_kind closer = at(p, T_OPEN_BRACE) ? T_CLOSE_BRACE : at(p, T_OPEN_BRACKET) ? T_CLOSE_BRACKET : T_CLOSE_PAREN;
    descend(p);
    for (advance(p); !eat(p, closer);) {
        if (at(p, T_OPEN_BRACE) || at(p, T_OPEN_BRACKET) || at(p, T_OPEN_PAREN)) skip_balanced(p);
        else if (at(p, T_TEMPLATE_OPEN)) skip_template_type(p);
        else if (at(p, T_END) || at(p, T_INVALID)) parser_unexpected(p);
        else advance(p);
    }
    ascend(p);
}

void skip_balanced(parser *p) {
    skip_group_once(p, skip_to_closer);
}

static bool skip_parameter_name(parser *p) {
    if (!at(p, T_OPEN_BRACE) && !at(p, T_OPEN_BRACKET)) return eat(p, T_NAME) || eat(p, T_THIS);
    skip_balanced(p);
    return true;
}

static void skip_signature(parser *p) {
    if (at_character(p, '<')) skip_type_parameters(p);
    for (expect(p, T_OPEN_PAREN); !eat(p, T_CLOSE_PAREN); end_element(p, T_CLOSE_PAREN)) {
        eat(p, T_ELLIPSIS);
        if (!skip_parameter_name(p)) parser_unexpected(p);
        eat(p, T_QUESTION);
        skip_annotation(p);
    }
}

/* After the colon or arrow. */
static void skip_result(parser *p) {
    token next = peek(p);
    if (at_word(p, W_ASSERTS) && !next.after_newline && (next.kind == T_NAME || next.kind == T_THIS)) {
        advance(p);
        advance(p);
        if (on_new_line(p) || !eat_word(p, W_IS)) return;
    } else if ((at(p, T_NAME) || at(p, T_THIS)) && next.word == W_IS && !next.after_newline) {
        advance(p);
        advance(p);
    }
    skip_type(p);
}

void skip_return_type(parser *p) {
    expect(p, T_COLON);
    skip_result(p);
}

/* An index signature, a mapped key or a computed one. */
static void skip_bracketed_key(parser *p) {
    advance(p);
    token_kind next = peek(p).kind;
    if (next == T_COLON || next == T_IN) {
        advance(p);
        advance(p);
    }
    skip_type(p);
    if (eat_word(p, W_AS)) skip_type(p);
    expect(p, T_CLOSE_BRACKET);
}

static void skip_type_member(parser *p) {
    eat(p, T_SIGN);
    if ((at_word(p, W_READONLY) || at_word(p, W_GET) || at_word(p, W_SET)) && token_is_property_key(peek(p))) advance(p);
    if (at(p, T_OPEN_BRACKET)) skip_bracketed_key(p);
    else if (token_is_property_key(p->lexer.token)) advance(p);
    else if (!at(p, T_OPEN_PAREN) && !at(p, T_LESS)) parser_unexpected(p);
    eat(p, T_SIGN);
    eat(p, T_QUESTION);
    if (at(p, T_OPEN_PAREN) || at(p, T_LESS)) skip_signature(p);
    if (at(p, T_COLON)) skip_return_type(p);
}

void skip_type_members(parser *p) {
    for (expect(p, T_OPEN_BRACE); !eat(p, T_CLOSE_BRACE);) {
        skip_type_member(p);
        if (!eat(p, T_COMMA)) end_statement(p);
    }
}

static void skip_tuple(parser *p) {
    for (advance(p); !eat(p, T_CLOSE_BRACKET); end_element(p, T_CLOSE_BRACKET)) {
        eat(p, T_ELLIPSIS);
        token_kind next = token_is_word(p->lexer.token) ? peek(p).kind : T_END;
        if (next == T_COLON || next == T_QUESTION) advance(p);
        else skip_type(p);
        eat(p, T_QUESTION);
        skip_annotation(p);
    }
}

/* A dotted name, which may start with import("x"), and its type arguments. */
static void skip_reference(parser *p) {
    bool is_import = at(p, T_IMPORT);
    expect_any_word(p);
    if (is_import && at(p, T_OPEN_PAREN)) skip_balanced(p);
    while (eat(p, T_DOT)) {
        if (!eat(p, T_PRIVATE_NAME)) expect_any_word(p);
    }
    bool opens_list = at(p, T_LESS) || (at_character(p, '<') && p->lexer.source[here(p) + 1] == '<');
    if (opens_list && !on_new_line(p)) skip_type_arguments(p);
}

void skip_heritage_list(parser *p) {
    advance(p);
    do skip_reference(p);
    while (eat(p, T_COMMA));
}

/* These take no type arguments, so in `a as number < b` the bracket is an operator. */
static bool at_comparable_keyword(const parser *p) {
    static const char *const keywords[] = {"any", "bigint", "boolean", "never", "number", "string", "unknown"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (bytes_equal(name_text(p->lexer.token.name), bytes_of_text(keywords[i]))) return peek(p).kind != T_DOT;
    }
    return false;
}

static void skip_primary_type(parser *p) {
    switch (current(p)) {
    case T_OPEN_PAREN:
        advance(p);
        skip_type(p);
        expect(p, T_CLOSE_PAREN);
        break;
    case T_OPEN_BRACE: skip_type_members(p); break;
    case T_OPEN_BRACKET: skip_tuple(p); break;
    case T_TEMPLATE_OPEN:
    case T_TEMPLATE_END: skip_template_type(p); break;
    case T_SIGN:
        advance(p);
        expect(p, T_NUMBER);
        break;
    case T_NAME:
        if (at_comparable_keyword(p)) advance(p);
        else skip_reference(p);
        break;
    case T_TYPEOF: advance(p); // fallthrough
    case T_IMPORT: skip_reference(p); break;
    case T_STRING:
    case T_NUMBER:
    case T_TRUE:
    case T_FALSE:
    case T_NULL:
    case T_VOID:
    case T_THIS: advance(p); break;
    default: parser_unexpected(p);
    }
}

static bool skip_infer_constraint(parser *p) {
    advance(p);
    skip_type_in(p, false);
    return !at(p, T_QUESTION);
}

static bool at_type_operator(const parser *p) {
    if (!at_word(p, W_KEYOF) && !at_word(p, W_READONLY) && !at_word(p, W_UNIQUE)) return false;
    token next = peek(p);
    return token_is_property_key(next) || next.kind == T_OPEN_PAREN || next.kind == T_OPEN_BRACE ||
           next.kind == T_TEMPLATE_OPEN || next.kind == T_TEMPLATE_END;
}

static void skip_operand_type(parser *p, bool may_be_conditional) {
    while (at_type_operator(p)) advance(p);
    if (at_word(p, W_INFER) && peek(p).kind == T_NAME) {
        advance(p);
        advance(p);
        if (!at(p, T_EXTENDS)) return;
        if (!may_be_conditional) {
            skip_infer_constraint(p);
            return;
        }
        uint32_t *is_condition = parser_verdict(p);
        if (!*is_condition) *is_condition = !parser_attempt(p, skip_infer_constraint);
        return;
    }
    skip_primary_type(p);
    while (!on_new_line(p) && eat(p, T_OPEN_BRACKET)) {
        if (!at(p, T_CLOSE_BRACKET)) skip_type(p);
        expect(p, T_CLOSE_BRACKET);
    }
}

static bool skip_start_of_parameters(parser *p) {
    advance(p);
    if (at(p, T_CLOSE_PAREN) || at(p, T_ELLIPSIS)) return true;
    if (!skip_parameter_name(p)) return false;
    return at(p, T_COLON) || at(p, T_COMMA) || at(p, T_QUESTION) || (eat(p, T_CLOSE_PAREN) && at(p, T_ARROW));
}

static bool at_function_type(parser *p) {
    if (!at(p, T_OPEN_PAREN)) return at(p, T_LESS) || at(p, T_NEW) || (at_word(p, W_ABSTRACT) && peek(p).kind == T_NEW);
    lexer bookmark = p->lexer;
    bool is_function = parser_attempt(p, skip_start_of_parameters);
    p->lexer = bookmark;
    return is_function;
}

static void skip_union(parser *p, bool may_be_conditional) {
    while (eat(p, T_UNION_OR_INTERSECTION)) continue;
    do {
        if (at_function_type(p)) {
            eat_word(p, W_ABSTRACT);
            eat(p, T_NEW);
            skip_signature(p);
            expect(p, T_ARROW);
            skip_result(p);
            return;
        }
        skip_operand_type(p, may_be_conditional);
    } while (eat(p, T_UNION_OR_INTERSECTION));
}

static void skip_type_in(parser *p, bool may_be_conditional) {
    descend(p);
    skip_union(p, may_be_conditional);
    while (may_be_conditional && !on_new_line(p) && eat(p, T_EXTENDS)) {
        skip_type_in(p, false);
        expect(p, T_QUESTION);
        skip_type(p);
        expect(p, T_COLON);
        skip_union(p, true);
    }
    ascend(p);
}

void skip_type(parser *p) {
    skip_type_in(p, true);
}

/* TypeScript's rule: they are type arguments unless what follows could be the right side of a comparison. */
static bool skip_type_arguments_of_expression(parser *p) {
    skip_type_arguments(p);
    bool was_split = here(p) == previous_end(p) && (at_character(p, '>') || at_character(p, '='));
    switch (current(p)) {
    case T_OPEN_PAREN:
    case T_TEMPLATE_OPEN:
    case T_TEMPLATE_END: return true;
    case T_SIGN:
    case T_LESS:
    case T_GREATER: return false;
    case T_NUMBER:
    case T_STRING:
    case T_PRIVATE_NAME:
    case T_OPEN_BRACKET:
    case T_OPEN_BRACE:
    case T_NOT:
    case T_TILDE:
    case T_UPDATE:
    case T_SLASH: return on_new_line(p);
    case T_IN:
    case T_INSTANCEOF: return true;
    default:
        return !was_split && (on_new_line(p) || !token_is_word(p->lexer.token) || at_word(p, W_AS) || at_word(p, W_SATISFIES));
    }
}

bool strip_type_arguments_if_any(parser *p) {
    uint32_t start = here(p);
    if (!at_character(p, '<') || at(p, T_COMPOUND_ASSIGN)) return false;
    if (!parser_attempt(p, skip_type_arguments_of_expression)) return false;
    emit_erased(p, start);
    return true;
}
