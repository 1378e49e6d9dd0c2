/*
 * Loops that work on many bytes at once. Each takes the easy stretch at the start of its input and says how far it got, so a
 * caller's own loop is still the one definition of the format. Without AVX2 they take nothing.
 */
#pragma once

#include "base/bytes.h"

/* For a plain loop that the compiler can vectorise: it is built for AVX2 too. Sanitizers cannot start with such a choice. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("avx2", "default"), optimize("vect-cost-model=dynamic")))
#else
#define VECTORIZED
#endif

/* Units of the input, and of the output. */
typedef struct {
    size_t read, written;
} vector_progress;

vector_progress vector_base64_encode(bytes data, bool url_safe, uint8_t *out);

/* Stops before anything that is not a digit. It writes nothing past the bytes that it has decoded. */
vector_progress vector_base64_decode(bytes text, bytes out);

/* Stops before a sequence of four bytes, or a malformed one. `out` has room for `text.length` units. */
vector_progress vector_utf8_decode(bytes text, uint16_t *out);

/* Stops before a surrogate, and leaves enough of the text for its caller to cover what it wrote past `written`. */
vector_progress vector_utf8_encode(const uint16_t *units, size_t length, bytes out);
