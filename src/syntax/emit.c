#include "syntax/emit.h"

static bool is_silent(const parser *p) {
    return p->muted || p->options->only_strips_types;
}

void emit_insert(parser *p, edit_kind kind, uint32_t offset, const char *text) {
    if (is_silent(p)) return;
    edits_add(&p->edits, (edit){offset, offset, .kind = kind, .text = text});
    /* A function's own wrapper is the one edit that no text of an inner function shows. */
    p->result->needs_helpers |= kind != EDIT_PROLOGUE && offset < p->lexer.length;
}

void emit_around(parser *p, syntax_span span, const char *open, const char *close) {
    emit_insert(p, EDIT_OPEN, span.start, open);
    emit_insert(p, EDIT_CLOSE, span.end, close);
}

void emit_remove(parser *p, syntax_span span) {
    if (!is_silent(p)) edits_add(&p->edits, (edit){span.start, span.end, .kind = EDIT_REMOVE});
}

void emit_automatic_semicolon(parser *p) {
    edit *last = edits_furthest(&p->edits);
    if (!last || last->end != previous_end(p) || p->muted || !on_new_line(p)) return;
    if (last->kind != EDIT_BLANK) emit_insert(p, EDIT_CLOSE, last->end, ";");
    else if (!at(p, T_END) && !at(p, T_CLOSE_BRACE)) last->first = ';';
}

void emit_shebang(parser *p, uint32_t end) {
    if (in_module(p) || p->options->goal == SYNTAX_FUNCTION_BODY) emit_remove(p, (syntax_span){0, end});
}

void emit_end_of_last_line(parser *p, bool more_follows) {
    if (more_follows && p->options->goal != SYNTAX_SCRIPT) emit_insert(p, EDIT_CLOSE, p->lexer.length, "\n");
}

void emit_function_wrapper(parser *p) {
    emit_insert(p, EDIT_PROLOGUE, 0, EMIT_FORMAT(p, "(function (%s) {", p->options->parameters));
    emit_insert(p, EDIT_CLOSE, p->lexer.length, "})");
}

void emit_with(parser *p, syntax_span object, size_t earlier_edits) {
    if (edits_count(&p->edits) > earlier_edits) emit_around(p, object, "(" SYNTAX_HELPERS ".withoutOurs(", "))");
}
