/* Functions, methods and arrows. */
#include "syntax/emit.h"

void function_enter(parser *p, function_state *state, function_kind kind) {
    *state = (function_state){p->function, NULL, kind.is_async, kind.is_generator, .may_return = true};
    p->function = state;
}

void function_leave(parser *p) {
    p->function = p->function->outer;
}

static void skip_this_parameter(parser *p) {
    advance(p);
    if (eat(p, T_COLON)) skip_type(p);
    end_element(p, T_CLOSE_PAREN);
}

static void refuse_parameter_property(parser *p) {
    token_word word = p->lexer.token.word;
    if (word != W_PUBLIC && word != W_PRIVATE && word != W_PROTECTED && word != W_READONLY && word != W_OVERRIDE) return;
    if (peek(p).kind == T_NAME) parser_not_erasable(p, here(p), "parameter property");
}

static void parse_parameters(parser *p) {
    declaration parameters = {BINDING_PARAMETER};
    expect(p, T_OPEN_PAREN);
    if (p->typescript && at(p, T_THIS)) strip_with(p, skip_this_parameter);
    for (; !eat(p, T_CLOSE_PAREN); end_element(p, T_CLOSE_PAREN)) {
        if (p->typescript) refuse_parameter_property(p);
        eat(p, T_ELLIPSIS);
        parse_binding(p, &parameters);
        if (p->typescript) {
            strip_token(p, T_QUESTION);
            strip_annotation(p);
        }
        if (eat(p, T_ASSIGN)) parse_value(p, ALLOW_IN);
    }
}

void parse_function_body(parser *p) {
    scope variables;
    scope_open(p, &variables, here(p));
    variables.follows_parameters = true;
    p->function->variables = &variables;
    expect(p, T_OPEN_BRACE);
    parse_directives(p);
    uint32_t start = here(p);
    parse_statements_until(p, T_CLOSE_BRACE);
    emit_traced_body(p, start, here(p));
    emit_function_body(p, start, here(p));
    advance(p);
    p->function->variables = NULL;
    scope_close(p);
}

bool parse_function_rest(parser *p, function_kind kind, bool body_is_optional) {
    function_state state;
    scope parameters;
    descend(p);
    function_enter(p, &state, kind);
    state.mark = emit_mark(p, here(p), SYNTAX_MARK_FUNCTION);
    scope_open(p, &parameters, here(p));
    if (p->typescript && at(p, T_LESS)) strip_with(p, skip_type_parameters);
    parse_parameters(p);
    if (p->typescript && at(p, T_COLON)) strip_with(p, skip_return_type);
    bool has_body = at(p, T_OPEN_BRACE) || !(p->typescript && body_is_optional);
    if (has_body) parse_function_body(p);
    scope_close(p);
    function_leave(p);
    ascend(p);
    return has_body;
}

bool at_async_function(const parser *p) {
    if (!at_word(p, W_ASYNC)) return false;
    token next = peek(p);
    return next.kind == T_FUNCTION && !next.after_newline;
}

static function_kind parse_function_keywords(parser *p) {
    function_kind kind = {eat_word(p, W_ASYNC)};
    expect(p, T_FUNCTION);
    kind.is_generator = eat(p, T_STAR);
    return kind;
}

expression parse_function_expression(parser *p) {
    uint32_t start = here(p);
    function_kind kind = parse_function_keywords(p);
    scope own_name;
    scope_open(p, &own_name, start);
    if (at(p, T_NAME)) {
        /* Whether it may be called `await` or `yield` depends on its own kind. */
        function_state state;
        function_enter(p, &state, kind);
        scope_declare(p, parse_identifier(p), BINDING_CONST, start);
        function_leave(p);
    }
    parse_function_rest(p, kind, false);
    scope_close(p);
    return (expression){E_FUNCTION, false, start};
}

declared parse_function_declaration(parser *p, bool name_is_optional) {
    uint32_t start = here(p);
    function_kind kind = parse_function_keywords(p);
    declared function = {.name_slot = here(p)};
    if (!name_is_optional && at(p, T_OPEN_PAREN)) parser_fail(p, start, "Function statements require a function name");
    if (!name_is_optional || at(p, T_NAME)) function.name = parse_identifier(p);
    function.is_erased = !parse_function_rest(p, kind, true);
    if (function.is_erased) {
        end_statement(p);
        emit_erased_statement(p, start);
    } else if (function.name) {
        scope_declare(p, function.name, BINDING_FUNCTION, function.name_slot);
    }
    return function;
}

expression parse_arrow(parser *p, uint32_t start, bool is_async, size_t first_target, expression_context context) {
    if (on_new_line(p)) parser_unexpected(p);
    expect(p, T_ARROW);
    function_state state;
    scope parameters;
    function_enter(p, &state, (function_kind){is_async});
    state.mark = emit_mark(p, start, SYNTAX_MARK_ARROW);
    state.at_module_level = state.outer->at_module_level;
    scope_open(p, &parameters, start);
    for (size_t i = first_target / sizeof(target); i < ITEM_COUNT(target, p->targets); i++) {
        target parameter = ITEMS(target, p->targets)[i];
        scope_declare(p, parameter.name, BINDING_PARAMETER, parameter.start);
    }
    p->targets.length = first_target;
    if (at(p, T_OPEN_BRACE)) parse_function_body(p);
    else emit_arrow_value(p, parse_value(p, context));
    scope_close(p);
    function_leave(p);
    return (expression){E_ARROW, false, start};
}

bool parse_method_prefix(parser *p, function_kind *kind) {
    if (at_word(p, W_GET) || at_word(p, W_SET)) {
        if (!token_is_property_key(peek(p))) return false;
        advance(p);
        return true;
    }
    if (at_word(p, W_ASYNC)) {
        token next = peek(p);
        kind->is_async = !next.after_newline && (token_is_property_key(next) || next.kind == T_STAR);
        if (kind->is_async) advance(p);
    }
    kind->is_generator = eat(p, T_STAR);
    return kind->is_async || kind->is_generator;
}
