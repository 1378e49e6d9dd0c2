/* Variable declarations, and the patterns that they share with parameters. */
#include "syntax/emit.h"

static void parse_bound_name(parser *p, declaration *d) {
    syntax_span span = token_span(p);
    if (UNLIKELY(p->options->finds_commonjs_exports) && at(p, T_NAME)) commonjs_find_exports(p);
    d->last = parse_identifier(p);
    if (UNLIKELY(d->last->word == W_LET) && d->kind >= BINDING_LET) {
        parser_fail(p, span.start, "let is disallowed as a lexically bound name");
    }
    scope_declare(p, d->last, d->kind, span.start);
    if (d->is_exported) module_export_variable(p, d->last, span);
}

static void parse_binding_with_default(parser *p, declaration *d) {
    parse_binding(p, d);
    if (eat(p, T_ASSIGN)) parse_value(p, ALLOW_IN);
}

static void parse_array_pattern(parser *p, declaration *d) {
    for (advance(p); !eat(p, T_CLOSE_BRACKET); end_element(p, T_CLOSE_BRACKET)) {
        if (at(p, T_COMMA)) continue;
        eat(p, T_ELLIPSIS);
        parse_binding_with_default(p, d);
    }
}

static void parse_object_pattern(parser *p, declaration *d) {
    for (advance(p); !eat(p, T_CLOSE_BRACE); end_element(p, T_CLOSE_BRACE)) {
        bool has_key = !eat(p, T_ELLIPSIS) && (!at(p, T_NAME) || peek(p).kind == T_COLON);
        if (has_key) {
            parse_property_key(p);
            expect(p, T_COLON);
        }
        parse_binding_with_default(p, d);
    }
}

void parse_binding(parser *p, declaration *d) {
    if (!at(p, T_OPEN_BRACKET) && !at(p, T_OPEN_BRACE)) {
        parse_bound_name(p, d);
        return;
    }
    if (d->disposes) parser_unexpected(p);
    descend(p);
    if (at(p, T_OPEN_BRACKET)) parse_array_pattern(p, d);
    else parse_object_pattern(p, d);
    ascend(p);
    d->last = NULL;
}

static bool at_let_declaration(const parser *p) {
    token_kind next = peek(p).kind;
    return next == T_NAME || next == T_OPEN_BRACKET || next == T_OPEN_BRACE;
}

/* `ahead` is at what may be the word `using`. */
static bool starts_using(lexer ahead, bool may_precede_of) {
    if (ahead.token.word != W_USING) return false;
    lexer_next(&ahead);
    if (ahead.token.kind != T_NAME || ahead.token.after_newline) return false;
    if (ahead.token.word != W_OF || !may_precede_of) return true;
    token_kind next = lexer_peek(&ahead).kind;
    return next == T_ASSIGN || next == T_SEMICOLON || next == T_COLON;
}

static bool at_await_using(const parser *p) {
    if (!at_word(p, W_AWAIT) || !p->function->is_async) return false;
    lexer ahead = p->lexer;
    lexer_next(&ahead);
    return !ahead.token.after_newline && starts_using(ahead, false);
}

bool parse_declaration_keyword(parser *p, declaration *d, bool in_loop_head) {
    uint32_t start = here(p);
    if (at(p, T_VAR)) {
        d->kind = BINDING_VAR;
    } else if (at(p, T_CONST)) {
        d->kind = BINDING_CONST;
    } else if (at_word(p, W_LET) && at_let_declaration(p)) {
        d->kind = BINDING_LET;
    } else if (at_await_using(p) || (at_word(p, W_USING) && starts_using(p->lexer, in_loop_head))) {
        d->kind = BINDING_CONST;
        d->disposes = p->scope->disposes = true;
        d->awaits = eat_word(p, W_AWAIT);
        p->scope->disposes_asynchronously |= d->awaits;
    } else {
        return false;
    }
    advance(p);
    if (d->disposes) emit_using_keyword(p, start, d);
    if (p->typescript && at(p, T_ENUM)) parser_not_erasable(p, start, "enum");
    return true;
}

void parse_declarators(parser *p, declaration *d, expression_context context) {
    do {
        parse_binding(p, d);
        if (p->typescript) {
            if (!on_new_line(p)) strip_token(p, T_NOT);
            strip_annotation(p);
        }
        d->count++;
        d->has_initializer = eat(p, T_ASSIGN);
        if (d->has_initializer) parse_value(p, context);
        else d->lacks_initializer |= d->kind == BINDING_CONST || !d->last;
        if (d->disposes && d->has_initializer) emit_using_declarator(p, d);
    } while (eat(p, T_COMMA));
}

void parser_check_initializers(parser *p, const declaration *d) {
    if (!d->lacks_initializer || p->muted) return;
    const char *what = d->disposes ? "using" : d->last ? "const" : "destructuring";
    syntax_span last = {previous_end(p) - 1, previous_end(p)};
    if (d->last && !d->has_initializer && !p->typescript) last.start = last.end - d->last->length;
    parser_fail_with(p, SYNTAX_INVALID, last, "Missing initializer in %s declaration", what);
}
