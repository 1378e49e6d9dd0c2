/* Buffer's encodings, from a string's code units to bytes. builtins/buffer/text.h has both directions for JS values. */
#pragma once

#include "base/utf8.h"

/* In the order of NAMES in builtins/buffer/encodings.js. */
typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16LE,
    ENCODING_LATIN1,
    ENCODING_ASCII,
    ENCODING_BASE64,
    ENCODING_BASE64URL,
    ENCODING_HEX,
} encoding;

/* The most that encoding_write writes: exact, unless base64 or hex text holds other characters. */
size_t encoding_byte_length(encoding kind, chars text);

/* The length of the string that `data` decodes to. */
size_t encoding_string_length(encoding kind, bytes data);

/* Writes the whole characters that fit in `out`, and returns the bytes written. */
size_t encoding_write(encoding kind, chars text, bytes out);
