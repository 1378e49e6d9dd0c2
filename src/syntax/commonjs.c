/*
 * Finds the names that a CommonJS file exports, by the spellings that people and compilers use. Nothing is run, and scope and
 * control flow are ignored. Each look is a short walk with a copy of the lexer, from an identifier that the parser has reached.
 */
#include "syntax/parser.h"

typedef struct {
    parser *p;
    lexer ahead;
    bytes captured;
} walk;

static bool is_spelled(const lexer *l, bytes text) {
    return bytes_equal(bytes_at(l->source + l->token.start, l->token.end - l->token.start), text);
}

static bool fits(walk *w, bytes piece) {
    token t = w->ahead.token;
    bool well_formed = true;
    if (bytes_equal(piece, BYTES("WORD"))) {
        if (token_is_word(t)) w->captured = name_text(t.name);
        return token_is_word(t);
    }
    if (bytes_equal(piece, BYTES("STRING"))) {
        if (t.kind == T_STRING) w->captured = lexer_string_value(&w->ahead, &w->p->names.arena, &well_formed);
        return t.kind == T_STRING && well_formed;
    }
    return bytes_equal(piece, BYTES("ANY")) ? t.kind != T_END : is_spelled(&w->ahead, piece);
}

/* Steps over the tokens that `pattern` spells, if they are all there. WORD and STRING are captured; ANY is any token. */
static bool take(walk *w, const char *pattern) {
    walk before = *w;
    for (size_t length; *pattern; pattern += length + (pattern[length] == ' ')) {
        length = strcspn(pattern, " ");
        if (!fits(w, bytes_at(pattern, length))) {
            *w = before;
            return false;
        }
        lexer_next(&w->ahead);
    }
    return true;
}

static bytes keep_captured(const walk *w) {
    return bytes_at(arena_copy_text(w->p->lasting, w->captured), w->captured.length);
}

static void add_name(walk *w) {
    name *exported = names_intern(&w->p->names, w->captured);
    if (!exported->is_exported) PUSH_ITEM(syntax_entry, w->p->exports, SYNTAX_LOCAL, keep_captured(w), BYTES(""));
    exported->is_exported = true;
}

static void forward_request(walk *w, uint32_t request) {
    PUSH_ITEM(syntax_entry, w->p->exports, SYNTAX_STAR, BYTES(""), BYTES(""), request);
}

static bool take_forwarded(walk *w) {
    if (!take(w, "require ( STRING )")) return false;
    forward_request(w, module_add_request(w->p, keep_captured(w)));
    return true;
}

/* As far as the values are single words. */
static void take_literal(walk *w) {
    do {
        if (take(w, "...")) {
            if (!take_forwarded(w) && !take(w, "WORD")) return;
        } else if (take(w, "WORD :") || take(w, "STRING :")) {
            if (!token_is_word(w->ahead.token)) return;
            add_name(w);
            take(w, "ANY");
        } else if (take(w, "WORD")) {
            add_name(w);
        }
    } while (take(w, ","));
}

static bool take_exports(walk *w) {
    return take(w, "exports") || take(w, "module . exports");
}

static void take_assignment(walk *w) {
    if (take(w, "module . exports =")) {
        /* What was forwarded to the old object is lost with it. */
        w->p->result->module.first_forwarded = ITEM_COUNT(syntax_request, w->p->requests);
        if (take(w, "{")) take_literal(w);
        else take_forwarded(w);
    } else if (take_exports(w) && (take(w, ". WORD =") || take(w, "[ STRING ] ="))) {
        add_name(w);
    }
}

/* Only a getter that plainly forwards is safe to call. */
static bool take_harmless_descriptor(walk *w) {
    if (!take(w, "enumerable : true ,")) take(w, "enumerable : ! 0 ,");
    if (take(w, "value :")) return true;
    if (!take(w, "get : function ( )") && !take(w, "get : function WORD ( )") && !take(w, "get ( )")) return false;
    if (!take(w, "{ return WORD")) return false;
    if (!take(w, ". WORD")) take(w, "[ STRING ]");
    take(w, ";");
    return take(w, "} }") || take(w, "} , }");
}

static void take_object_call(walk *w) {
    if (take(w, "Object . keys ( WORD ) . forEach ( function ( ANY ) { if (")) {
        uint32_t stored = names_intern(&w->p->names, w->captured)->entry;
        bool skips_default = take(w, "ANY === STRING") || take(w, "ANY !== STRING");
        if (!stored || !skips_default || !bytes_equal(w->captured, BYTES("default"))) return;
        forward_request(w, module_add_request(w->p, ITEMS(syntax_request, w->p->requests)[stored - 1].specifier));
    } else if (take(w, "Object . defineProperty (") && take_exports(w) && take(w, ", STRING , {")) {
        walk key = *w;
        if (take_harmless_descriptor(w)) add_name(&key);
    }
}

void commonjs_find_exports(parser *p) {
    if (p->muted) return;
    walk w = {p, p->lexer};
    name *first = p->lexer.token.name;
    bytes text = name_text(first);
    if (bytes_equal(text, BYTES("exports")) || first->word == W_MODULE) {
        take_assignment(&w);
    } else if (bytes_equal(text, BYTES("Object"))) {
        take_object_call(&w);
    } else if (p->function->outer) {
        return;
    } else if (take(&w, "__exportStar (") || take(&w, "__export (") || take(&w, "ANY . __exportStar (")) {
        take_forwarded(&w);
    } else if (take(&w, "ANY = require ( STRING )") || take(&w, "ANY = _interopRequireWildcard ( require ( STRING )")) {
        first->entry = module_add_request(p, keep_captured(&w)) + 1;
    }
}
