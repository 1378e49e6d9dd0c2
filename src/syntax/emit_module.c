/*
 * A module becomes a generator function (see SYNTAX_MODULE). An import is a constant that holds the exporter's getter, and each
 * use of it a call, which the optimizer inlines: the binding is live, has a dead zone, and gives a callee no `this`.
 */
#include "syntax/emit.h"

#define PUBLISH SYNTAX_HELPERS "Publish"
/* What makes the wrapper a generator. The spaces set them apart from marks and from names. */
#define STAR " * "
#define PAUSE " yield "

void emit_removed_declaration(parser *p, uint32_t start) {
    emit_insert(p, EDIT_PREFIX, start, ";");
    emit_remove(p, span_from(p, start));
}

void emit_removed_keywords(parser *p, syntax_span keywords) {
    emit_remove(p, keywords);
}

/* A property gives an anonymous function or class its name. */
void emit_default_value(parser *p, syntax_span keywords, bool takes_name, bool is_declaration) {
    emit_remove(p, keywords);
    emit_insert(p, EDIT_PREFIX, keywords.start,
                takes_name ? "const " SYNTAX_DEFAULT_EXPORT "={default:" : "const " SYNTAX_DEFAULT_EXPORT "=");
    if (takes_name) emit_insert(p, EDIT_CLOSE, previous_end(p), is_declaration ? "}.default;" : "}.default");
}

void emit_default_function(parser *p, syntax_span keywords, uint32_t name_slot) {
    emit_remove(p, keywords);
    emit_insert(p, EDIT_PREFIX, name_slot, SYNTAX_DEFAULT_EXPORT);
    p->result->module.unnamed_default = 0; /* module_resolve_exports finds the getter */
}

/* The wrapper's own must not show. */
void emit_module_arguments(parser *p, uint32_t start) {
    emit_remove(p, span_from(p, start));
    emit_insert(p, EDIT_CLOSE, previous_end(p), SYNTAX_HELPERS "NoArguments");
}

/* The engine reads the output as a script, in which <!-- starts a comment. */
void emit_less_than(parser *p) {
    if (in_module(p) && p->lexer.source[here(p) + 1] == '!') emit_insert(p, EDIT_SUFFIX, here(p) + 1, "");
}

/* In eval'd text an inner variable may hide the import, which only the value can tell. */
static void emit_reference(parser *p, const name *imported, const reference *use, bool is_certain) {
    const char *open = is_certain ? "" : SYNTAX_HELPERS ".live(", *close = is_certain ? "()" : ")";
    if (use->uses & USE_WRITTEN) {
        if (!is_certain) return;
        open = SYNTAX_HELPERS ".constant(";
        close = ").value";
    } else if (use->uses & USE_CONSTRUCTED) {
        open = EMIT_FORMAT(p, "(%s", open);
        close = EMIT_FORMAT(p, "%s)", close);
    }
    if (use->uses & USE_SHORTHAND) close = EMIT_FORMAT(p, ":%s%.*s%s", open, NAME_ARGUMENTS(imported), close);
    else if (*open) emit_insert(p, EDIT_PREFIX, use->start, open);
    emit_insert(p, EDIT_SUFFIX, use->end, close);
}

static void emit_references(parser *p, const name *imported, bool is_certain) {
    const reference *references = ITEMS(reference, p->references);
    for (uint32_t i = imported->reference; i; i = references[i - 1].previous) {
        emit_reference(p, imported, &references[i - 1], is_certain);
    }
}

void emit_outer_import_references(parser *p, name *imported) {
    emit_references(p, imported, false);
}

static void write_header(parser *p, buf *header) {
    bool awaits = p->result->module.awaits;
    buf_append_text(header, awaits ? "(async function" STAR "(" PUBLISH "){'use strict';"
                                   : "(function" STAR "(" PUBLISH "){'use strict';");
    if (awaits) buf_append_text(header, "const " FRAME "=" SYNTAX_HELPERS ".frame();try{");
    if (p->scope->disposes) buf_append_text(header, emit_disposal_opening());
    buf_append_text(header, "const{");
    for (uint32_t i = 0; i < ITEM_COUNT(syntax_entry, p->imports); i++) {
        buf_printf(header, "%u:%s,", i, ITEMS(syntax_entry, p->imports)[i].name.data);
    }
    buf_append_text(header, "}=" PAUSE PUBLISH "([");
    for (uint32_t i = 0; i < ITEM_COUNT(name *, p->getters); i++) {
        buf_printf(header, "()=>%.*s,", NAME_ARGUMENTS(ITEMS(name *, p->getters)[i]));
    }
    buf_append_text(header, "]);" PAUSE ";");
}

void emit_module(parser *p) {
    p->result->module.awaits = p->function->suspensions > 0;
    p->result->needs_helpers = true;
    for (uint32_t i = 0; i < ITEM_COUNT(syntax_entry, p->imports); i++) {
        emit_references(p, names_intern(&p->names, ITEMS(syntax_entry, p->imports)[i].name), true);
    }
    buf header = {0};
    write_header(p, &header);
    emit_insert(p, EDIT_PROLOGUE, 0, arena_copy_text(&p->names.arena, buf_bytes(&header)));
    buf_free(&header);
    const char *disposal = p->scope->disposes ? emit_disposal_closing(p) : "";
    const char *leaving = p->result->module.awaits ? "}finally{" FRAME ".leave()}" : "";
    emit_insert(p, EDIT_CLOSE, p->lexer.length, EMIT_FORMAT(p, "\n%s%s})", disposal, leaving));
}

static bytes blank_next(bytes text, bytes word) {
    uint8_t *found = memmem(text.data, text.length, word.data, word.length);
    CHECK(found);
    memset(found, ' ', word.length);
    return bytes_slice(text, (size_t)(found - text.data), text.length);
}

/* Spaces take the place of what goes, so that no column moves. */
void syntax_flatten_module(bytes text) {
    text = blank_next(text, BYTES(STAR));
    text = blank_next(text, BYTES(PAUSE));
    blank_next(text, BYTES(PAUSE));
}
