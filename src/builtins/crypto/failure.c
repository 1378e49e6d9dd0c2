#include "builtins/crypto/failure.h"

#include <ctype.h>

/* clang-format off */
#define PART(name) [ERR_LIB_##name] = "OSSL_" #name "_"
static const char *const code_prefixes[] = {
    PART(SYS), PART(BN), PART(RSA), PART(DH), PART(EVP), PART(BUF), PART(OBJ), PART(PEM), PART(DSA), PART(X509), PART(ASN1),
    PART(CONF), PART(CRYPTO), PART(EC), PART(BIO), PART(PKCS7), PART(X509V3), PART(PKCS12), PART(RAND), PART(DSO), PART(OCSP),
    PART(UI), PART(HMAC), PART(KDF), PART(SM2), [ERR_LIB_SSL] = "SSL_",
};
/* clang-format on */

crypto_failure crypto_failure_take(const char *message) {
    crypto_failure failure = {.message = message};
    for (unsigned long number; (number = ERR_get_error());)
        if (failure.count < FAILURE_MOST_ERRORS) failure.errors[failure.count++] = number;
    return failure;
}

bool crypto_describe_error(js_env *env, js_value error, unsigned long number) {
    const char *library = ERR_lib_error_string(number), *reason = ERR_reason_error_string(number);
    if (library && !js_set(env, error, "library", js_text(env, library))) return false;
    if (!reason) return true;
    size_t part = (size_t)ERR_GET_LIB(number);
    const char *prefix = part < COUNT_OF(code_prefixes) && code_prefixes[part] ? code_prefixes[part] : "OSSL_";
    char *code = arena_printf(js_scratch(env), "ERR_%s%s", prefix, reason);
    for (char *c = code; *c; c++) *c = *c == ' ' ? '_' : (char)toupper(*c);
    return js_set(env, error, "reason", js_text(env, reason)) && js_set(env, error, "code", js_text(env, code));
}

js_value crypto_failure_throw(js_env *env, const crypto_failure *failure) {
    if (failure->code || !failure->count) {
        const char *code = failure->code ? failure->code : "ERR_CRYPTO_OPERATION_FAILED";
        return js_throw_error(env, failure->kind, code, "%s", failure->message);
    }
    char text[256];
    js_value later[FAILURE_MOST_ERRORS];
    size_t later_count = failure->count - 1;
    for (size_t i = 0; i < later_count; i++) {
        ERR_error_string_n(failure->errors[later_count - i], text, sizeof text);
        later[i] = js_text(env, text);
    }
    ERR_error_string_n(failure->errors[0], text, sizeof text);
    js_throw_error(env, JS_ERROR, NULL, "%s", text);
    js_value error = js_catch(env);
    if (later_count && !js_set(env, error, "opensslErrorStack", js_array(env, later_count, later))) return NULL;
    return crypto_describe_error(env, error, failure->errors[0]) ? js_throw(env, error) : NULL;
}

js_value crypto_throw(js_env *env, const char *message) {
    crypto_failure failure = crypto_failure_take(message);
    return crypto_failure_throw(env, &failure);
}

js_value crypto_done(js_env *env, bool done, const char *message) {
    if (!done) return crypto_throw(env, message);
    ERR_clear_error();
    return js_undefined(env);
}

js_value crypto_throw_coded(js_env *env, js_error_kind kind, const char *code, const char *message) {
    ERR_clear_error();
    return js_throw_error(env, kind, code, "%s", message);
}
