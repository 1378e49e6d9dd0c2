/*
 * A module becomes a generator function (see SYNTAX_MODULE). An import is a constant that holds the exporter's getter, and each
 * use of it a call, which the optimizer inlines: the binding is live, has a dead zone, and gives a callee no `this`.
 */
#include "syntax/emit.h"

#define PUBLISH SYNTAX_HELPERS "Publish"
/* What syntax_flatten_module takes out of the header. The spaces set them apart from marks and from names. */
#define FINAL_GETTER " ()=>"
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

/* Whether its value when the body has ended will do for a getter. */
static bool is_final(const parser *p, uint32_t getter) {
    return !ITEMS(name *, p->getters)[getter]->is_reassigned && (int32_t)getter != p->result->module.unnamed_default;
}

static void write_header(parser *p, buf *text) {
    bool awaits = p->result->module.awaits;
    buf_append_text(text, awaits ? "(async function" : "(function");
    buf_append_text(text, STAR "(" PUBLISH "){'use strict';");
    if (awaits) buf_append_text(text, "const " FRAME "=" SYNTAX_HELPERS ".frame();try{");
    if (p->scope->disposes) buf_append_text(text, emit_disposal_opening());
    if (p->imports.length) buf_append_text(text, "const{");
    for (uint32_t i = 0; i < ITEM_COUNT(syntax_entry, p->imports); i++) {
        buf_printf(text, "%u:%s,", i, ITEMS(syntax_entry, p->imports)[i].name.data);
    }
    buf_append_text(text, p->imports.length ? "}=" PAUSE PUBLISH "([" : PAUSE PUBLISH "([");
    for (uint32_t i = 0; i < ITEM_COUNT(name *, p->getters); i++) {
        buf_append_text(text, is_final(p, i) ? FINAL_GETTER : "()=>");
        buf_append(text, name_text(ITEMS(name *, p->getters)[i]));
        buf_append_byte(text, ',');
    }
    buf_append_text(text, "]);" PAUSE ";");
}

static void write_footer(parser *p, buf *text) {
    buf_append_text(text, "\n;return[");
    for (uint32_t i = 0; i < ITEM_COUNT(name *, p->getters); i++) {
        if (is_final(p, i)) buf_append(text, name_text(ITEMS(name *, p->getters)[i]));
        buf_append_byte(text, ',');
    }
    buf_append_byte(text, ']');
    if (p->scope->disposes) buf_append_text(text, emit_disposal_closing(p));
    if (p->result->module.awaits) buf_append_text(text, "}finally{" FRAME ".leave()}");
    buf_append_text(text, "})");
}

static void insert_written(parser *p, edit_kind kind, uint32_t offset, void (*write)(parser *p, buf *text)) {
    buf text = {0};
    write(p, &text);
    emit_insert(p, kind, offset, arena_copy_text(&p->names.arena, buf_bytes(&text)));
    buf_free(&text);
}

void emit_module(parser *p) {
    p->result->module.awaits = p->function->suspensions > 0;
    p->result->needs_helpers = true;
    for (uint32_t i = 0; i < ITEM_COUNT(syntax_entry, p->imports); i++) {
        emit_references(p, names_intern(&p->names, ITEMS(syntax_entry, p->imports)[i].name), true);
    }
    insert_written(p, EDIT_PROLOGUE, 0, write_header);
    insert_written(p, EDIT_CLOSE, p->lexer.length, write_footer);
}

static void blank_each(bytes text, bytes start, uint8_t end) {
    for (uint8_t *at = text.data, *limit = at + text.length;
         (at = memmem(at, (size_t)(limit - at), start.data, start.length));) {
        for (at++; *at != end; at++) *at = ' ';
    }
}

/* Spaces take the place of what goes, so that no column moves. */
void syntax_flatten_module(bytes text) {
    text.length =
        (size_t)((uint8_t *)memmem(text.data, text.length, MARK_INSERTION_END, strlen(MARK_INSERTION_END)) - text.data);
    blank_each(text, BYTES(STAR), ' ');
    blank_each(text, BYTES(PAUSE), ' ');
    blank_each(text, BYTES(FINAL_GETTER), ',');
}
