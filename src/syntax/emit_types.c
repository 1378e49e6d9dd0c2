/* Types become spaces. A few places need punctuation left behind, so that what remains parses as it did. */
#include "syntax/emit.h"

static void blank(parser *p, uint32_t start, uint32_t end, char first, char last) {
    if (!p->muted) edits_add(&p->edits, (edit){start, end, .kind = EDIT_BLANK, .first = first, .last = last});
}

void emit_erased(parser *p, uint32_t start) {
    blank(p, start, previous_end(p), 0, 0);
}

/* The semicolon keeps its neighbours apart, and is the body if one is needed. */
void emit_erased_statement(parser *p, uint32_t start) {
    blank(p, start, previous_end(p), ';', 0);
}

static bool spans_lines(const parser *p, uint32_t start, uint32_t end) {
    for (; start < end; start++) {
        if (lexer_newline_length(p->lexer.source + start)) return true;
    }
    return false;
}

/* No line may end after `async`, `return` or `yield`, so the parenthesis moves up. */
void emit_arrow_type_parameters(parser *p, uint32_t start) {
    if (spans_lines(p, start, here(p))) blank(p, start, here(p) + 1, '(', 0);
    else emit_erased(p, start);
}

/* No line may end before an arrow, so the parenthesis moves down. */
void emit_arrow_return_type(parser *p, uint32_t parenthesis, uint32_t start) {
    if (spans_lines(p, parenthesis, previous_end(p))) blank(p, parenthesis, previous_end(p), 0, ')');
    else emit_erased(p, start);
}
