/* The engine has no hook for the errors that it throws, so they are given their stack where a program receives them. */
#include "syntax/emit.h"

static bool is_used_since(parser *p, const name *variable, uint32_t offset) {
    return variable->last_use >= offset || names_intern(&p->names, BYTES("eval"))->last_use >= offset;
}

/* The call has its own `try` because the stack may be full. */
static void emit_adoption(parser *p, const catch_clause *clause) {
    if (clause->name && is_used_since(p, clause->name, clause->inside)) {
        const char *call = EMIT_FORMAT(p, "try{" SYNTAX_HELPERS ".caught(%.*s)}catch{}", NAME_ARGUMENTS(clause->name));
        emit_insert(p, EDIT_OPEN, clause->inside, call);
    } else if (!clause->name && clause->parameter != NO_OFFSET) {
        emit_around(p, span_from(p, clause->parameter),
                    THROWN "){try{" SYNTAX_HELPERS ".caught(" THROWN ");throw " THROWN "}catch(", "}");
    }
}

void emit_catch(parser *p, const catch_clause *clause) {
    if (!p->options->only_follows_context) emit_adoption(p, clause);
    if (clause->follows_suspension) emit_rejoin(p, clause->inside);
}

/* `then(() => {}, b)`, `then(null, b)` or `then(a, () => {})`: what is called is no other method of that name. */
static bool looks_like_then(const parser *p, const call *site) {
    expression_kind first = site->first.kind;
    if (site->count != 2 || site->spreads) return false;
    if (first == E_PRIMITIVE) return strncmp((const char *)p->lexer.source + site->first.start, "null", strlen("null")) == 0;
    return call_ends_in_function(site) || first == E_ARROW || first == E_FUNCTION;
}

/* The helpers replace `catch` and `allSettled`, but not `then`, which would take the engine off its fast paths. */
void emit_promise_call(parser *p, const call *site) {
    if (site->callee.name->word != W_THEN) p->result->needs_helpers = true;
    else if (looks_like_then(p, site))
        emit_around(p, (syntax_span){site->last.start, site->last_end}, SYNTAX_HELPERS ".catching(", ")");
}
