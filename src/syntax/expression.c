/* Operators. Nothing here is evaluated, so precedence among the binary ones does not matter and they are read in a loop. */
#include "syntax/emit.h"

void parser_push_target(parser *p, name *bound, uint32_t start) {
    PUSH_ITEM(target, p->targets, bound, start, bound->reference);
}

static void check_simple_target(parser *p, expression left, const char *complaint) {
    if (left.kind == E_NAME) scope_note_use(p, left.name->reference, USE_WRITTEN);
    else if (left.kind != E_MEMBER && (left.kind != E_CALL || in_module(p))) parser_fail(p, left.start, complaint);
}

void parse_as_assigned(parser *p, expression left, size_t first_target) {
    if (left.kind != E_PATTERN) {
        check_simple_target(p, left, "Invalid left-hand side in assignment");
        return;
    }
    for (size_t i = first_target / sizeof(target); i < ITEM_COUNT(target, p->targets); i++) {
        scope_note_use(p, ITEMS(target, p->targets)[i].reference, USE_WRITTEN);
    }
}

static expression parse_unary(parser *p);

static expression parse_prefixed(parser *p) {
    token operator= p->lexer.token;
    descend(p);
    advance(p);
    expression operand = parse_unary(p);
    ascend(p);
    if (operand.kind == E_ARROW) parser_fail(p, operator.start, "Malformed arrow function parameter list");
    if (operator.kind == T_UPDATE) check_simple_target(p, operand, "Invalid left-hand side expression in prefix operation");
    if (operator.kind == T_DELETE && operand.kind == E_NAME && in_module(p)) {
        parser_fail(p, operand.start, "Delete of an unqualified identifier in strict mode.");
    }
    if (operator.word == W_AWAIT) emit_await(p, operator.start, operand.start);
    /* What `await` gives is no thenable, which is all that the emitters ask of a primitive. */
    return (expression){E_PRIMITIVE, operator.kind != T_UPDATE, operator.start };
}

static inline expression parse_unary_in(parser *p, expression_context context) {
    switch (current(p)) {
    case T_NAME:
        if (LIKELY(!at_word(p, W_AWAIT) || !p->function->is_async)) break;
        // fallthrough
    case T_NOT:
    case T_TILDE:
    case T_SIGN:
    case T_UPDATE:
    case T_TYPEOF:
    case T_VOID:
    case T_DELETE: return parse_prefixed(p);
    default: break;
    }
    expression operand = parse_operand(p, context);
    if (LIKELY(!at(p, T_UPDATE)) || on_new_line(p) || operand.kind == E_ARROW) return operand;
    check_simple_target(p, operand, "Invalid left-hand side expression in postfix operation");
    advance(p);
    return (expression){E_PRIMITIVE, false, operand.start};
}

static expression parse_unary(parser *p) {
    return parse_unary_in(p, ALLOW_IN);
}

static inline bool at_binary_operator(const parser *p, expression_context context) {
    token_kind kind = current(p);
    return (kind >= T_SIGN && kind <= T_OTHER_BINARY) || kind == T_INSTANCEOF || (kind == T_IN && !(context & NO_IN));
}

static void skip_assertion(parser *p) {
    advance(p);
    if (!eat(p, T_CONST)) skip_type(p);
}

static bool strip_assertion(parser *p) {
    if (!(at_word(p, W_AS) || at_word(p, W_SATISFIES)) || on_new_line(p)) return false;
    strip_with(p, skip_assertion);
    return true;
}

static inline expression parse_binary(parser *p, expression_context context) {
    expression whole = parse_unary_in(p, context);
    if (whole.kind == E_ARROW) return whole;
    for (bool follows_unary = whole.is_unary, gives_operand = false;;) {
        if (!at_binary_operator(p, context)) {
            if (UNLIKELY(p->typescript) && strip_assertion(p)) continue;
            return whole;
        }
        if (UNLIKELY(at(p, T_POWER)) && follows_unary) {
            parser_fail(p, whole.start,
                        "Unary operator used immediately before exponentiation expression. "
                        "Parenthesis must be used to disambiguate operator precedence");
        }
        if (UNLIKELY(at(p, T_LESS))) emit_less_than(p);
        /* Only &&, || and ?? can give one of their operands. */
        gives_operand |= at(p, T_OTHER_BINARY) && (at_character(p, '&') || at_character(p, '|') || at_character(p, '?'));
        advance(p);
        expression right = parse_unary(p);
        if (right.kind == E_ARROW) parser_fail(p, whole.start, "Malformed arrow function parameter list");
        follows_unary = right.is_unary;
        whole = (expression){gives_operand ? E_OTHER : E_PRIMITIVE, false, whole.start};
    }
}

static bool at_yield_operand(const parser *p) {
    switch (current(p)) {
    case T_CLOSE_PAREN:
    case T_CLOSE_BRACKET:
    case T_COMMA:
    case T_COLON:
    case T_IN: return false;
    default: return !at_statement_end(p);
    }
}

static expression parse_yield(parser *p, expression_context context) {
    uint32_t start = here(p), operand = NO_OFFSET;
    advance(p);
    bool delegates = !on_new_line(p) && eat(p, T_STAR);
    if (delegates || at_yield_operand(p)) operand = parse_value(p, context).start;
    emit_yield(p, start, operand, delegates);
    return (expression){E_OTHER, false, start};
}

/* In TypeScript a question mark may instead make a parameter of an arrow function optional. */
static inline bool at_conditional(const parser *p) {
    if (!at(p, T_QUESTION)) return false;
    if (LIKELY(!p->typescript)) return true;
    token_kind next = peek(p).kind;
    return next != T_COLON && next != T_COMMA && next != T_CLOSE_PAREN && next != T_ASSIGN;
}

/* Stops before the question mark of a conditional, and then sets `is_condition`. */
static inline expression parse_assignment(parser *p, expression_context context, bool *is_condition) {
    *is_condition = false;
    if (UNLIKELY(at_word(p, W_YIELD)) && p->function->is_generator) return parse_yield(p, context);
    size_t first_target = p->targets.length;
    expression left = parse_binary(p, context);
    if (left.kind == E_ARROW) return left;
    if (!at(p, T_ASSIGN) && !at(p, T_COMPOUND_ASSIGN)) {
        *is_condition = at_conditional(p);
        return left;
    }
    bool is_plain = at(p, T_ASSIGN);
    if (is_plain) parse_as_assigned(p, left, first_target);
    else check_simple_target(p, left, "Invalid left-hand side in assignment");
    if (left.kind != E_PATTERN) p->targets.length = first_target;
    if (left.kind == E_NAME) parser_push_target(p, left.name, left.start);
    advance(p);
    parse_value(p, context);
    return (expression){is_plain ? E_ASSIGNMENT : E_OTHER, false, left.start};
}

expression parse_element(parser *p, expression_context context) {
    size_t first_target = p->targets.length;
    uint32_t start = here(p);
    expression whole;
    descend(p);
    /* A chain of conditionals is read in a loop, since generated code has long ones. */
    for (bool is_condition = true; is_condition;) {
        whole = parse_assignment(p, context, &is_condition);
        if (!is_condition) break;
        advance(p);
        parse_value(p, BEFORE_COLON);
        expect(p, T_COLON);
    }
    ascend(p);
    if (whole.start != start) whole = (expression){E_OTHER, false, start};
    if (whole.kind != E_PATTERN && whole.kind != E_ASSIGNMENT) p->targets.length = first_target;
    return whole;
}

expression parse_value(parser *p, expression_context context) {
    size_t first_target = p->targets.length;
    expression value = parse_element(p, context);
    p->targets.length = first_target;
    return value;
}

expression parse_expression(parser *p, expression_context context) {
    expression whole = parse_value(p, context);
    while (eat(p, T_COMMA)) {
        parse_value(p, context);
        whole = (expression){E_OTHER, false, whole.start};
    }
    return whole;
}
