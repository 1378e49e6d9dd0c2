/* Import and export declarations. */
#include "syntax/emit.h"

enum { MOST_ATTRIBUTES = 64, UNRESOLVED = UINT32_MAX };

static bytes keep_text(parser *p, bytes text) {
    return bytes_at(arena_copy_text(p->lasting, text), text.length);
}

uint32_t module_add_request(parser *p, bytes specifier) {
    PUSH_ITEM(syntax_request, p->requests, specifier);
    return ITEM_COUNT(syntax_request, p->requests) - 1;
}

static bytes parse_string(parser *p) {
    if (!at(p, T_STRING)) parser_unexpected(p);
    bool well_formed = true;
    bytes value = lexer_string_value(&p->lexer, p->lasting, &well_formed);
    if (!well_formed) parser_fail(p, here(p), "Invalid module export name: contains unpaired surrogate");
    advance(p);
    return value;
}

static bytes parse_word_or_string(parser *p) {
    if (!token_is_word(p->lexer.token)) return parse_string(p);
    bytes text = keep_text(p, name_text(p->lexer.token.name));
    advance(p);
    return text;
}

static void parse_attributes(parser *p, syntax_request *request) {
    syntax_attribute read[MOST_ATTRIBUTES];
    uint32_t count = 0;
    for (expect(p, T_OPEN_BRACE); !eat(p, T_CLOSE_BRACE); end_element(p, T_CLOSE_BRACE)) {
        if (count == MOST_ATTRIBUTES) parser_fail(p, here(p), "Too many import attributes");
        uint32_t start = here(p);
        bytes key = parse_word_or_string(p);
        for (uint32_t i = 0; i < count; i++) {
            if (bytes_equal(read[i].key, key)) parser_fail(p, start, "Import attributes have a duplicate key");
        }
        expect(p, T_COLON);
        read[count++] = (syntax_attribute){key, parse_string(p)};
    }
    request->attributes = memcpy(arena_allocate(p->lasting, count * sizeof *read), read, count * sizeof *read);
    request->attribute_count = count;
}

/* The specifier and what follows it. Entries already read refer to the request that this adds. */
static void parse_request(parser *p, bool only_source) {
    syntax_request request = {parse_string(p), .only_source = only_source};
    if (eat(p, T_WITH)) parse_attributes(p, &request);
    end_statement(p);
    if (!p->muted) buf_append(&p->requests, bytes_at(&request, sizeof request));
}

static uint32_t next_request(const parser *p) {
    return ITEM_COUNT(syntax_request, p->requests);
}

static void require_top_of_module(parser *p, syntax_span keyword, const char *complaint) {
    if (p->muted) return;
    if (!in_module(p)) parser_fail_with(p, SYNTAX_NEEDS_MODULE, keyword, "%s", complaint);
    if (p->depth > 1) parser_fail_with(p, SYNTAX_INVALID, keyword, "Imports and exports belong at the top level of a module");
}

static void parse_import_binding(parser *p, syntax_entry_kind kind, bytes imported, syntax_span span) {
    uint32_t start = here(p);
    name *local = parse_identifier(p);
    if (p->muted) return;
    scope_declare(p, local, BINDING_IMPORT, start);
    PUSH_ITEM(syntax_entry, p->imports, kind, keep_text(p, name_text(local)), imported, next_request(p), span);
    local->entry = ITEM_COUNT(syntax_entry, p->imports);
}

/* `type a` and `type a as b`, but not `type` or `type as b`. */
static bool skip_type_specifier(parser *p) {
    advance(p);
    unsigned words = 0;
    for (; token_is_word(p->lexer.token) || at(p, T_STRING); advance(p)) words++;
    if (words != 1 && words != 3) return false;
    end_element(p, T_CLOSE_BRACE);
    return true;
}

static void parse_specifiers(parser *p, void (*parse_one)(parser *p)) {
    for (expect(p, T_OPEN_BRACE); !eat(p, T_CLOSE_BRACE);) {
        uint32_t start = here(p);
        if (p->typescript && at_word(p, W_TYPE) && parser_attempt(p, skip_type_specifier)) {
            emit_erased(p, start);
            continue;
        }
        parse_one(p);
        end_element(p, T_CLOSE_BRACE);
    }
}

static void parse_import_specifier(parser *p) {
    token first = p->lexer.token;
    bytes imported = parse_word_or_string(p);
    if (!eat_word(p, W_AS)) p->lexer.token = first;
    parse_import_binding(p, SYNTAX_NAMED, imported, (syntax_span){first.start, first.end});
}

/* Whether the current word qualifies the declaration, rather than being the name of a default import. */
static bool at_qualifier(const parser *p, token_word word) {
    if (!at_word(p, word)) return false;
    lexer ahead = p->lexer;
    lexer_next(&ahead);
    if (ahead.token.word == W_FROM) return lexer_peek(&ahead).kind != T_STRING;
    return ahead.token.kind == T_NAME || ahead.token.kind == T_OPEN_BRACE || ahead.token.kind == T_STAR;
}

static void parse_import_clause(parser *p) {
    if (at(p, T_NAME)) {
        parse_import_binding(p, SYNTAX_NAMED, BYTES("default"), token_span(p));
        if (!eat(p, T_COMMA)) return;
    }
    if (!eat(p, T_STAR)) {
        parse_specifiers(p, parse_import_specifier);
        return;
    }
    expect_word(p, W_AS);
    parse_import_binding(p, SYNTAX_NAMESPACE, BYTES(""), token_span(p));
}

/* `name = require("x")` or `name = a.b`, which are allowed only where they are types. */
static bool skip_import_equals(parser *p, uint32_t start) {
    if (!p->typescript || !at(p, T_NAME) || peek(p).kind != T_ASSIGN) return false;
    if (!p->muted) parser_not_erasable(p, start, "import equals declaration");
    parse_value(p, ALLOW_IN);
    end_statement(p);
    return true;
}

static void parse_import_rest(parser *p, syntax_span keyword) {
    if (skip_import_equals(p, keyword.start)) return;
    require_top_of_module(p, keyword, "Cannot use import statement outside a module");
    bool only_source = at_qualifier(p, W_SOURCE);
    if (only_source) advance(p);
    if (only_source || !at(p, T_STRING)) {
        if (only_source) parse_import_binding(p, SYNTAX_SOURCE, BYTES(""), token_span(p));
        else parse_import_clause(p);
        expect_word(p, W_FROM);
    }
    parse_request(p, only_source);
}

/* Reads the rest with `rule`, muted if it is marked `type`, and takes the declaration out of the text. */
static bool parse_and_remove(parser *p, syntax_span keyword, bool is_type, void (*rule)(parser *p, syntax_span keyword)) {
    if (is_type) advance(p);
    p->muted += is_type;
    rule(p, keyword);
    p->muted -= is_type;
    if (is_type) emit_erased_statement(p, keyword.start);
    else emit_removed_declaration(p, keyword.start);
    return is_type;
}

bool parse_import_declaration(parser *p) {
    syntax_span keyword = token_span(p);
    advance(p);
    return parse_and_remove(p, keyword, p->typescript && at_qualifier(p, W_TYPE), parse_import_rest);
}

static void add_export(parser *p, syntax_entry entry) {
    if (p->muted) return;
    if (entry.kind != SYNTAX_STAR) {
        name *exported = names_intern(&p->names, entry.name);
        if (exported->is_exported) parser_fail_with(p, SYNTAX_INVALID, entry.span, "Duplicate export of '%s'", entry.name.data);
        exported->is_exported = true;
    }
    buf_append(&p->exports, bytes_at(&entry, sizeof entry));
}

/* Until the module is read, `imported` holds the name of the variable. */
static void export_as(parser *p, bytes variable, bytes exported, syntax_span span) {
    add_export(p, (syntax_entry){SYNTAX_LOCAL, exported, variable, UNRESOLVED, span});
}

void module_export_variable(parser *p, name *variable, syntax_span span) {
    bytes text = keep_text(p, name_text(variable));
    export_as(p, text, text, span);
}

static void parse_export_specifier(parser *p) {
    syntax_span span = token_span(p);
    bytes variable = parse_word_or_string(p);
    export_as(p, variable, eat_word(p, W_AS) ? parse_word_or_string(p) : variable, span);
}

static void parse_export_list(parser *p, syntax_span keyword) {
    require_top_of_module(p, keyword, "Unexpected token 'export'");
    syntax_span star = token_span(p);
    if (eat(p, T_STAR)) {
        bool is_named = eat_word(p, W_AS);
        bytes exported = is_named ? parse_word_or_string(p) : BYTES("");
        add_export(p, (syntax_entry){is_named ? SYNTAX_NAMESPACE : SYNTAX_STAR, exported, BYTES(""), next_request(p), star});
        expect_word(p, W_FROM);
        parse_request(p, false);
        return;
    }
    uint32_t first = ITEM_COUNT(syntax_entry, p->exports);
    parse_specifiers(p, parse_export_specifier);
    bool forwards = eat_word(p, W_FROM);
    for (uint32_t i = first; i < ITEM_COUNT(syntax_entry, p->exports); i++) {
        syntax_entry *entry = &ITEMS(syntax_entry, p->exports)[i];
        uint8_t spelled = p->lexer.source[entry->span.start];
        if (forwards) *entry = (syntax_entry){SYNTAX_NAMED, entry->name, entry->imported, next_request(p), entry->span};
        else if (spelled == '"' || spelled == '\'') parser_fail(p, entry->span.start, "A string export needs a 'from' clause");
    }
    if (forwards) parse_request(p, false);
    else end_statement(p);
}

static bool at_function_or_class(const parser *p) {
    return at(p, T_FUNCTION) || at(p, T_CLASS) || at_async_function(p) || (p->typescript && at_abstract_class(p));
}

static declared parse_function_or_class(parser *p, bool name_is_optional) {
    bool is_class = at(p, T_CLASS) || at_word(p, W_ABSTRACT);
    return (is_class ? parse_class_declaration : parse_function_declaration)(p, name_is_optional);
}

/* These two give false if what they read was all types. */
static bool parse_default_export(parser *p, syntax_span keywords) {
    bytes variable = BYTES(SYNTAX_DEFAULT_EXPORT);
    if (at_function_or_class(p)) {
        bool is_class = at(p, T_CLASS) || at_word(p, W_ABSTRACT);
        declared made = parse_function_or_class(p, true);
        if (made.is_erased) return false;
        if (made.name) variable = keep_text(p, name_text(made.name));
        if (made.name) emit_removed_keywords(p, keywords);
        else if (is_class) emit_default_value(p, keywords, true, true);
        else emit_default_function(p, keywords, made.name_slot);
    } else {
        require_top_of_module(p, keywords, "Unexpected token 'export'");
        expression_kind kind = parse_value(p, ALLOW_IN).kind;
        emit_default_value(p, keywords, kind == E_FUNCTION || kind == E_ARROW, false);
        end_statement(p);
    }
    export_as(p, variable, BYTES("default"), keywords);
    return true;
}

static bool parse_exported_declaration(parser *p, syntax_span keyword) {
    if (p->typescript && at(p, T_ENUM)) parser_not_erasable(p, here(p), "enum");
    if (p->typescript && at(p, T_ASSIGN)) parser_not_erasable(p, keyword.start, "export assignment");
    if (p->typescript && at(p, T_IMPORT)) return !parse_import_declaration(p);
    if (at_function_or_class(p)) {
        declared made = parse_function_or_class(p, false);
        if (made.is_erased) return false;
        module_export_variable(p, made.name, (syntax_span){made.name_slot, made.name_slot + made.name->length});
    } else {
        declaration d = {.is_exported = true};
        if (at_word(p, W_USING) || at_word(p, W_AWAIT) || !parse_declaration_keyword(p, &d, false)) parser_unexpected(p);
        parse_declarators(p, &d, ALLOW_IN);
        parser_check_initializers(p, &d);
        end_statement(p);
    }
    emit_removed_keywords(p, keyword);
    return true;
}

static bool at_export_list(token t) {
    return t.kind == T_OPEN_BRACE || t.kind == T_STAR;
}

bool parse_export_declaration(parser *p) {
    syntax_span keyword = token_span(p);
    if (!p->typescript) require_top_of_module(p, keyword, "Unexpected token 'export'");
    advance(p);
    bool is_type_list = p->typescript && at_word(p, W_TYPE) && at_export_list(peek(p));
    if (is_type_list || at_export_list(p->lexer.token)) return parse_and_remove(p, keyword, is_type_list, parse_export_list);

    bool is_default = eat(p, T_DEFAULT);
    bool is_real = !(p->typescript && strip_type_declaration(p)) &&
                   (is_default ? parse_default_export : parse_exported_declaration)(p, span_from(p, keyword.start));
    if (is_real) require_top_of_module(p, keyword, "Unexpected token 'export'");
    else emit_erased_statement(p, keyword.start);
    return !is_real;
}

static void resolve_export(parser *p, syntax_entry *entry) {
    name *variable = names_intern(&p->names, entry->imported);
    bool is_implied = bytes_equal(entry->imported, BYTES(SYNTAX_DEFAULT_EXPORT));
    if (!variable->binding && !is_implied && !p->options->only_strips_types) {
        parser_fail_with(p, SYNTAX_INVALID, entry->span, "Export '%s' is not defined in module", entry->imported.data);
    }
    if (variable->binding && variable->binding->kind == BINDING_IMPORT) {
        const syntax_entry *import = &ITEMS(syntax_entry, p->imports)[variable->entry - 1];
        *entry = (syntax_entry){import->kind, entry->name, import->imported, import->index, import->span};
        return;
    }
    if (!variable->entry) {
        variable->is_reassigned = scope_may_write(p, variable);
        buf_append(&p->getters, bytes_at(&variable, sizeof(name *)));
        variable->entry = ITEM_COUNT(name *, p->getters);
    }
    entry->index = variable->entry - 1;
    entry->is_reassigned = variable->is_reassigned;
    if (is_implied && p->result->module.unnamed_default == 0) p->result->module.unnamed_default = (int32_t)entry->index;
}

void module_resolve_exports(parser *p) {
    for (uint32_t i = 0; i < ITEM_COUNT(syntax_entry, p->exports); i++) {
        syntax_entry *entry = &ITEMS(syntax_entry, p->exports)[i];
        if (entry->kind == SYNTAX_LOCAL) resolve_export(p, entry);
    }
}
