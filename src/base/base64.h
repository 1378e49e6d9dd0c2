/* Base64 in both alphabets of RFC 4648. The URL-safe one is written without padding. */
#pragma once

#include "base/utf8.h"

static inline size_t base64_encoded_length(size_t length, bool url_safe) {
    return url_safe ? (length * 4 + 2) / 3 : (length + 2) / 3 * 4;
}

/* Writes base64_encoded_length bytes. */
void base64_encode(bytes data, bool url_safe, uint8_t *out);

/* The most that base64_decode writes: exact, unless it skips something. */
size_t base64_decoded_bound(chars text);

/* Reads either alphabet, skips other characters, and stops at "=" or when `out` is full. Returns the bytes written. */
size_t base64_decode(chars text, bytes out);
