/*
 * The engine has no hook at `await`, so a function that suspends keeps a frame, and tells it each time that it stops, goes on
 * or ends. The frame carries the async context across.
 */
#include "syntax/emit.h"

#define OPEN_FRAME(factory) "const " FRAME "=" SYNTAX_HELPERS "." factory "();"
#define LEAVE_FRAME "}finally{" FRAME ".leave()}"

static bool in_async_generator(const parser *p) {
    return p->function->is_async && p->function->is_generator;
}

static void suspend_around(parser *p, syntax_span operand, const char *open) {
    p->function->suspensions++;
    emit_around(p, operand, open, ")");
}

void emit_await(parser *p, uint32_t start, uint32_t operand) {
    p->function->suspensions++;
    emit_insert(p, EDIT_OPEN, operand, FRAME ".suspend(");
    emit_around(p, span_from(p, start), FRAME ".resume(", "))");
}

void emit_yield(parser *p, uint32_t start, uint32_t operand, bool delegates) {
    emit_traced_yield(p, start, operand);
    if (!in_async_generator(p)) return;
    if (operand == NO_OFFSET) {
        suspend_around(p, span_from(p, start), FRAME ".resume(");
        emit_insert(p, EDIT_SUFFIX, previous_end(p), FRAME ".yield()");
        return;
    }
    suspend_around(p, span_from(p, operand), delegates ? FRAME ".iterate(" : FRAME ".yield(");
    emit_around(p, span_from(p, start), FRAME ".resume(", ")");
}

static bool may_be_thenable(expression value) {
    return value.kind != E_PRIMITIVE && value.kind != E_ARROW;
}

void emit_return(parser *p, expression value) {
    if (in_async_generator(p)) {
        p->function->suspensions++;
        emit_around(p, span_from(p, value.start), FRAME ".suspend((", "))");
    } else if (p->function->is_async && may_be_thenable(value)) {
        emit_around(p, span_from(p, value.start), SYNTAX_HELPERS ".carry((", "))");
    }
}

void emit_arrow_value(parser *p, expression value) {
    emit_return(p, value);
    emit_traced_value(p, span_from(p, value.start));
    if (p->function->suspensions)
        emit_around(p, span_from(p, value.start), "{" OPEN_FRAME("frame") "try{return ", LEAVE_FRAME "}");
}

void emit_function_body(parser *p, uint32_t start, uint32_t end) {
    if (p->scope->disposes) emit_disposal(p, start, end);
    if (!p->function->suspensions) return;
    if (!p->function->redeclares_a_function) emit_around(p, (syntax_span){start, end}, "try{", LEAVE_FRAME);
    emit_insert(p, EDIT_OPEN, start, in_async_generator(p) ? OPEN_FRAME("generatorFrame") : OPEN_FRAME("frame"));
}

void emit_async_iterable(parser *p, syntax_span iterable) {
    suspend_around(p, iterable, FRAME ".iterate(");
}

/* The `finally` covers every way out of the loop, each of which may follow a wait for the iterator to close. */
void emit_for_await(parser *p, uint32_t start, uint32_t body) {
    emit_around(p, span_from(p, body), "{" FRAME ".rejoin();", "}");
    emit_around(p, span_from(p, start), "try{", "}finally{" FRAME ".rejoin()}");
}

void emit_rejoin(parser *p, uint32_t inside) {
    emit_insert(p, EDIT_OPEN, inside, FRAME ".rejoin();");
}

/* The `resolve` that it is given may be called with a thenable. */
void emit_executor(parser *p, syntax_span executor) {
    emit_around(p, executor, SYNTAX_HELPERS ".executor(", ")");
}
