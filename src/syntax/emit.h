/*
 * The edits, apart from the grammar. A rule calls its emitter just after reading a construct, so where only a start is given,
 * the construct ends with the previous token. What the inserted code calls is in modules/helpers/.
 */
#pragma once

#include "syntax/parser.h"

#define FRAME SYNTAX_HELPERS "Frame"
#define THROWN SYNTAX_HELPERS "Thrown"

/* emit.c */
/* `text` must last as long as the parser. */
void emit_insert(parser *p, edit_kind kind, uint32_t offset, const char *text);
void emit_around(parser *p, syntax_span span, const char *open, const char *close);
void emit_remove(parser *p, syntax_span span);
#define EMIT_FORMAT(p, ...) arena_printf(&(p)->names.arena, __VA_ARGS__)
#define NAME_ARGUMENTS(n) (int)(n)->length, (n)->text
/* An edited end may no longer stop where it did, so it gets its semicolon in writing. */
void emit_automatic_semicolon(parser *p);
void emit_shebang(parser *p, uint32_t end);
/* What is added after the text must not fall into a comment on its last line. */
void emit_end_of_last_line(parser *p, bool more_follows);
void emit_function_wrapper(parser *p);
/* `earlier_edits` is their count before the body was read. */
void emit_with(parser *p, syntax_span object, size_t earlier_edits);

/* emit_types.c */
void emit_erased(parser *p, uint32_t start);
void emit_erased_statement(parser *p, uint32_t start);
void emit_arrow_type_parameters(parser *p, uint32_t start);
void emit_arrow_return_type(parser *p, uint32_t parenthesis, uint32_t start);

/* emit_async.c */
void emit_await(parser *p, uint32_t start, uint32_t operand);
void emit_yield(parser *p, uint32_t start, uint32_t operand, bool delegates);
void emit_return(parser *p, expression value);
void emit_arrow_value(parser *p, expression value);
/* `start` is after the directives. */
void emit_function_body(parser *p, uint32_t start, uint32_t end);
void emit_async_iterable(parser *p, syntax_span iterable);
void emit_for_await(parser *p, uint32_t start, uint32_t body);
/* At the start of a block that a rejection may have led to. */
void emit_rejoin(parser *p, uint32_t inside);

void emit_executor(parser *p, syntax_span executor);

/* emit_using.c: each is called with the scope that disposes still open. */
void emit_using_keyword(parser *p, uint32_t start, const declaration *d);
void emit_using_declarator(parser *p, const declaration *d);
const char *emit_disposal_opening(void);
const char *emit_disposal_closing(const parser *p);
void emit_disposal(parser *p, uint32_t start, uint32_t end);
void emit_disposal_of_each(parser *p, uint32_t body, const declaration *d);
void emit_disposal_of_loop(parser *p, uint32_t start);

/* emit_errors.c */
typedef struct {
    uint32_t parameter; /* NO_OFFSET if there is none */
    name *name;         /* NULL for a pattern */
    uint32_t inside;
    bool follows_suspension;
} catch_clause;

typedef struct {
    expression callee, first, last;
    syntax_span inside; /* the parentheses */
    uint32_t count, first_end, last_end;
    bool spreads;
} call;

/* Whether the last argument is a function that is written in place. */
static inline bool call_ends_in_function(const call *site) {
    return !site->spreads && (site->last.kind == E_ARROW || site->last.kind == E_FUNCTION);
}

void emit_catch(parser *p, const catch_clause *clause);
void emit_promise_call(parser *p, const call *site);

/* emit_calls.c: these do nothing in a function that has no mark. */
uint32_t emit_mark(const parser *p, uint32_t offset, syntax_mark_kind kind);
/* Before the other edits of that body or value. */
void emit_traced_body(parser *p, uint32_t start, uint32_t end);
void emit_traced_value(parser *p, syntax_span value);
void emit_traced_yield(parser *p, uint32_t start, uint32_t operand);
/* In a function that has a mark: asked at a statement's first token, and then called after its last. */
bool emit_traces_statement(const parser *p, statement_context context);
void emit_traced_statement(parser *p, uint32_t start, statement_context context);

/* emit_dynamic.c */
void emit_import_expression(parser *p, uint32_t start);
/* For a call whose callee has a name that the lexer knows. */
void emit_call(parser *p, const call *site);

/* emit_module.c */
void emit_removed_declaration(parser *p, uint32_t start);
void emit_removed_keywords(parser *p, syntax_span keywords);
void emit_default_value(parser *p, syntax_span keywords, bool takes_name, bool is_declaration);
void emit_default_function(parser *p, syntax_span keywords, uint32_t name_slot);
void emit_module_arguments(parser *p, uint32_t start);
void emit_less_than(parser *p);
void emit_module(parser *p);
void emit_outer_import_references(parser *p, name *imported);
