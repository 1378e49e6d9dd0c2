/* Primary expressions, their members and calls, and the parentheses that may turn out to be an arrow's parameters. */
#include "syntax/emit.h"

static expression other(uint32_t start) {
    return (expression){E_OTHER, false, start};
}

static void parse_arguments(parser *p, expression callee) {
    call site = {.callee = callee, .inside.start = p->lexer.token.end};
    expect(p, T_OPEN_PAREN);
    for (; !at(p, T_CLOSE_PAREN); site.count++) {
        site.spreads |= eat(p, T_ELLIPSIS);
        site.last = parse_value(p, ALLOW_IN);
        site.last_end = previous_end(p);
        if (site.count == 0) {
            site.first = site.last;
            site.first_end = site.last_end;
        }
        if (at(p, T_CLOSE_PAREN) || eat(p, T_COMMA)) continue;
        if (p->function->is_async || !site.last.name || site.last.name->word != W_AWAIT) {
            parser_fail(p, site.last.start, "missing ) after argument list");
        }
        parser_unexpected(p);
    }
    site.inside.end = here(p);
    advance(p);
    if (callee.name && (callee.name->word || callee.name->kind != T_NAME)) emit_call(p, &site);
}

typedef struct {
    expression last;
    uint32_t count;
    bool only_fits_arrow, only_fits_arguments_or_arrow;
} parenthesized;

/* What TypeScript lets follow the name of a parameter. */
static bool strip_parameter_type(parser *p) {
    if (!at(p, T_QUESTION) && !at(p, T_COLON)) return false;
    strip_token(p, T_QUESTION);
    strip_annotation(p);
    if (eat(p, T_ASSIGN)) parse_value(p, ALLOW_IN);
    return true;
}

static parenthesized parse_parenthesized_list(parser *p) {
    parenthesized list = {0};
    expect(p, T_OPEN_PAREN);
    bool wants_more = true;
    for (; wants_more && !at(p, T_CLOSE_PAREN); list.count++) {
        list.only_fits_arguments_or_arrow |= eat(p, T_ELLIPSIS);
        list.last = parse_element(p, ALLOW_IN);
        if (list.last.kind == E_NAME) parser_push_target(p, list.last.name, list.last.start);
        if (p->typescript) list.only_fits_arrow |= strip_parameter_type(p);
        wants_more = eat(p, T_COMMA);
    }
    list.only_fits_arguments_or_arrow |= wants_more;
    expect(p, T_CLOSE_PAREN);
    return list;
}

static expression value_in_parentheses(parenthesized list, uint32_t start) {
    expression inner = list.last;
    if (list.count > 1) return (expression){E_OTHER, false, start, inner.kind == E_NAME ? inner.name : NULL};
    if (inner.kind == E_PATTERN || inner.kind == E_ASSIGNMENT) return other(start);
    return (expression){inner.kind == E_ARROW ? E_FUNCTION : inner.kind, false, start, inner.name};
}

/* `prefix` is the identifier `async`, if that came before; without an arrow it is then a function that is called. */
static expression parse_parentheses(parser *p, uint32_t start, const token *prefix, bool is_generic,
                                    expression_context context) {
    size_t first_target = p->targets.length;
    parenthesized list = parse_parenthesized_list(p);
    bool must_be_arrow = is_generic || list.only_fits_arrow || (!prefix && list.only_fits_arguments_or_arrow);
    if (p->typescript && at(p, T_COLON)) strip_arrow_return_type(p, must_be_arrow, context);
    if (at(p, T_ARROW)) return parse_arrow(p, start, prefix, first_target, context);
    if (must_be_arrow) parser_fail(p, previous_end(p) - 1, "Unexpected token ')'");
    p->targets.length = first_target;
    if (!prefix) return value_in_parentheses(list, start);
    scope_refer(p, prefix->name, prefix->start, prefix->end);
    return (expression){E_CALL, false, start};
}

static bool skip_arrow_type_parameters(parser *p) {
    skip_type_parameters(p);
    return at(p, T_OPEN_PAREN);
}

static bool strip_arrow_type_parameters(parser *p) {
    uint32_t start = here(p);
    if (!parser_attempt(p, skip_arrow_type_parameters)) return false;
    emit_arrow_type_parameters(p, start);
    return true;
}

static expression parse_generic_arrow(parser *p, expression_context context) {
    uint32_t start = here(p);
    if (!p->typescript) parser_unexpected(p);
    if (!strip_arrow_type_parameters(p)) parser_not_erasable(p, start, "angle-bracket type assertion");
    return parse_parentheses(p, start, NULL, true, context);
}

static expression parse_lone_parameter(parser *p, uint32_t start, token parameter, bool is_async, expression_context context) {
    size_t first_target = p->targets.length;
    parser_push_target(p, parameter.name, parameter.start);
    return parse_arrow(p, start, is_async, first_target, context);
}

/* After the identifier `async`. E_NAME if that is all it was. */
static __attribute__((noinline)) expression parse_after_async(parser *p, token prefix, expression_context context) {
    token next = p->lexer.token;
    if (at(p, T_OPEN_PAREN) || (p->typescript && at(p, T_LESS) && strip_arrow_type_parameters(p))) {
        return parse_parentheses(p, prefix.start, &prefix, false, context);
    }
    if (!at(p, T_NAME) || peek(p).kind != T_ARROW) return (expression){E_NAME};
    parse_identifier(p);
    return parse_lone_parameter(p, prefix.start, next, true, context);
}

static inline expression parse_name(parser *p, expression_context context, bool may_be_called) {
    token first = p->lexer.token;
    if (UNLIKELY(p->options->finds_commonjs_exports)) commonjs_find_exports(p);
    if (UNLIKELY(first.word == W_ASYNC) && at_async_function(p)) return parse_function_expression(p);
    parse_identifier(p);
    if (UNLIKELY(first.word == W_ASYNC) && may_be_called && !on_new_line(p)) {
        expression longer = parse_after_async(p, first, context);
        if (longer.kind != E_NAME) return longer;
    }
    if (at(p, T_ARROW)) return parse_lone_parameter(p, first.start, first, false, context);
    scope_refer(p, first.name, first.start, first.end);
    if (UNLIKELY(first.name->word == W_ARGUMENTS) && p->function->at_module_level) emit_module_arguments(p, first.start);
    return (expression){E_NAME, false, first.start, first.name};
}

static expression parse_import_expression(parser *p, bool may_be_called) {
    uint32_t start = here(p);
    advance(p);
    emit_import_expression(p, start);
    bool has_phase = eat(p, T_DOT);
    if (has_phase && eat_word(p, W_META)) {
        if (in_module(p)) return other(start);
        parser_fail_with(p, SYNTAX_NEEDS_MODULE, span_from(p, start), "Cannot use 'import.meta' outside a module");
    }
    if (has_phase) expect_word(p, W_SOURCE);
    if (!may_be_called) parser_fail(p, start, "Cannot use new with import");
    expect(p, T_OPEN_PAREN);
    if (at(p, T_CLOSE_PAREN)) parser_fail(p, start, "import() requires a specifier");
    parse_value(p, ALLOW_IN);
    if (eat(p, T_COMMA) && !at(p, T_CLOSE_PAREN)) {
        parse_value(p, ALLOW_IN);
        eat(p, T_COMMA);
    }
    expect(p, T_CLOSE_PAREN);
    return other(start);
}

static expression parse_primary(parser *p, expression_context context, bool may_be_called);
static expression parse_suffixes(parser *p, expression base, bool may_be_called);

static expression parse_new(parser *p) {
    uint32_t start = here(p);
    advance(p);
    if (eat(p, T_DOT)) {
        expect_word(p, W_TARGET);
        if (p->function->at_module_level) parser_fail(p, start, "new.target expression is not allowed here");
        return other(start);
    }
    descend(p);
    expression callee = parse_primary(p, ALLOW_IN, false);
    if (callee.kind == E_ARROW) parser_fail(p, start, "Malformed arrow function parameter list");
    if (callee.kind == E_NAME) scope_note_use(p, callee.name->reference, USE_CONSTRUCTED);
    callee = parse_suffixes(p, callee, false);
    if (at(p, T_OPEN_PAREN)) parse_arguments(p, callee);
    ascend(p);
    return other(start);
}

static inline expression parse_primary(parser *p, expression_context context, bool may_be_called) {
    uint32_t start = here(p);
    switch (current(p)) {
    case T_NAME: return parse_name(p, context, may_be_called);
    case T_OPEN_PAREN: return parse_parentheses(p, start, NULL, false, context);
    case T_OPEN_BRACKET: return parse_array(p);
    case T_OPEN_BRACE: return parse_object(p);
    case T_FUNCTION: return parse_function_expression(p);
    case T_CLASS: return parse_class_expression(p);
    case T_NEW: return parse_new(p);
    case T_IMPORT: return parse_import_expression(p, may_be_called);
    case T_LESS: return parse_generic_arrow(p, context);
    case T_THIS:
    case T_SUPER: advance(p); return other(start);
    case T_TEMPLATE_OPEN:
    case T_TEMPLATE_END: parse_template(p); return (expression){E_PRIMITIVE, false, start};
    case T_PRIVATE_NAME:
        if (peek(p).kind != T_IN) parser_unexpected(p);
        class_refer_to_private_name(p);
        break;
    case T_SLASH:
    case T_COMPOUND_ASSIGN:
        if (!at_character(p, '/')) parser_unexpected(p);
        if (!lexer_read_regexp(&p->lexer)) parser_fail(p, start, "Invalid regular expression: missing /");
        break;
    case T_NUMBER:
    case T_STRING:
    case T_TRUE:
    case T_FALSE:
    case T_NULL: break;
    default: parser_unexpected(p);
    }
    advance(p);
    return (expression){E_PRIMITIVE, false, start};
}

static inline expression parse_member_name(parser *p, expression object) {
    token member = p->lexer.token;
    if (at(p, T_PRIVATE_NAME)) class_refer_to_private_name(p);
    else if (!token_is_word(member)) parser_unexpected(p);
    advance(p);
    bool is_global = UNLIKELY(member.word == W_EVAL || member.word == W_FUNCTION) && object.kind == E_NAME &&
                     (object.name->word == W_GLOBAL_THIS || object.name->word == W_GLOBAL) && at(p, T_OPEN_PAREN);
    return (expression){is_global ? E_OTHER : E_MEMBER, false, object.start, member.name};
}

static inline expression parse_suffixes(parser *p, expression base, bool may_be_called) {
    for (;;) {
        switch (current(p)) {
        case T_DOT:
            advance(p);
            base = parse_member_name(p, base);
            break;
        case T_QUESTION_DOT:
            if (!may_be_called) parser_fail(p, here(p), "Invalid optional chain from new expression");
            advance(p);
            if (p->typescript && at(p, T_LESS)) strip_with(p, skip_type_arguments);
            if (!at(p, T_OPEN_PAREN) && !at(p, T_OPEN_BRACKET)) base = parse_member_name(p, base);
            else if (base.kind == E_NAME) base.kind = E_OTHER;
            break;
        case T_OPEN_BRACKET:
            advance(p);
            parse_expression(p, ALLOW_IN);
            expect(p, T_CLOSE_BRACKET);
            base = (expression){E_MEMBER, false, base.start};
            break;
        case T_OPEN_PAREN:
            if (!may_be_called) return base;
            parse_arguments(p, base);
            base = (expression){E_CALL, false, base.start};
            break;
        case T_TEMPLATE_OPEN:
        case T_TEMPLATE_END:
            parse_template(p);
            base = other(base.start);
            break;
        default:
            if (LIKELY(!p->typescript)) return base;
            if (at(p, T_NOT) && !on_new_line(p)) strip_token(p, T_NOT);
            else if (!strip_type_arguments_if_any(p)) return base;
        }
    }
}

expression parse_operand(parser *p, expression_context context) {
    expression base = parse_primary(p, context, true);
    return base.kind == E_ARROW ? base : parse_suffixes(p, base, true);
}
