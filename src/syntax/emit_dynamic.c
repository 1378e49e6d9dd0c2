/* import(), import.meta, and the calls that compile text, which is rewritten in turn. Each goes to the origin of this source.
 */
#include "syntax/emit.h"

static const char *on_origin(parser *p, const char *before, const char *member) {
    p->result->needs_origin = true;
    return EMIT_FORMAT(p, "%s" SYNTAX_HELPERS ".origins[%u].%s", before, p->options->origin, member);
}

/* The keyword becomes a property name. */
void emit_import_expression(parser *p, uint32_t start) {
    emit_insert(p, EDIT_PREFIX, start, on_origin(p, "", ""));
}

/* The callee is passed too, since only at run time is it known to be the real one. */
void emit_call(parser *p, const call *site) {
    if (p->options->only_follows_context) return;
    const name *callee = site->callee.name;
    if (site->callee.kind == E_MEMBER) {
        if (callee->kind == T_CATCH || callee->word == W_THEN || callee->word == W_ALL_SETTLED) emit_promise_call(p, site);
    } else if (callee->word == W_PROMISE) {
        if (site->count == 1 && call_ends_in_function(site)) emit_executor(p, (syntax_span){site->last.start, site->last_end});
    } else if (callee->word == W_EVAL && site->count > 0 && !site->spreads) {
        const char *method = site->callee.kind == E_NAME ? "directEval(eval," : "indirectEval(eval,";
        emit_around(p, (syntax_span){site->inside.start, site->first_end}, on_origin(p, "", method), ")");
    } else if ((callee->word == W_FUNCTION || callee->word == W_ASYNC_FUNCTION) && site->count > 0) {
        const char *method = EMIT_FORMAT(p, "functionArguments(%.*s,", NAME_ARGUMENTS(callee));
        emit_around(p, site->inside, on_origin(p, "...", method), ")");
    }
}
