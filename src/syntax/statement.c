#include "syntax/emit.h"

void parse_statements_until(parser *p, token_kind closer) {
    while (!at(p, closer)) parse_statement(p, IN_LIST);
}

static bool at_directive(const parser *p) {
    if (!at(p, T_STRING)) return false;
    token next = peek(p);
    if (next.kind == T_SEMICOLON || next.kind == T_CLOSE_BRACE || next.kind == T_END) return true;
    if (!next.after_newline || next.kind == T_IN || next.kind == T_INSTANCEOF) return false;
    return token_is_word(next) || next.kind == T_STRING || next.kind == T_NUMBER || next.kind == T_OPEN_BRACE ||
           next.kind == T_NOT || next.kind == T_TILDE || next.kind == T_UPDATE;
}

void parse_directives(parser *p) {
    while (at_directive(p)) {
        advance(p);
        end_statement(p);
    }
}

/* Returns the offset just inside the opening brace. */
static uint32_t parse_block(parser *p, bool follows_parameters) {
    scope block;
    uint32_t inside = p->lexer.token.end;
    scope_open(p, &block, here(p));
    block.follows_parameters = follows_parameters;
    expect(p, T_OPEN_BRACE);
    uint32_t first = here(p);
    parse_statements_until(p, T_CLOSE_BRACE);
    if (block.disposes) emit_disposal(p, first, here(p));
    advance(p);
    scope_close(p);
    return inside;
}

static void parse_condition(parser *p) {
    expect(p, T_OPEN_PAREN);
    parse_expression(p, ALLOW_IN);
    expect(p, T_CLOSE_PAREN);
}

static void parse_branch(parser *p) {
    if (LIKELY(!at(p, T_FUNCTION))) {
        parse_statement(p, AS_BODY);
        return;
    }
    scope implied_block;
    scope_open(p, &implied_block, here(p));
    parse_statement(p, AFTER_IF_OR_LABEL);
    scope_close(p);
}

static void parse_if(parser *p) {
    do {
        advance(p);
        parse_condition(p);
        parse_branch(p);
        if (!eat(p, T_ELSE)) return;
    } while (at(p, T_IF));
    parse_branch(p);
}

static void parse_with(parser *p) {
    if (in_module(p)) parser_fail(p, here(p), "Strict mode code may not include a with statement");
    advance(p);
    uint32_t start = here(p);
    parse_condition(p);
    syntax_span object = span_from(p, start);
    size_t earlier_edits = edits_count(&p->edits);
    parse_statement(p, AS_BODY);
    emit_with(p, object, earlier_edits);
}

static void parse_switch(parser *p) {
    scope cases;
    advance(p);
    parse_condition(p);
    scope_open(p, &cases, here(p));
    expect(p, T_OPEN_BRACE);
    while (!eat(p, T_CLOSE_BRACE)) {
        if (eat(p, T_CASE)) parse_expression(p, BEFORE_COLON);
        else expect(p, T_DEFAULT);
        expect(p, T_COLON);
        while (!at(p, T_CASE) && !at(p, T_DEFAULT) && !at(p, T_CLOSE_BRACE)) {
            uint32_t start = here(p);
            parse_statement(p, IN_LIST);
            if (cases.disposes) parser_fail(p, start, "A using declaration in a case clause needs a block around it");
        }
    }
    scope_close(p);
}

static void parse_catch(parser *p, bool follows_suspension) {
    catch_clause clause = {.follows_suspension = follows_suspension};
    scope parameter;
    scope_open(p, &parameter, here(p));
    if (eat(p, T_OPEN_PAREN)) {
        declaration caught = {at(p, T_NAME) ? BINDING_CATCH_NAME : BINDING_LET};
        clause.parameter = here(p);
        parse_binding(p, &caught);
        clause.name = caught.last;
        if (p->typescript) strip_annotation(p);
        expect(p, T_CLOSE_PAREN);
    }
    clause.inside = parse_block(p, true);
    emit_catch(p, &clause);
    scope_close(p);
}

static void parse_try(parser *p) {
    uint32_t suspensions = p->function->suspensions;
    advance(p);
    parse_block(p, false);
    if (!at(p, T_CATCH) && !at(p, T_FINALLY)) parser_fail(p, here(p), "Missing catch or finally after try");
    if (eat(p, T_CATCH)) parse_catch(p, p->function->suspensions != suspensions);
    if (!eat(p, T_FINALLY)) return;
    bool follows_suspension = p->function->suspensions != suspensions;
    uint32_t inside = parse_block(p, false);
    if (follows_suspension) emit_rejoin(p, inside);
}

static void parse_return(parser *p) {
    if (!p->function->may_return) parser_fail(p, here(p), "Illegal return statement");
    advance(p);
    if (!at_statement_end(p)) emit_return(p, parse_expression(p, ALLOW_IN));
    end_statement(p);
}

/* A lone identifier at the start of a statement is rare enough that only a colon just after it is worth a token's look. */
static bool at_label(const parser *p) {
    if (!at(p, T_NAME)) return false;
    uint8_t next = p->lexer.source[p->lexer.token.end];
    return next != '.' && next != '(' && peek(p).kind == T_COLON;
}

static void parse_labelled(parser *p, statement_context context) {
    uint32_t start = here(p);
    do {
        parse_identifier(p);
        advance(p);
    } while (at_label(p));
    if (at(p, T_FOR)) parse_for(p, start);
    else parse_statement(p, context == IN_LIST ? AFTER_IF_OR_LABEL : AS_BODY);
}

static _Noreturn void fail_lone_declaration(parser *p, uint32_t start) {
    parser_fail(p, start, "Lexical declaration cannot appear in a single-statement context");
}

static bool parse_variables(parser *p, statement_context context) {
    uint32_t start = here(p);
    if (context != IN_LIST && at_word(p, W_LET)) {
        token next = peek(p);
        if (next.after_newline && next.kind != T_OPEN_BRACKET) return false;
    }
    declaration d = {0};
    if (!parse_declaration_keyword(p, &d, false)) return false;
    if (context != IN_LIST && d.kind != BINDING_VAR) fail_lone_declaration(p, start);
    if (d.disposes && p->options->goal == SYNTAX_SCRIPT && !p->function->outer && p->scope == p->function->variables) {
        parser_fail(p, start, "A using declaration at the top of a script needs a block around it");
    }
    parse_declarators(p, &d, ALLOW_IN);
    parser_check_initializers(p, &d);
    end_statement(p);
    return true;
}

static bool at_import_declaration(const parser *p) {
    token_kind next = peek(p).kind;
    return next != T_OPEN_PAREN && next != T_DOT;
}

/* What starts with an identifier that means something to the grammar. True if it was a declaration. */
static bool parse_contextual_declaration(parser *p, statement_context context, bool *is_erased) {
    if (at_async_function(p) || (p->typescript && at_abstract_class(p))) {
        if (context != IN_LIST) fail_lone_declaration(p, here(p));
        *is_erased = (at_word(p, W_ASYNC) ? parse_function_declaration : parse_class_declaration)(p, false).is_erased;
        return true;
    }
    *is_erased = p->typescript && strip_type_declaration(p);
    return *is_erased || parse_variables(p, context);
}

static inline bool parse_any_statement(parser *p, statement_context context) {
    bool is_erased = false;
    switch (current(p)) {
    case T_OPEN_BRACE: parse_block(p, false); return false;
    case T_SEMICOLON: advance(p); return false;
    case T_VAR:
    case T_CONST: parse_variables(p, context); return false;
    case T_IF: parse_if(p); return false;
    case T_FOR: parse_for(p, here(p)); return false;
    case T_SWITCH: parse_switch(p); return false;
    case T_TRY: parse_try(p); return false;
    case T_RETURN: parse_return(p); return false;
    case T_WITH: parse_with(p); return false;
    case T_WHILE:
        advance(p);
        parse_condition(p);
        parse_statement(p, AS_BODY);
        return false;
    case T_DO:
        advance(p);
        parse_statement(p, AS_BODY);
        expect(p, T_WHILE);
        parse_condition(p);
        eat(p, T_SEMICOLON);
        return false;
    case T_BREAK:
    case T_CONTINUE:
        advance(p);
        if (!at_statement_end(p)) parse_identifier(p);
        end_statement(p);
        return false;
    case T_DEBUGGER:
        advance(p);
        end_statement(p);
        return false;
    case T_THROW:
        advance(p);
        if (on_new_line(p)) parser_fail(p, previous_end(p) - 1, "Illegal newline after throw");
        break;
    case T_FUNCTION:
        if (context == AS_BODY) fail_lone_declaration(p, here(p));
        return parse_function_declaration(p, false).is_erased;
    case T_CLASS:
        if (context != IN_LIST) parser_unexpected(p);
        return parse_class_declaration(p, false).is_erased;
    case T_ENUM:
        if (p->typescript) parser_not_erasable(p, here(p), "enum");
        break;
    case T_IMPORT:
        if (!at_import_declaration(p)) break;
        return parse_import_declaration(p);
    case T_EXPORT: return parse_export_declaration(p);
    case T_NAME:
        if (p->lexer.token.word && parse_contextual_declaration(p, context, &is_erased)) return is_erased;
        if (!at_label(p)) break;
        parse_labelled(p, context);
        return false;
    default: break;
    }
    parse_expression(p, ALLOW_IN);
    end_statement(p);
    return false;
}

bool parse_statement(parser *p, statement_context context) {
    descend(p);
    uint32_t start = here(p);
    bool is_traced = UNLIKELY(p->function->mark) && emit_traces_statement(p, context);
    bool is_erased = parse_any_statement(p, context);
    if (is_traced && !is_erased) emit_traced_statement(p, start, context);
    ascend(p);
    return is_erased;
}
