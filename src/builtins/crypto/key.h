/* What the files that handle asymmetric keys and certificates share. */
#pragma once

#include <openssl/pem.h>

#include "builtins/crypto/operation.h"

/* An X509, which never changes once JS has it. */
extern const js_native_type crypto_certificate_type;
#define ARG_CERTIFICATE(...) ARG_NATIVE(&crypto_certificate_type, __VA_ARGS__)

/* Takes a reference of its own. */
js_value crypto_certificate_value(js_env *env, X509 *certificate);

/* A read-only BIO over `data`. NULL if that is over 2 GB. */
static inline BIO *crypto_reader(bytes data) {
    return data.length <= INT_MAX ? BIO_new_mem_buf(data.length ? data.data : (uint8_t *)"", (int)data.length) : NULL;
}

/* What was written to a memory BIO. */
static inline bytes crypto_written(BIO *bio) {
    char *data;
    size_t length = (size_t)BIO_get_mem_data(bio, &data);
    return bytes_at(data, length);
}

/* Big-endian. NULL if it is too long. Free it with BN_clear_free. */
static inline BIGNUM *crypto_number(bytes data) {
    return data.length <= INT_MAX ? BN_bin2bn(data.data, (int)data.length, NULL) : NULL;
}

/* An ArrayBuffer of the number, big-endian and zero-padded to at least `width`. */
js_value crypto_number_value(js_env *env, const BIGNUM *number, size_t width);

/* An ArrayBuffer with a copy of `data`, cleansed when it is collected. */
js_value crypto_secret_copy(js_env *env, bytes data);

/* A pem_password_cb whose context is a `bytes *`, or NULL for none. It never asks the terminal. */
int crypto_give_passphrase(char *out, int room, int writing, void *passphrase);
