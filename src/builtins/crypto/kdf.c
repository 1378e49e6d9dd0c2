/* Key derivation: PBKDF2, scrypt and HKDF. */
#include <openssl/core_names.h>
#include <openssl/kdf.h>

#include "builtins/crypto/digest.h"
#include "builtins/crypto/operation.h"

/* Fetched once, and shared by all threads. */
static EVP_KDF *pbkdf2_algorithm, *hkdf_algorithm;

static void fetch_algorithms(void) {
    pbkdf2_algorithm = EVP_KDF_fetch(NULL, "PBKDF2", NULL);
    hkdf_algorithm = EVP_KDF_fetch(NULL, "HKDF", NULL);
}

static bool derive(EVP_KDF *const *algorithm, const OSSL_PARAM *params, size_t length, crypto_outcome *out) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fetch_algorithms);
    if (!crypto_output(out, length)) return false;
    if (!length) return true;
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(*algorithm);
    bool derived = context && EVP_KDF_derive(context, out->data.data, length, params) > 0;
    EVP_KDF_CTX_free(context);
    return derived;
}

/* OpenSSL takes a NULL pointer for a missing value rather than an empty one. */
static OSSL_PARAM octets(const char *name, bytes data) {
    return OSSL_PARAM_construct_octet_string(name, data.length ? data.data : (uint8_t *)"", data.length);
}

static OSSL_PARAM digest_param(const EVP_MD *digest) {
    return OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)EVP_MD_get0_name(digest), 0);
}

static bool derive_pbkdf2(const js_arg *arg, crypto_outcome *out) {
    int64_t iterations = arg[2].integer;
    OSSL_PARAM params[] = {octets(OSSL_KDF_PARAM_PASSWORD, arg[0].bytes), octets(OSSL_KDF_PARAM_SALT, arg[1].bytes),
                           OSSL_PARAM_int64(OSSL_KDF_PARAM_ITER, &iterations), digest_param(arg[4].native), OSSL_PARAM_END};
    return derive(&pbkdf2_algorithm, params, (size_t)arg[3].integer, out);
}

static bool derive_hkdf(const js_arg *arg, crypto_outcome *out) {
    OSSL_PARAM params[] = {digest_param(arg[0].native), octets(OSSL_KDF_PARAM_KEY, arg[1].bytes),
                           octets(OSSL_KDF_PARAM_SALT, arg[2].bytes), octets(OSSL_KDF_PARAM_INFO, arg[3].bytes),
                           OSSL_PARAM_END};
    return derive(&hkdf_algorithm, params, (size_t)arg[4].integer, out);
}

/* With no `key`, only checks the costs. */
static bool run_scrypt(const js_arg *arg, bytes key) {
    return EVP_PBE_scrypt((char *)arg[0].bytes.data, arg[0].bytes.length, arg[1].bytes.data, arg[1].bytes.length,
                          arg[3].integer, arg[4].integer, arg[5].integer, arg[6].integer, key.data, key.length);
}

static bool derive_scrypt(const js_arg *arg, crypto_outcome *out) {
    return crypto_output(out, (size_t)arg[2].integer) && (!out->data.length || run_scrypt(arg, out->data));
}

/* An HMAC hashes at least four blocks, and gives at least 16 bytes. */
enum { HMAC_COST = 256, SHORTEST_DIGEST = 16 };

static double blocks_of(const js_arg *length) {
    return (double)length->integer / SHORTEST_DIGEST + 1;
}

static double pbkdf2_cost(const js_arg *arg) {
    return arg[0].bytes.length + (arg[1].bytes.length + HMAC_COST * (double)arg[2].integer) * blocks_of(&arg[3]);
}

CRYPTO_OPERATION(pbkdf2, "crypto.pbkdf2", derive_pbkdf2, 5, pbkdf2_cost(arg))
CRYPTO_OPERATION(hkdf, "crypto.hkdf", derive_hkdf, 5,
                 arg[1].bytes.length + arg[2].bytes.length + (arg[3].bytes.length + HMAC_COST) * blocks_of(&arg[4]))
CRYPTO_OPERATION(start_scrypt, "crypto.scrypt", derive_scrypt, 7, CRYPTO_COSTLY)

/* Bad costs throw at once, even when there is a callback. */
static js_value scrypt(js_env *env, const js_arg *arg) {
    if (run_scrypt(arg, (bytes){0})) return start_scrypt(env, arg);
    char reason[256] = "";
    if (ERR_peek_last_error()) ERR_error_string_n(ERR_peek_last_error(), reason, sizeof reason);
    ERR_clear_error();
    return js_throw_error(env, JS_RANGE_ERROR, "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params%s%s",
                          *reason ? ": " : "", reason);
}

#define ARG_LENGTH(name) ARG_INTEGER(0, INT32_MAX, name)

static const js_binding bindings[] = {
    {"pbkdf2",
     pbkdf2,
     {ARG_DATA("password"), ARG_DATA("salt"), ARG_INTEGER(1, INT32_MAX, "iterations"), ARG_LENGTH("keylen"),
      ARG_DIGEST("digest"), ARG_CALLBACK},
     BINDING_BLOCKS},
    {"hkdf",
     hkdf,
     {ARG_DIGEST("digest"), ARG_DATA("ikm"), ARG_DATA("salt"), ARG_DATA("info"), ARG_LENGTH("length"), ARG_CALLBACK}},
    {"scrypt",
     scrypt,
     {ARG_DATA("password"), ARG_DATA("salt"), ARG_LENGTH("keylen"), ARG_UINT32("N"), ARG_UINT32("r"), ARG_UINT32("p"),
      ARG_SIZE("maxmem"), ARG_CALLBACK},
     BINDING_BLOCKS},
    {0},
};

JS_MODULE(kdf, bindings, NULL, {&library_crypto});
