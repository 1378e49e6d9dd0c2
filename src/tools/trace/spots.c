#include "tools/trace/spots.h"

#include "syntax/lexer.h"
#include "syntax/syntax.h"

enum { LONGEST_NAME = 44, LONGEST_STATEMENT = 72, LONGEST_ARGUMENTS = 200 };

const char *spots_excerpt(spots *s, bytes text, size_t longest) {
    buf out = {0};
    char *valid = g_utf8_make_valid((const char *)text.data, (gssize)MIN(text.length, longest * 4 + 4));
    const char *c = valid;
    for (; *c && longest; c = g_utf8_next_char(c), longest--) {
        if (g_unichar_iscntrl(g_utf8_get_char(c))) buf_append_byte(&out, ' ');
        else buf_append(&out, bytes_at(c, (size_t)(g_utf8_next_char(c) - c)));
    }
    if (*c) buf_append_text(&out, "…");
    const char *excerpt = arena_copy_text(&s->memory, bytes_of_text(g_strchomp(buf_text(&out))));
    g_free(valid);
    buf_free(&out);
    return excerpt;
}

void spots_init(spots *s, const tape_file *latest) {
    *s = (spots){
        {0}, g_array_new(false, false, sizeof(spot_file)), g_ptr_array_new(), g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
    guint count = 0;
    for (const tape_file *file = latest; file; file = file->earlier) count++;
    g_array_set_size(s->files, count);
    for (const tape_file *file = latest; file; file = file->earlier) {
        char *path = g_filename_from_uri(file->url, NULL, NULL);
        const char *name = spots_excerpt(s, bytes_of_text(path ? path : file->url), PATH_MAX);
        g_array_index(s->files, spot_file, --count) = (spot_file){file, name, NULL, -1};
        g_free(path);
    }
    if (!latest) return;
    const char *first = g_array_index(s->files, spot_file, 0).name, *slash = strrchr(first, '/');
    size_t folder = slash ? (size_t)(slash + 1 - first) : 0;
    for (guint i = 0; i < s->files->len; i++) {
        spot_file *file = &g_array_index(s->files, spot_file, i);
        if (strncmp(file->name, first, folder) == 0) file->name += folder;
    }
}

/* The index of the last that starts at or before `offset`. */
static guint last_starting_by(GArray *items, uint32_t offset, uint32_t (*start_of)(GArray *items, guint index)) {
    guint low = 0, high = items->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (start_of(items, middle) <= offset) low = middle;
        else high = middle;
    }
    return low;
}

static uint32_t start_of_file(GArray *files, guint index) {
    return g_array_index(files, spot_file, index).source->marks_from;
}

static uint32_t start_of_line(GArray *starts, guint index) {
    return g_array_index(starts, uint32_t, index);
}

static void start_using(spots *s, spot_file *file) {
    file->number = (int)s->used_files->len;
    g_ptr_array_add(s->used_files, file);
    file->line_starts = g_array_new(false, false, sizeof(uint32_t));
    bytes text = buf_bytes(&file->source->text);
    for (uint32_t start = 0;;) {
        g_array_append_val(file->line_starts, start);
        start = lexer_line_end(text, start);
        if (start == text.length) return;
        start += (uint32_t)lexer_newline_length(text.data + start);
    }
}

/* Names. The parser keeps none for functions, so they are read from the words that come before one. */

static bytes trimmed(bytes text) {
    while (text.length && g_ascii_isspace(text.data[text.length - 1])) text.length--;
    return text;
}

/* These two take from the end of `before`. */
static bool take_sign(bytes *before, uint8_t sign) {
    bytes rest = trimmed(*before);
    if (!rest.length || rest.data[--rest.length] != sign) return false;
    *before = rest;
    return true;
}

static bytes take_word(bytes *before) {
    bytes rest = trimmed(*before);
    size_t start = rest.length;
    for (uint8_t c; start && (c = rest.data[start - 1]) && (g_ascii_isalnum(c) || c >= 0x80 || strchr("_$#", c));) start--;
    *before = bytes_slice(rest, 0, start);
    return bytes_slice(rest, start, rest.length);
}

static bytes name_before(bytes before, bool is_arrow) {
    if (!is_arrow) {
        take_sign(&before, '*');
        bytes own = take_word(&before), rest = before;
        if (!bytes_equal(own, BYTES("function"))) return own;
        if (bytes_equal(take_word(&rest), BYTES("async"))) before = rest;
    }
    if (take_sign(&before, '=')) return take_word(&before);
    if (!take_sign(&before, ':')) return BYTES("");
    bytes key = take_word(&before);
    return take_sign(&before, '{') || take_sign(&before, ',') ? key : BYTES("");
}

/* Up to the end of the line, or of the function or statement if brackets show that it ends sooner. */
static const char *code_at(spots *s, bytes text, uint32_t offset, size_t longest, uint8_t ender) {
    text.length = MIN(text.length, offset + longest * 4 + 4);
    uint32_t line_end = lexer_line_end(text, offset), end = offset;
    int depth = 0;
    for (uint8_t quote = 0; end < line_end; end++) {
        uint8_t c = text.data[end];
        if (quote) {
            if (c == '\\') end++;
            else if (c == quote) quote = 0;
        } else if (c == '"' || c == '\'' || c == '`') {
            quote = c;
        } else if (c == '(' || c == '[' || c == '{') {
            depth++;
        } else if (c == ')' || c == ']' || c == '}' ? depth-- == 0 : !depth && (c == ender || c == ';')) {
            break;
        }
    }
    const char *code = spots_excerpt(s, trimmed(bytes_slice(text, offset, MIN(end, line_end))), longest);
    return depth > 0 && !g_str_has_suffix(code, "…") ? arena_printf(&s->memory, "%s…", code) : code;
}

/* The name before the parenthesis that is still open, if there is one near. */
static bytes callee_before(bytes before) {
    size_t nearest = before.length - MIN(before.length, LONGEST_ARGUMENTS);
    for (int depth = 0; before.length > nearest;) {
        uint8_t c = before.data[--before.length];
        if (c == ')' || c == ']' || c == '}') depth++;
        else if ((c == '(' || c == '[' || c == '{') && depth-- == 0) return c == '(' ? take_word(&before) : BYTES("");
    }
    return BYTES("");
}

static const char *label_of(spots *s, const spot_file *file, uint32_t offset, uint32_t line, syntax_mark_kind kind) {
    bytes text = buf_bytes(&file->source->text);
    if (kind == SYNTAX_MARK_FILE) return file->name;
    if (kind == SYNTAX_MARK_STATEMENT) return code_at(s, text, offset, LONGEST_STATEMENT, ';');
    bytes name = name_before(bytes_slice(text, 0, offset), kind == SYNTAX_MARK_ARROW);
    if (name.length) return spots_excerpt(s, name, LONGEST_NAME);
    const char *code = code_at(s, text, offset, LONGEST_NAME, ',');
    if (kind == SYNTAX_MARK_ARROW && !g_str_has_suffix(code, "{…") && !g_str_has_suffix(code, "=>")) return code;
    /* Its first line says nothing about it. */
    bytes callee = callee_before(bytes_slice(text, 0, offset));
    if (callee.length) return arena_printf(&s->memory, "%s callback", spots_excerpt(s, callee, LONGEST_NAME));
    return arena_printf(&s->memory, "function at line %u", line);
}

const spot *spots_at(spots *s, uint32_t mark) {
    if (!mark) return NULL;
    spot *found = g_hash_table_lookup(s->by_mark, GUINT_TO_POINTER(mark));
    if (found) return found;
    uint32_t offset = mark / SYNTAX_MARK_KINDS;
    syntax_mark_kind kind = mark % SYNTAX_MARK_KINDS;
    spot_file *file = &g_array_index(s->files, spot_file, last_starting_by(s->files, offset, start_of_file));
    if (file->number < 0) start_using(s, file);
    offset -= file->source->marks_from;
    found = ARENA_NEW(&s->memory, spot);
    uint32_t line = last_starting_by(file->line_starts, offset, start_of_line) + 1;
    *found = (spot){s->all->len + 1, file, line, label_of(s, file, offset, line, kind), kind == SYNTAX_MARK_FILE};
    g_ptr_array_add(s->all, found);
    g_hash_table_insert(s->by_mark, GUINT_TO_POINTER(mark), found);
    return found;
}
