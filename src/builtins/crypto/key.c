/* Asymmetric keys: what they are, their parts, and making one from parts. */
#include "builtins/crypto/key.h"

#include <openssl/core_names.h>
#include <openssl/param_build.h>

enum { MOST_PARTS = 8, LONGEST_NAME = 64 };

js_value crypto_secret_copy(js_env *env, bytes data) {
    uint8_t *copy = malloc(data.length + 1);
    if (!copy) return js_throw_out_of_memory(env);
    if (data.length) memcpy(copy, data.data, data.length);
    return crypto_secret_buffer(env, bytes_at(copy, data.length));
}

js_value crypto_number_value(js_env *env, const BIGNUM *number, size_t width) {
    size_t length = (size_t)BN_num_bytes(number) > width ? (size_t)BN_num_bytes(number) : width;
    uint8_t *digits = malloc(length + 1);
    if (!digits) return js_throw_out_of_memory(env);
    BN_bn2binpad(number, digits, (int)length);
    return crypto_secret_buffer(env, bytes_at(digits, length));
}

static js_value keep_secret(js_env *env, const js_arg *arg) {
    return crypto_secret_copy(env, arg[0].bytes);
}

static js_value kind(js_env *env, const js_arg *arg) {
    switch (EVP_PKEY_get_base_id(arg[0].native)) {
    case EVP_PKEY_RSA: return js_text(env, "rsa");
    case EVP_PKEY_RSA_PSS: return js_text(env, "rsa-pss");
    case EVP_PKEY_DSA: return js_text(env, "dsa");
    case EVP_PKEY_DH: return js_text(env, "dh");
    case EVP_PKEY_EC: return js_text(env, "ec");
    case EVP_PKEY_ED25519: return js_text(env, "ed25519");
    case EVP_PKEY_ED448: return js_text(env, "ed448");
    case EVP_PKEY_X25519: return js_text(env, "x25519");
    case EVP_PKEY_X448: return js_text(env, "x448");
    default: return js_undefined(env);
    }
}

static js_value bits(js_env *env, const js_arg *arg) {
    return js_number(env, EVP_PKEY_get_bits(arg[0].native));
}

/* By OpenSSL's name for it, a number or octets as an ArrayBuffer, or a string. Undefined if the key has no such part. */
static js_value part(js_env *env, const js_arg *arg) {
    const EVP_PKEY *key = arg[0].native;
    const char *name = arg[1].text;
    BIGNUM *number = NULL;
    uint8_t octets[OPENSSL_ECC_MAX_FIELD_BITS];
    size_t length;
    js_value value = js_undefined(env);
    if (EVP_PKEY_get_bn_param(key, name, &number)) {
        value = crypto_number_value(env, number, (size_t)arg[2].integer);
    } else if (EVP_PKEY_get_octet_string_param(key, name, octets, sizeof octets, &length)) {
        value = crypto_secret_copy(env, bytes_at(octets, length));
    } else if (EVP_PKEY_get_utf8_string_param(key, name, (char *)octets, sizeof octets, &length)) {
        value = js_string(env, bytes_at(octets, length));
    }
    BN_clear_free(number);
    explicit_bzero(octets, sizeof octets);
    ERR_clear_error();
    return value;
}

static const char *digest_named_by(const EVP_PKEY *key, const char *param) {
    char name[LONGEST_NAME];
    bool is_set = EVP_PKEY_get_utf8_string_param(key, param, name, sizeof name, NULL);
    const EVP_MD *digest = is_set ? EVP_get_digestbyname(name) : NULL;
    return OBJ_nid2ln(digest ? EVP_MD_get_type(digest) : NID_sha1);
}

/* What an RSA-PSS key insists on, if anything. */
static js_value restrictions(js_env *env, const js_arg *arg) {
    const EVP_PKEY *key = arg[0].native;
    int salt_length;
    if (!EVP_PKEY_get_int_param(key, OSSL_PKEY_PARAM_RSA_PSS_SALTLEN, &salt_length)) return js_undefined(env);
    const char *json = arena_printf(
        js_scratch(env), "{\"hashAlgorithm\":\"%s\",\"mgf1HashAlgorithm\":\"%s\",\"saltLength\":%d}",
        digest_named_by(key, OSSL_PKEY_PARAM_RSA_DIGEST), digest_named_by(key, OSSL_PKEY_PARAM_RSA_MGF1_DIGEST), salt_length);
    return js_parse_json(env, bytes_of_text(json));
}

static js_value equal(js_env *env, const js_arg *arg) {
    bool same = EVP_PKEY_eq(arg[0].native, arg[1].native) == 1;
    ERR_clear_error();
    return js_boolean(env, same);
}

/* Whether the public half is sound and, when asked, whether the private half belongs to it. */
static js_value is_valid(js_env *env, const js_arg *arg) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(arg[0].native, NULL);
    bool valid = context && (arg[1].boolean ? EVP_PKEY_check(context) : EVP_PKEY_public_check_quick(context)) == 1;
    EVP_PKEY_CTX_free(context);
    ERR_clear_error();
    return js_boolean(env, valid);
}

/* Adds the parts that the key type knows. What `builder` points at stays in `numbers` and the scratch arena. */
static bool add_parts(js_env *env, js_value parts, const OSSL_PARAM *known, OSSL_PARAM_BLD *builder, BIGNUM **numbers) {
    for (size_t count = 0; known->key && count < MOST_PARTS; known++) {
        js_value value = js_get(env, parts, known->key);
        bytes data;
        if (!value) return false;
        if (js_type_of(env, value) == JS_STRING) {
            if (!js_utf8(env, value, &data)) return false;
            OSSL_PARAM_BLD_push_utf8_string(builder, known->key, arena_copy_text(js_scratch(env), data), 0);
        } else if (!js_bytes(env, value, &data)) {
            continue;
        } else if (known->data_type == OSSL_PARAM_OCTET_STRING) {
            OSSL_PARAM_BLD_push_octet_string(builder, known->key, data.data, data.length);
        } else {
            /* OpenSSL cleanses its own copy of a number that is marked as secure. */
            BIGNUM *number = numbers[count++] = BN_secure_new();
            if (!number || data.length > INT_MAX || !BN_bin2bn(data.data, (int)data.length, number))
                return crypto_throw(env, "Invalid key");
            OSSL_PARAM_BLD_push_BN(builder, known->key, number);
        }
    }
    return true;
}

/* `parts` is a plain object without a prototype, keyed by OpenSSL's names. Undefined if they make no key. */
static js_value assemble(js_env *env, const js_arg *arg) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, arg[0].text, NULL);
    const OSSL_PARAM *known = context ? EVP_PKEY_fromdata_settable(context, EVP_PKEY_KEYPAIR) : NULL;
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    BIGNUM *numbers[MOST_PARTS] = {0};
    js_value value = js_undefined(env);
    if (known && builder && !add_parts(env, arg[1].value, known, builder, numbers)) value = NULL;
    OSSL_PARAM *params = value && known && builder ? OSSL_PARAM_BLD_to_param(builder) : NULL;
    EVP_PKEY *key = NULL;
    if (params && EVP_PKEY_fromdata_init(context) > 0 && EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params) > 0)
        value = crypto_key_value(env, key);
    for (OSSL_PARAM *param = params; param && param->key; param++) explicit_bzero(param->data, param->data_size);
    for (size_t i = 0; i < MOST_PARTS; i++) BN_clear_free(numbers[i]);
    OSSL_PARAM_free(params);
    OSSL_PARAM_BLD_free(builder);
    EVP_PKEY_CTX_free(context);
    ERR_clear_error();
    return value;
}

static const js_binding bindings[] = {
    {"keepSecret", keep_secret, {ARG_DATA("key")}},
    {"kind", kind, {ARG_KEY("key")}},
    {"bits", bits, {ARG_KEY("key")}},
    {"part", part, {ARG_KEY("key"), ARG_TEXT("name"), ARG_INTEGER(0, UINT16_MAX, "width", OPTIONAL)}},
    {"restrictions", restrictions, {ARG_KEY("key")}},
    {"equal", equal, {ARG_KEY("key"), ARG_KEY("other")}},
    {"isValid", is_valid, {ARG_KEY("key"), ARG_BOOL}},
    {"assemble", assemble, {ARG_TEXT("type"), ARG_VALUE}},
    {0},
};

JS_MODULE(key, bindings, NULL, {&library_crypto});
