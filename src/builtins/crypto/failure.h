/* OpenSSL's errors, carried from any thread to JS. Whoever fills a thread's error queue empties it, with one of these. */
#pragma once

#include <openssl/err.h>

#include "engine/js.h"

enum { FAILURE_MOST_ERRORS = 8 };

typedef struct {
    js_error_kind kind;
    const char *code;    /* a literal; NULL to take the code and the message from the first of `errors` */
    const char *message; /* a literal */
    unsigned long errors[FAILURE_MOST_ERRORS];
    size_t count;
} crypto_failure;

/* Empties this thread's queue. `message` stands in if OpenSSL gave no reason. */
crypto_failure crypto_failure_take(const char *message);

js_value crypto_failure_throw(js_env *env, const crypto_failure *failure);

/* Throws what is in this thread's queue, with `library`, `reason` and a code such as ERR_OSSL_EVP_BAD_DECRYPT. */
js_value crypto_throw(js_env *env, const char *message);

/* Undefined if `done`; otherwise as crypto_throw. */
js_value crypto_done(js_env *env, bool done, const char *message);

/* Throws an error of our own in place of what is in the queue. */
js_value crypto_throw_coded(js_env *env, js_error_kind kind, const char *code, const char *message);

/* Gives `error` the `library`, `reason` and `code` of an OpenSSL error. */
bool crypto_describe_error(js_env *env, js_value error, unsigned long number);
