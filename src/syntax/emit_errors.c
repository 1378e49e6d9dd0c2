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

/*
 * The helpers replace Promise.prototype.catch, but not `then`, which would take the engine off its fast paths. A handler that
 * is written in place is wrapped instead: nothing else knows its identity.
 */
void emit_promise_call(parser *p, const call *site) {
    if (site->callee.name->kind == T_CATCH) {
        p->result->needs_helpers = true;
    } else if (site->count == 2 && call_ends_in_function(site)) {
        emit_around(p, (syntax_span){site->last.start, site->last_end}, SYNTAX_HELPERS ".catching(", ")");
    }
}
