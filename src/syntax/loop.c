/* The three forms of `for`. */
#include "syntax/emit.h"

static bool at_in_or_of(const parser *p) {
    return at(p, T_IN) || at_word(p, W_OF);
}

/* Up to the first semicolon, or to `in` or `of`. */
static void parse_first_clause(parser *p, declaration *d) {
    uint32_t start = here(p);
    if (parse_declaration_keyword(p, d, true)) {
        parse_declarators(p, d, NO_IN);
        if (!at_in_or_of(p)) parser_check_initializers(p, d);
        else if (d->disposes && (at(p, T_IN) || d->has_initializer)) parser_fail(p, start, "Invalid 'using' in a loop");
        return;
    }
    if (at(p, T_SEMICOLON)) return;
    size_t first_target = p->targets.length;
    expression left = parse_element(p, NO_IN);
    if (at_in_or_of(p)) parse_as_assigned(p, left, first_target);
    else if (eat(p, T_COMMA)) parse_expression(p, NO_IN);
    p->targets.length = first_target;
}

static void parse_counting_rest(parser *p) {
    expect(p, T_SEMICOLON);
    if (!at(p, T_SEMICOLON)) parse_expression(p, ALLOW_IN);
    expect(p, T_SEMICOLON);
    if (!at(p, T_CLOSE_PAREN)) parse_expression(p, ALLOW_IN);
}

void parse_for(parser *p, uint32_t start) {
    advance(p);
    bool awaits = p->function->is_async && eat_word(p, W_AWAIT);
    scope head;
    scope_open(p, &head, here(p));
    expect(p, T_OPEN_PAREN);
    declaration d = {0};
    parse_first_clause(p, &d);

    syntax_span iterable = {NO_OFFSET};
    if (eat_word(p, W_OF)) iterable = span_from(p, parse_value(p, ALLOW_IN).start);
    else if (awaits) parser_unexpected(p);
    else if (eat(p, T_IN)) parse_expression(p, ALLOW_IN);
    else parse_counting_rest(p);
    if (awaits) emit_async_iterable(p, iterable);
    expect(p, T_CLOSE_PAREN);

    uint32_t body = here(p);
    parse_statement(p, AS_BODY);
    if (d.disposes && iterable.start) emit_disposal_of_each(p, body, &d);
    else if (d.disposes) emit_disposal_of_loop(p, start);
    if (awaits) emit_for_await(p, start, body);
    scope_close(p);
}
