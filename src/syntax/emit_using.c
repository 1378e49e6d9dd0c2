/* `using` becomes `const`, and its scope a `try` statement that disposes of what was added to a list. */
#include "syntax/emit.h"

#define RESOURCES SYNTAX_HELPERS "Resources"
#define RECORD_FAILURE "catch(" THROWN "){" RESOURCES ".fail(" THROWN ")}"

void emit_using_keyword(parser *p, uint32_t start, const declaration *d) {
    p->function->suspensions += d->awaits;
    emit_insert(p, EDIT_PREFIX, start, "const ");
    emit_remove(p, span_from(p, start));
}

static const char *addition(parser *p, const declaration *d) {
    return EMIT_FORMAT(p, RESOURCES ".%s(%.*s)", d->awaits ? "addAsync" : "add", NAME_ARGUMENTS(d->last));
}

/* As a further declarator, so that an anonymous function still takes the variable's name. */
void emit_using_declarator(parser *p, const declaration *d) {
    emit_insert(p, EDIT_CLOSE, previous_end(p), EMIT_FORMAT(p, ",{}=%s", addition(p, d)));
}

const char *emit_disposal_opening(void) {
    return "const " RESOURCES "=" SYNTAX_HELPERS ".resources();try{";
}

const char *emit_disposal_closing(const parser *p) {
    if (p->scope->disposes_asynchronously) {
        return "}" RECORD_FAILURE "finally{for(;" FRAME ".rejoin()," RESOURCES ".disposeUntilWait();)"
               "try{await " FRAME ".suspend(" RESOURCES ".awaited)}" RECORD_FAILURE "}";
    }
    if (p->function->suspensions) return "}" RECORD_FAILURE "finally{" FRAME ".rejoin();" RESOURCES ".disposeUntilWait()}";
    return "}" RECORD_FAILURE "finally{" RESOURCES ".disposeUntilWait()}";
}

void emit_disposal(parser *p, uint32_t start, uint32_t end) {
    emit_around(p, (syntax_span){start, end}, emit_disposal_opening(), emit_disposal_closing(p));
}

void emit_disposal_of_loop(parser *p, uint32_t start) {
    emit_disposal(p, start, previous_end(p));
    emit_around(p, span_from(p, start), "{", "}");
}

void emit_disposal_of_each(parser *p, uint32_t body, const declaration *d) {
    emit_insert(p, EDIT_OPEN, body, EMIT_FORMAT(p, "const{}=%s;", addition(p, d)));
    emit_disposal_of_loop(p, body);
}
