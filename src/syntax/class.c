#include "syntax/emit.h"

static void parse_static_block(parser *p) {
    function_state state;
    scope no_parameters;
    function_enter(p, &state, (function_kind){0});
    state.may_return = false;
    scope_open(p, &no_parameters, here(p));
    parse_function_body(p);
    scope_close(p);
    function_leave(p);
}

static void parse_field_rest(parser *p) {
    if (p->typescript) {
        if (!on_new_line(p)) strip_token(p, T_NOT);
        strip_annotation(p);
    }
    if (eat(p, T_ASSIGN)) {
        function_state initializer;
        function_enter(p, &initializer, (function_kind){0});
        parse_value(p, ALLOW_IN);
        function_leave(p);
    }
    end_statement(p);
}

static bool at_modifier(const parser *p) {
    switch (p->lexer.token.word) {
    case W_STATIC: break;
    case W_ABSTRACT:
    case W_DECLARE:
    case W_OVERRIDE:
    case W_PRIVATE:
    case W_PROTECTED:
    case W_PUBLIC:
    case W_READONLY:
        if (p->typescript) break;
        // fallthrough
    default: return false;
    }
    token next = peek(p);
    if (at_word(p, W_STATIC) && next.kind == T_OPEN_BRACE) return true;
    return (token_is_property_key(next) || next.kind == T_STAR) && (at_word(p, W_STATIC) || !next.after_newline);
}

static bool skip_index_signature(parser *p) {
    expect(p, T_OPEN_BRACKET);
    if (!eat(p, T_NAME) || !eat(p, T_COLON)) return false;
    skip_type(p);
    expect(p, T_CLOSE_BRACKET);
    if (eat(p, T_COLON)) skip_type(p);
    if (!eat(p, T_COMMA)) end_statement(p);
    return true;
}

/* False if the member is all types. */
static bool parse_member(parser *p) {
    uint32_t start = here(p);
    bool is_real = true;
    while (at_modifier(p)) {
        token modifier = p->lexer.token;
        advance(p);
        if (modifier.word == W_STATIC && at(p, T_OPEN_BRACE)) {
            parse_static_block(p);
            return true;
        }
        if (modifier.word == W_ABSTRACT || modifier.word == W_DECLARE) is_real = false;
        /* A field before it may have relied on this word to end. */
        if (modifier.word != W_STATIC && modifier.start == start) emit_erased_statement(p, start);
        else if (modifier.word != W_STATIC) emit_erased(p, modifier.start);
    }
    if (p->typescript && at(p, T_OPEN_BRACKET) && parser_attempt(p, skip_index_signature)) return false;

    /* A field named `get` may end where a generator starts, and parse_method_prefix leaves that alone. */
    function_kind kind = {0};
    bool is_method = parse_method_prefix(p, &kind);
    if (at(p, T_PRIVATE_NAME)) p->lexer.token.name->is_private_member = true;
    parse_property_key(p);
    if (p->typescript) strip_token(p, T_QUESTION);
    if (!is_method && !at(p, T_OPEN_PAREN) && !(p->typescript && at(p, T_LESS))) {
        parse_field_rest(p);
    } else if (!parse_function_rest(p, kind, true)) {
        end_statement(p);
        return false;
    }
    return is_real;
}

static void parse_class_rest(parser *p, name *own_name, uint32_t start) {
    scope inside;
    descend(p);
    scope_open(p, &inside, start);
    if (own_name) scope_declare(p, own_name, BINDING_CONST, start);
    if (p->typescript && at(p, T_LESS)) strip_with(p, skip_type_parameters);
    if (eat(p, T_EXTENDS)) {
        size_t first_target = p->targets.length;
        parse_operand(p, ALLOW_IN);
        p->targets.length = first_target;
        if (p->typescript && at_character(p, '<')) strip_with(p, skip_type_arguments);
    }
    if (p->typescript && at_word(p, W_IMPLEMENTS)) strip_with(p, skip_heritage_list);
    expect(p, T_OPEN_BRACE);
    while (!eat(p, T_CLOSE_BRACE)) {
        uint32_t member = here(p);
        if (!eat(p, T_SEMICOLON) && !parse_member(p)) emit_erased_statement(p, member);
    }
    scope_close(p);
    ascend(p);
}

static bool at_class_name(const parser *p) {
    return at(p, T_NAME) && !(p->typescript && at_word(p, W_IMPLEMENTS));
}

expression parse_class_expression(parser *p) {
    uint32_t start = here(p);
    advance(p);
    parse_class_rest(p, at_class_name(p) ? parse_identifier(p) : NULL, start);
    return (expression){E_FUNCTION, false, start};
}

declared parse_class_declaration(parser *p, bool name_is_optional) {
    uint32_t start = here(p);
    if (eat_word(p, W_ABSTRACT)) emit_erased(p, start);
    expect(p, T_CLASS);
    declared class = {.name_slot = here(p)};
    if (!name_is_optional || at_class_name(p)) class.name = parse_identifier(p);
    parse_class_rest(p, class.name, start);
    if (class.name) scope_declare(p, class.name, BINDING_LET, class.name_slot);
    return class;
}

void class_refer_to_private_name(parser *p) {
    if (!p->lexer.token.name->is_private_member) buf_append(&p->early_private_names, bytes_at(&p->lexer.token, sizeof(token)));
}

void class_check_private_names(parser *p) {
    for (uint32_t i = 0; i < ITEM_COUNT(token, p->early_private_names); i++) {
        token use = ITEMS(token, p->early_private_names)[i];
        if (use.name->is_private_member) continue;
        parser_fail_with(p, SYNTAX_INVALID, (syntax_span){use.start, use.end},
                         "Private field '#%.*s' must be declared in an enclosing class", NAME_ARGUMENTS(use.name));
    }
}
