/*
 * Cuts text into tokens. It never guesses from context: a slash is an operator and a closing brace is punctuation, until the
 * parser asks to read one again as a regular expression or the rest of a template. A copy of a lexer is a bookmark.
 */
#pragma once

#include "syntax/names.h"

typedef struct {
    token token;
    uint32_t previous_end;
    uint32_t length;
    const uint8_t *source; /* followed by a NUL */
    names *names;
    bool is_module;          /* which has no HTML comments */
    uint32_t map_url_offset; /* just after the latest "sourceMappingURL=" */
} lexer;

/* Reads the token that follows `token.end`. What is malformed is T_INVALID. */
void lexer_next(lexer *l);

static inline token lexer_peek(const lexer *l) {
    lexer ahead = *l;
    lexer_next(&ahead);
    return ahead.token;
}

/* Extends the token, which starts with a slash, over a regular expression. False if that does not end. */
bool lexer_read_regexp(lexer *l);

/* Extends the token, a closing brace, over the next part of a template. */
void lexer_read_template(lexer *l);

/* The value of a string token, followed by a NUL. `well_formed` is cleared by a lone surrogate or a bad escape. */
bytes lexer_string_value(const lexer *l, arena *memory, bool *well_formed);

/* The length in bytes of the line terminator at `at`, or 0. The text must go on to a NUL. */
static inline size_t lexer_newline_length(const uint8_t *at) {
    if (at[0] == '\n') return 1;
    if (at[0] == '\r') return at[1] == '\n' ? 2 : 1;
    return at[0] == 0xE2 && at[1] == 0x80 && (at[2] | 1) == 0xA9 ? 3 : 0;
}

/* The offset of the first line terminator from `offset` on, or the length. */
uint32_t lexer_line_end(bytes source, uint32_t offset);

/* For ASCII alone. */
bool lexer_is_name_byte(uint8_t byte);
