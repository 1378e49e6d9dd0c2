#include "syntax/lexer.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "base/utf8.h"

enum { NAME = 1, DIGIT = 2, MAY_END_LINE = 4, MAY_END_STRING = 8, MAY_END_TEMPLATE = 16 };

static const uint8_t byte_classes[256] = {
    ['a' ... 'z'] = NAME,
    ['A' ... 'Z'] = NAME,
    ['_'] = NAME,
    ['$'] = NAME | MAY_END_TEMPLATE,
    ['0' ... '9'] = NAME | DIGIT,
    [0] = MAY_END_LINE | MAY_END_STRING | MAY_END_TEMPLATE,
    ['\n'] = MAY_END_LINE | MAY_END_STRING,
    ['\r'] = MAY_END_LINE | MAY_END_STRING,
    [0xE2] = MAY_END_LINE,
    ['"'] = MAY_END_STRING,
    ['\''] = MAY_END_STRING,
    ['\\'] = MAY_END_STRING | MAY_END_TEMPLATE,
    ['`'] = MAY_END_TEMPLATE,
};

bool lexer_is_name_byte(uint8_t byte) {
    return byte_classes[byte] & NAME;
}

static inline const uint8_t *skip_while(const uint8_t *at, uint8_t class) {
    while (byte_classes[*at] & class) at++;
    return at;
}

static inline const uint8_t *skip_until(const uint8_t *at, uint8_t class) {
    while (!(byte_classes[*at] & class)) at++;
    return at;
}

static inline const uint8_t *end_of(const lexer *l) {
    return l->source + l->length;
}

static inline void finish(lexer *l, token_kind kind, const uint8_t *end) {
    l->token.kind = kind;
    l->token.end = (uint32_t)(end - l->source);
}

static int32_t read_code_point(const lexer *l, const uint8_t **at) {
    size_t length = 0;
    int32_t code_point = utf8_next(bytes_at(*at, (size_t)(end_of(l) - *at)), &length);
    *at += length;
    return code_point;
}

static int hex_value(uint8_t byte) {
    if (byte_classes[byte] & DIGIT) return byte - '0';
    return (byte | 32) >= 'a' && (byte | 32) <= 'f' ? (byte | 32) - 'a' + 10 : -1;
}

static int32_t read_hex(const uint8_t **at, int count) {
    int32_t value = 0;
    for (; count > 0; count--, ++*at) {
        if (hex_value(**at) < 0) return -1;
        value = value * 16 + hex_value(**at);
    }
    return value;
}

/* `*at` follows a backslash and a "u". */
static int32_t read_unicode_escape(const uint8_t **at) {
    if (**at != '{') return read_hex(at, 4);
    const uint8_t *digits = ++*at;
    int32_t value = 0;
    for (; hex_value(**at) >= 0 && value <= UCHAR_MAX_VALUE; ++*at) value = value * 16 + hex_value(**at);
    if (*at == digits || **at != '}' || value > UCHAR_MAX_VALUE) return -1;
    ++*at;
    return value;
}

static bool fits_name(int32_t code_point, bool is_first) {
    if (code_point < 0) return false;
    if (code_point < 0x80) return byte_classes[code_point] & NAME && !(is_first && byte_classes[code_point] & DIGIT);
    if (is_first) return u_hasBinaryProperty(code_point, UCHAR_ID_START);
    /* The joiners and the katakana middle dots, which Unicode added in 15.1. */
    if (code_point == 0x200C || code_point == 0x200D || code_point == 0x30FB || code_point == 0xFF65) return true;
    return u_hasBinaryProperty(code_point, UCHAR_ID_CONTINUE);
}

/*
 * The engine's Unicode tables may be newer than ICU's, so what ICU holds to be unassigned is let through to be judged there.
 */
static bool may_fit_name(int32_t code_point, bool is_first) {
    return fits_name(code_point, is_first) || (code_point >= 0x80 && u_charType(code_point) == U_UNASSIGNED);
}

/* A name that holds escapes, or more than ASCII. */
static __attribute__((noinline)) void read_unusual_name(lexer *l, const uint8_t *start) {
    buf spelling = {0};
    const uint8_t *at = start;
    bool escaped = false;
    while (at < end_of(l)) {
        const uint8_t *next = at;
        int32_t code_point = read_code_point(l, &next);
        bool is_escape = code_point == '\\' && *next == 'u';
        if (is_escape) {
            next++;
            code_point = read_unicode_escape(&next);
        }
        if (!may_fit_name(code_point, at == start)) break;
        utf8_append(&spelling, (uint32_t)code_point);
        escaped |= is_escape;
        at = next;
    }
    if (at == start) {
        if (at < end_of(l)) read_code_point(l, &at);
        finish(l, T_INVALID, at);
        return;
    }
    const void *text = escaped ? arena_copy_text(&l->names->arena, buf_bytes(&spelling)) : (const char *)start;
    l->token.name = names_intern(l->names, bytes_at(text, spelling.length));
    l->token.word = escaped ? W_NONE : l->token.name->word;
    finish(l, escaped ? T_NAME : l->token.name->kind, at);
    buf_free(&spelling);
}

static inline void read_name(lexer *l, const uint8_t *start) {
    const uint8_t *at = skip_while(start + 1, NAME);
    if (UNLIKELY(*at >= 0x80 || *at == '\\')) {
        read_unusual_name(l, start);
        return;
    }
    name *found = l->token.name = names_intern(l->names, bytes_at(start, (size_t)(at - start)));
    l->token.word = found->word;
    finish(l, found->kind, at);
}

static void read_private_name(lexer *l, const uint8_t *hash) {
    if (byte_classes[hash[1]] == NAME) read_name(l, hash + 1);
    else read_unusual_name(l, hash + 1);
    l->token.word = W_NONE;
    if (l->token.kind != T_INVALID) l->token.kind = T_PRIVATE_NAME;
}

static const uint8_t *skip_digits(const uint8_t *at) {
    while (byte_classes[*at] & DIGIT || *at == '_') at++;
    return at;
}

static void read_number(lexer *l, const uint8_t *start) {
    const uint8_t *at = skip_digits(start);
    size_t length = (size_t)(at - start);
    bool has_radix = length == 1 && *start == '0' && ((*at | 32) == 'x' || (*at | 32) == 'o' || (*at | 32) == 'b');
    bool is_legacy_octal = length > 1 && *start == '0' && strspn((const char *)start, "01234567") == length;
    if (has_radix) {
        for (at++; hex_value(*at) >= 0 || *at == '_';) at++;
    } else if (!is_legacy_octal) {
        if (*at == '.') at = skip_digits(at + 1);
        if ((*at | 32) == 'e') at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    }
    if (*at == 'n') at++;
    finish(l, byte_classes[*at] & NAME ? T_INVALID : T_NUMBER, at);
}

static void read_string(lexer *l, const uint8_t *start) {
    const uint8_t *at = start + 1;
    for (; *(at = skip_until(at, MAY_END_STRING)) != *start; at++) {
        if (*at == '\n' || *at == '\r' || at == end_of(l)) {
            finish(l, T_INVALID, at);
            return;
        }
        if (*at == '\\' && at + 1 < end_of(l)) at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    }
    finish(l, T_STRING, at + 1);
}

void lexer_read_template(lexer *l) {
    const uint8_t *at = l->source + l->token.start + 1;
    for (; (at = skip_until(at, MAY_END_TEMPLATE)) < end_of(l); at++) {
        if (*at == '`' || (*at == '$' && at[1] == '{')) break;
        if (*at == '\\' && at + 1 < end_of(l)) at++;
    }
    if (at == end_of(l)) finish(l, T_INVALID, at);
    else if (*at == '`') finish(l, T_TEMPLATE_END, at + 1);
    else finish(l, T_TEMPLATE_OPEN, at + 2);
}

bool lexer_read_regexp(lexer *l) {
    const uint8_t *at = l->source + l->token.start + 1;
    for (bool in_class = false; *at != '/' || in_class; at++) {
        if (*at == '[') in_class = true;
        else if (*at == ']') in_class = false;
        else if (*at == '\\') at++;
        if (at == end_of(l) || lexer_newline_length(at)) return false;
    }
    finish(l, T_SLASH, skip_while(at + 1, NAME));
    return true;
}

uint32_t lexer_line_end(bytes source, uint32_t offset) {
    const uint8_t *at = source.data + offset, *end = source.data + source.length;
    while ((at = skip_until(at, MAY_END_LINE)) < end && !lexer_newline_length(at)) at++;
    return (uint32_t)(at - source.data);
}

static const uint8_t *skip_line(const lexer *l, const uint8_t *at) {
    return l->source + lexer_line_end(bytes_at(l->source, l->length), (uint32_t)(at - l->source));
}

static const uint8_t *skip_line_comment(lexer *l, const uint8_t *at) {
    static const char directive[] = "//# sourceMappingURL=";
    if (at[2] == '#' && strncmp((const char *)at, directive, strlen(directive)) == 0) {
        l->map_url_offset = (uint32_t)(at - l->source + strlen(directive));
    }
    return skip_line(l, at);
}

/* NULL if it does not end. */
static const uint8_t *skip_block_comment(lexer *l, const uint8_t *start) {
    const uint8_t *at = start + 2;
    for (;; at++) {
        if (!(at = memchr(at, '/', (size_t)(end_of(l) - at)))) return NULL;
        if (at[-1] == '*' && at > start + 2) break;
    }
    for (; !l->token.after_newline && start < at; start++) l->token.after_newline = lexer_newline_length(start);
    return at + 1;
}

/* Steps over one character beyond ASCII if it is white space. */
static bool skip_wide_space(lexer *l, const uint8_t **at) {
    const uint8_t *next = *at;
    int32_t code_point = read_code_point(l, &next);
    if (lexer_newline_length(*at)) l->token.after_newline = true;
    else if (code_point != 0xFEFF && (code_point < 0 || u_charType(code_point) != U_SPACE_SEPARATOR)) return false;
    *at = next;
    return true;
}

/* An operator of `length` bytes, or with an equals sign after it an assignment. */
static inline void finish_operator(lexer *l, token_kind kind, const uint8_t *at, size_t length) {
    bool assigns = at[length] == '=';
    finish(l, assigns ? T_COMPOUND_ASSIGN : kind, at + length + assigns);
}

static inline void read_punctuation(lexer *l, const uint8_t *at) {
    switch (*at) {
    case '=':
        if (at[1] == '>') finish(l, T_ARROW, at + 2);
        else if (at[1] == '=') finish(l, T_OTHER_BINARY, at + 2 + (at[2] == '='));
        else finish(l, T_ASSIGN, at + 1);
        break;
    case '!':
        if (at[1] == '=') finish(l, T_OTHER_BINARY, at + 2 + (at[2] == '='));
        else finish(l, T_NOT, at + 1);
        break;
    case '+':
    case '-':
        if (at[1] == *at) finish(l, T_UPDATE, at + 2);
        else finish_operator(l, T_SIGN, at, 1);
        break;
    case '&':
    case '|':
        if (at[1] == *at) finish_operator(l, T_OTHER_BINARY, at, 2);
        else finish_operator(l, T_UNION_OR_INTERSECTION, at, 1);
        break;
    case '<':
    case '>':
        if (at[1] == *at) finish_operator(l, T_OTHER_BINARY, at, *at == '>' && at[2] == '>' ? 3 : 2);
        else if (at[1] == '=') finish(l, T_OTHER_BINARY, at + 2);
        else finish(l, *at == '<' ? T_LESS : T_GREATER, at + 1);
        break;
    case '*': finish_operator(l, at[1] == '*' ? T_POWER : T_STAR, at, at[1] == '*' ? 2 : 1); break;
    case '?':
        if (at[1] == '?') finish_operator(l, T_OTHER_BINARY, at, 2);
        else if (at[1] == '.' && !(byte_classes[at[2]] & DIGIT)) finish(l, T_QUESTION_DOT, at + 2);
        else finish(l, T_QUESTION, at + 1);
        break;
    case '/': finish_operator(l, T_SLASH, at, 1); break;
    case '%':
    case '^': finish_operator(l, T_OTHER_BINARY, at, 1); break;
    case '~': finish(l, T_TILDE, at + 1); break;
    default: finish(l, T_INVALID, at + 1);
    }
}

static bool at_html_comment(const lexer *l, const uint8_t *at) {
    if (*at == '<') return at[1] == '!' && at[2] == '-' && at[3] == '-' && !l->is_module;
    return at[1] == '-' && at[2] == '>' && (l->token.after_newline || l->previous_end == 0) && !l->is_module;
}

void lexer_next(lexer *l) {
    const uint8_t *at = l->source + l->token.end;
    l->previous_end = l->token.end;
    l->token.after_newline = false;
    l->token.word = W_NONE;
    for (;;) {
        while (*at == ' ') at++;
        l->token.start = (uint32_t)(at - l->source);
        switch (*at) {
        case '\n':
        case '\r': l->token.after_newline = true; // fallthrough
        case '\t':
        case '\v':
        case '\f': at++; continue;
        case 'a' ... 'z':
        case 'A' ... 'Z':
        case '_':
        case '$': read_name(l, at); return;
        case '0' ... '9': read_number(l, at); return;
        case '(': finish(l, T_OPEN_PAREN, at + 1); return;
        case ')': finish(l, T_CLOSE_PAREN, at + 1); return;
        case '[': finish(l, T_OPEN_BRACKET, at + 1); return;
        case ']': finish(l, T_CLOSE_BRACKET, at + 1); return;
        case '{': finish(l, T_OPEN_BRACE, at + 1); return;
        case '}': finish(l, T_CLOSE_BRACE, at + 1); return;
        case ';': finish(l, T_SEMICOLON, at + 1); return;
        case ',': finish(l, T_COMMA, at + 1); return;
        case ':': finish(l, T_COLON, at + 1); return;
        case '"':
        case '\'': read_string(l, at); return;
        case '`': lexer_read_template(l); return;
        case '#': read_private_name(l, at); return;
        case '.':
            if (byte_classes[at[1]] & DIGIT) read_number(l, at);
            else if (at[1] == '.' && at[2] == '.') finish(l, T_ELLIPSIS, at + 3);
            else finish(l, T_DOT, at + 1);
            return;
        case '/':
            if (at[1] != '/' && at[1] != '*') break;
            at = at[1] == '/' ? skip_line_comment(l, at) : skip_block_comment(l, at);
            if (at) continue;
            finish(l, T_INVALID, end_of(l));
            return;
        case '<':
        case '-':
            if (LIKELY(!at_html_comment(l, at))) break;
            at = skip_line(l, at);
            continue;
        case 0:
            if (at < end_of(l)) break;
            finish(l, T_END, at);
            return;
        case 0x80 ... 0xFF:
            if (skip_wide_space(l, &at)) continue;
            // fallthrough
        case '\\': read_unusual_name(l, at); return;
        default: break;
        }
        read_punctuation(l, at);
        return;
    }
}

/* `*at` follows a backslash. */
static int32_t read_escape(const lexer *l, const uint8_t **at) {
    static const char letters[] = "bfnrtv0", values[] = "\b\f\n\r\t\v";
    int32_t first = read_code_point(l, at);
    if (first == 'x') return read_hex(at, 2);
    if (first >= '1' && first <= '9') return -1;
    if (first != 'u') {
        const char *letter = first > 0 && first < 0x80 ? strchr(letters, first) : NULL;
        return letter ? values[letter - letters] : first;
    }
    int32_t lead = read_unicode_escape(at);
    if (!U16_IS_LEAD(lead) || (*at)[0] != '\\' || (*at)[1] != 'u') return lead;
    *at += 2;
    int32_t trail = read_unicode_escape(at);
    return U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(lead, trail) : -1;
}

bytes lexer_string_value(const lexer *l, arena *memory, bool *well_formed) {
    const uint8_t *at = l->source + l->token.start + 1, *end = l->source + l->token.end - 1;
    /* The longest growth is from a bad escape of two bytes to the three of U+FFFD. */
    bytes value = {arena_allocate(memory, (size_t)(end - at) * 2 + UTF8_LONGEST), 0};
    while (at < end) {
        if (*at++ != '\\') {
            value.data[value.length++] = at[-1];
        } else if (lexer_newline_length(at)) {
            at += lexer_newline_length(at);
        } else {
            int32_t code_point = read_escape(l, &at);
            bool is_bad = code_point < 0 || U_IS_SURROGATE(code_point);
            if (is_bad) *well_formed = false;
            value.length += utf8_put(value.data + value.length, is_bad ? UTF8_REPLACEMENT : (uint32_t)code_point);
        }
    }
    value.data[value.length] = 0;
    return value;
}
