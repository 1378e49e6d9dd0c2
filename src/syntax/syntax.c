#include "syntax/syntax.h"

#include <stdlib.h>

#include "syntax/emit.h"

/* Calls `visit` with each name of "a, b". */
static void for_each_listed(parser *p, const char *list, void (*visit)(parser *p, name *listed)) {
    while (list && *(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ", ");
        visit(p, names_intern(&p->names, bytes_at(list, length)));
        list += length;
    }
}

static void declare_parameter(parser *p, name *parameter) {
    scope_declare(p, parameter, BINDING_PARAMETER, 0);
}

static void start_reading(parser *p) {
    if (bytes_starts_with(bytes_at(p->lexer.source, p->lexer.length), BYTES("#!"))) {
        p->lexer.token.end = lexer_line_end(bytes_at(p->lexer.source, p->lexer.length), 0);
        emit_shebang(p, p->lexer.token.end);
    }
    advance(p);
}

static void parse_program(parser *p) {
    const syntax_options *options = p->options;
    scope parameters, variables;
    function_state top;
    function_enter(p, &top, (function_kind){options->is_async || in_module(p), options->is_generator});
    top.may_return = options->goal == SYNTAX_FUNCTION_BODY;
    if (options->goal != SYNTAX_SCRIPT) top.mark = emit_mark(p, 0, SYNTAX_MARK_FILE);
    top.at_module_level = in_module(p);
    scope_open(p, &parameters, 0);
    for_each_listed(p, options->parameters, declare_parameter);
    scope_open(p, &variables, 0);
    variables.follows_parameters = true;
    top.variables = &variables;

    if (p->lexer.length > SYNTAX_SIZE_LIMIT) {
        parser_fail_with(p, SYNTAX_PAST_LIMIT, (syntax_span){0}, "Source is longer than %d MiB", SYNTAX_SIZE_LIMIT >> 20);
    }
    start_reading(p);
    parse_directives(p);
    uint32_t body_start = here(p);
    parse_statements_until(p, T_END);
    emit_traced_body(p, body_start, p->lexer.length);
    if (options->goal != SYNTAX_SCRIPT) class_check_private_names(p);

    if (in_module(p)) {
        module_resolve_exports(p);
        emit_module(p);
        return;
    }
    emit_end_of_last_line(p, variables.disposes || top.suspensions || options->parameters);
    emit_function_body(p, body_start, p->lexer.length);
    if (options->parameters) emit_function_wrapper(p);
    scope_close(p);
    for_each_listed(p, options->outer_imports, emit_outer_import_references);
}

static void *keep(parser *p, const buf *items) {
    return items->length ? memcpy(arena_allocate(p->lasting, items->length), items->data, items->length) : NULL;
}

static void collect(parser *p, bytes source) {
    syntax_result *result = p->result;
    syntax_module *module = &result->module;
    module->requests = keep(p, &p->requests);
    module->request_count = ITEM_COUNT(syntax_request, p->requests);
    module->imports = keep(p, &p->imports);
    module->import_count = ITEM_COUNT(syntax_entry, p->imports);
    module->exports = keep(p, &p->exports);
    module->export_count = ITEM_COUNT(syntax_entry, p->exports);
    uint32_t url = p->lexer.map_url_offset;
    if (url) result->source_map_url = bytes_at(source.data + url, strcspn((const char *)source.data + url, " \t\r\n"));
    if (edits_count(&p->edits)) result->text = edits_apply(&p->edits, source, &result->shifts);
}

static void run(parser *p, bytes source) {
    jmp_buf on_error;
    p->on_error = p->on_fatal_error = &on_error;
    if (setjmp(on_error) == 0) {
        parse_program(p);
        collect(p, source);
    }
    p->on_error = p->on_fatal_error = NULL;
}

syntax_result syntax_rewrite(bytes source, const syntax_options *options) {
    syntax_result result = {.module.unnamed_default = -1};
    parser p = {.options = options, .result = &result, .typescript = options->typescript};
    p.lasting = options->memory ? options->memory : &result.arena;
    names_init(&p.names);
    p.lexer = (lexer){.source = source.data, .names = &p.names, .is_module = options->goal == SYNTAX_MODULE};
    p.lexer.length = source.length > SYNTAX_SIZE_LIMIT ? SYNTAX_SIZE_LIMIT + 1 : (uint32_t)source.length;
    p.tracks_references = in_module(&p) || options->outer_imports;
    run(&p, source);

    buf *lists[] = {&p.early_private_names, &p.references, &p.targets, &p.requests, &p.imports, &p.exports, &p.getters,
                    &p.edits.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) buf_free(lists[i]);
    free(p.verdicts);
    names_free(&p.names);
    return result;
}

void syntax_result_free(syntax_result *result) {
    buf_free(&result->text);
    buf_free(&result->shifts);
    buf_free(&result->breaks);
    arena_free(&result->arena);
}
