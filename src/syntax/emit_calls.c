/* For the tracer: each function says when it starts, stops and ends, and which statement it is at (see tools/trace/calls.js).
 */
#include "syntax/emit.h"

#define TRACER SYNTAX_HELPERS "Tracer"
#define CALL SYNTAX_HELPERS "Call"

uint32_t emit_mark(const parser *p, uint32_t offset, syntax_mark_kind kind) {
    return p->options->marks_from ? (p->options->marks_from + offset) * SYNTAX_MARK_KINDS + kind : 0;
}

/* A function that has a frame reports its suspensions and its end through that. */
static const char *entry(parser *p) {
    return EMIT_FORMAT(p, TRACER ".enter(%u%s)", p->function->mark, p->function->suspensions ? "," FRAME : "");
}

void emit_traced_body(parser *p, uint32_t start, uint32_t end) {
    const function_state *function = p->function;
    if (LIKELY(!function->mark)) return;
    if (start == end) {
        if (function->outer) emit_insert(p, EDIT_CLOSE, end, EMIT_FORMAT(p, ";%s.leave()", entry(p)));
        return;
    }
    /* Declarations at the top of a file, or that clash, would mean something else in a block. */
    if (!function->outer) emit_insert(p, EDIT_CLOSE, end, "\n;" CALL ".leave();");
    else if (function->redeclares_a_function) emit_insert(p, EDIT_CLOSE, end, ";" CALL ".leave();");
    else if (!function->suspensions) emit_around(p, (syntax_span){start, end}, "try{", "}finally{" CALL ".leave()}");
    emit_insert(p, EDIT_OPEN, start, EMIT_FORMAT(p, "const " CALL "=%s;", entry(p)));
}

void emit_traced_value(parser *p, syntax_span value) {
    if (LIKELY(!p->function->mark)) return;
    if (p->function->suspensions) emit_around(p, value, EMIT_FORMAT(p, "(%s,", entry(p)), ")");
    else emit_around(p, value, EMIT_FORMAT(p, "{const " CALL "=%s;try{return ", entry(p)), "}finally{" CALL ".leave()}}");
}

void emit_traced_yield(parser *p, uint32_t start, uint32_t operand) {
    if (LIKELY(!p->function->mark) || p->function->is_async) return;
    if (operand == NO_OFFSET) emit_insert(p, EDIT_SUFFIX, previous_end(p), CALL ".yield()");
    else emit_around(p, span_from(p, operand), CALL ".yield(", ")");
    emit_around(p, span_from(p, start), CALL ".resume(", ")");
}

bool emit_traces_statement(const parser *p, statement_context context) {
    token_kind first = current(p);
    /* Without braces of its own it gets some, which would part a loop from its label. */
    if (context != IN_LIST) return first == T_NAME || first == T_THIS || first == T_RETURN || first == T_THROW;
    if (first == T_IMPORT) return peek(p).kind == T_OPEN_PAREN;
    if (first == T_EXPORT) return peek(p).kind == T_CONST || peek(p).kind == T_VAR || peek(p).word == W_LET;
    return first != T_FUNCTION && first != T_SEMICOLON && first != T_OPEN_BRACE && first != T_TRY && !at_async_function(p);
}

void emit_traced_statement(parser *p, uint32_t start, statement_context context) {
    const char *report =
        EMIT_FORMAT(p, "%s" CALL ".at(%u);", context == IN_LIST ? "" : "{", emit_mark(p, start, SYNTAX_MARK_STATEMENT));
    if (context == IN_LIST) emit_insert(p, EDIT_OPEN, start, report);
    else emit_around(p, span_from(p, start), report, "}");
}
