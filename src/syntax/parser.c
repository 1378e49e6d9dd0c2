/* Errors, automatic semicolons, identifiers, and trying a rule that may not fit. */
#include "syntax/parser.h"

#include <pthread.h>

#include "base/memory.h"
#include "syntax/emit.h"

enum { LONGEST_QUOTED_TOKEN = 200, STACK_MARGIN = 32 * 1024 };

void parser_fail_with(parser *p, syntax_status status, syntax_span span, const char *format, ...) {
    if (parser_is_attempting(p) && status != SYNTAX_PAST_LIMIT) longjmp(*p->on_error, 1);
    buf message = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    p->result->message = arena_copy_text(p->lasting, buf_bytes(&message));
    p->result->status = status;
    p->result->error = span;
    buf_free(&message);
    longjmp(*p->on_fatal_error, 1);
}

void parser_fail(parser *p, uint32_t start, const char *message) {
    parser_fail_with(p, SYNTAX_INVALID, start < previous_end(p) ? span_from(p, start) : token_span(p), "%s", message);
}

/* A worker may have a small stack, and eval may be called with little of any left. */
static bool stack_has_room(void) {
    static _Thread_local void *lowest;
    pthread_attr_t attributes;
    size_t size;
    if (!lowest && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest > STACK_MARGIN;
}

void parser_check_depth(parser *p) {
    if (p->depth > SYNTAX_NESTING_LIMIT) {
        parser_fail_with(p, SYNTAX_PAST_LIMIT, token_span(p), "Source is nested more than %d levels deep",
                         SYNTAX_NESTING_LIMIT);
    }
    if (!stack_has_room()) parser_fail_with(p, SYNTAX_PAST_LIMIT, token_span(p), "Maximum call stack size exceeded");
}

static bool follows_await(const parser *p) {
    bytes before = bytes_at(p->lexer.source, previous_end(p));
    if (!bytes_ends_with(before, BYTES("await"))) return false;
    before.length -= strlen("await");
    return before.length == 0 || !(lexer_is_name_byte(before.data[before.length - 1]) || bytes_ends_with(before, BYTES(".")));
}

void parser_unexpected(parser *p) {
    syntax_span span = token_span(p);
    if (!p->function->is_async && follows_await(p)) {
        parser_fail(p, previous_end(p) - (uint32_t)strlen("await"),
                    "await is only valid in async functions and the top level bodies of modules");
    }
    switch (current(p)) {
    case T_END: parser_fail(p, here(p), "Unexpected end of input");
    case T_INVALID: parser_fail(p, here(p), "Invalid or unexpected token");
    case T_NUMBER: parser_fail(p, here(p), "Unexpected number");
    case T_STRING: parser_fail(p, here(p), "Unexpected string");
    case T_TEMPLATE_OPEN:
    case T_TEMPLATE_END: parser_fail(p, here(p), "Unexpected template string");
    case T_ENUM: parser_fail(p, here(p), "Unexpected reserved word");
    default: break;
    }
    int length = span.end - span.start < LONGEST_QUOTED_TOKEN ? (int)(span.end - span.start) : LONGEST_QUOTED_TOKEN;
    const char *what = at(p, T_NAME) || at(p, T_PRIVATE_NAME) ? "identifier" : "token";
    parser_fail_with(p, SYNTAX_INVALID, span, "Unexpected %s '%.*s'", what, length, p->lexer.source + span.start);
}

void parser_advance_noting_break(parser *p) {
    token last = p->lexer.token;
    lexer_next(&p->lexer);
    if (last.kind == T_RETURN || last.kind == T_THROW || last.kind == T_BREAK || last.kind == T_CONTINUE) return;
    if (last.word == W_ASYNC || last.word == W_YIELD || at(p, T_UPDATE) || at(p, T_ARROW)) return;
    /* A shorthand property is read twice. */
    uint32_t count = ITEM_COUNT(uint32_t, p->result->breaks);
    if (!count || ITEMS(uint32_t, p->result->breaks)[count - 1] < here(p)) PUSH_ITEM(uint32_t, p->result->breaks, here(p));
}

void parser_end_statement_without_semicolon(parser *p) {
    if (!at_statement_end(p)) parser_unexpected(p);
    emit_automatic_semicolon(p);
}

name *parse_identifier(parser *p) {
    if (UNLIKELY(!at(p, T_NAME))) parser_unexpected(p);
    name *read = p->lexer.token.name;
    if (UNLIKELY(read->kind != T_NAME)) parser_fail(p, here(p), "Keyword must not contain escaped characters");
    if (UNLIKELY(read->word == W_AWAIT) && (in_module(p) || p->function->is_async)) {
        parser_fail(p, here(p), "Unexpected reserved word");
    }
    if (UNLIKELY(read->word == W_YIELD) && (in_module(p) || p->function->is_generator)) {
        parser_fail(p, here(p), "Unexpected strict mode reserved word");
    }
    advance(p);
    return read;
}

bool parser_attempt(parser *p, bool (*rule)(parser *p)) {
    const lexer bookmark = p->lexer;
    function_state *const function = p->function;
    scope *const innermost = p->scope;
    jmp_buf *const outer = p->on_error;
    const unsigned depth = p->depth, muted = p->muted;
    const size_t target_bytes = p->targets.length;
    jmp_buf on_error;
    p->on_error = &on_error;
    p->muted++;
    volatile bool fits = false;
    if (setjmp(on_error) == 0) fits = rule(p);
    if (!fits) p->lexer = bookmark;
    p->function = function;
    p->scope = innermost;
    p->on_error = outer;
    p->depth = depth;
    p->muted = muted;
    p->targets.length = target_bytes;
    return fits;
}

uint32_t *parser_verdict(parser *p) {
    if (!p->verdicts) p->verdicts = memory_zeroed(((size_t)p->lexer.length + 1) * sizeof(uint32_t));
    return p->verdicts + here(p);
}
