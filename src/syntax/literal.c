/* Arrays, objects and templates. */
#include "syntax/parser.h"

/* Whether the element could be assigned to. */
static bool parse_possible_target(parser *p) {
    expression element = parse_element(p, ALLOW_IN);
    if (element.kind == E_NAME) parser_push_target(p, element.name, element.start);
    return element.kind == E_NAME || element.kind == E_MEMBER || element.kind == E_PATTERN || element.kind == E_ASSIGNMENT;
}

expression parse_array(parser *p) {
    expression array = {E_PATTERN, false, here(p)};
    size_t first_target = p->targets.length;
    for (advance(p); !eat(p, T_CLOSE_BRACKET); end_element(p, T_CLOSE_BRACKET)) {
        if (at(p, T_COMMA)) continue;
        eat(p, T_ELLIPSIS);
        if (!parse_possible_target(p)) array.kind = E_OTHER;
        if (array.kind == E_OTHER) p->targets.length = first_target;
    }
    return array;
}

void parse_property_key(parser *p) {
    if (!token_is_property_key(p->lexer.token)) parser_unexpected(p);
    bool is_computed = at(p, T_OPEN_BRACKET);
    advance(p);
    if (!is_computed) return;
    parse_value(p, ALLOW_IN);
    expect(p, T_CLOSE_BRACKET);
}

/* Reads the key again, as a variable. */
static void parse_shorthand(parser *p, token key) {
    p->lexer.token = key;
    parse_identifier(p);
    scope_refer(p, key.name, key.start, key.end);
    scope_note_use(p, key.name->reference, USE_SHORTHAND);
    parser_push_target(p, key.name, key.start);
    if (eat(p, T_ASSIGN)) parse_value(p, ALLOW_IN);
}

/* Whether the property could be part of a pattern. */
static bool parse_property(parser *p) {
    if (eat(p, T_ELLIPSIS)) return parse_possible_target(p);
    function_kind kind = {0};
    bool is_method = parse_method_prefix(p, &kind);
    token key = p->lexer.token;
    parse_property_key(p);
    if (is_method || at(p, T_OPEN_PAREN) || (p->typescript && at(p, T_LESS))) {
        parse_function_rest(p, kind, false);
        return false;
    }
    if (eat(p, T_COLON)) return parse_possible_target(p);
    if (key.kind != T_NAME) parser_unexpected(p);
    parse_shorthand(p, key);
    return true;
}

expression parse_object(parser *p) {
    expression object = {E_PATTERN, false, here(p)};
    size_t first_target = p->targets.length;
    for (advance(p); !eat(p, T_CLOSE_BRACE); end_element(p, T_CLOSE_BRACE)) {
        if (!parse_property(p)) object.kind = E_OTHER;
        if (object.kind == E_OTHER) p->targets.length = first_target;
    }
    return object;
}

void parse_template(parser *p) {
    while (eat(p, T_TEMPLATE_OPEN)) {
        parse_expression(p, ALLOW_IN);
        if (!at(p, T_CLOSE_BRACE)) parser_fail(p, here(p), "Missing } in template expression");
        lexer_read_template(&p->lexer);
    }
    expect(p, T_TEMPLATE_END);
}
