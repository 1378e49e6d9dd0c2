/* Signing and verifying, and RSA's encryption. */
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/rsa.h>

#include "builtins/crypto/digest.h"
#include "builtins/crypto/key.h"

/* The arguments of sign and verify. HASHED: DATA is a digest already. PAIRED: the signature is r and s side by side, not DER.
 */
enum { KEY, DIGEST, DATA, HASHED, PADDING, SALT_LENGTH, PAIRED, SIGNATURE };

static bool set_padding(EVP_PKEY_CTX *context, const js_arg *arg, bool signing) {
    int type = EVP_PKEY_get_base_id(arg[KEY].native);
    if (type != EVP_PKEY_RSA && type != EVP_PKEY_RSA_PSS) return true;
    int padding = arg[PADDING].given     ? (int)arg[PADDING].integer
                  : type == EVP_PKEY_RSA ? RSA_PKCS1_PADDING
                                         : RSA_PKCS1_PSS_PADDING;
    if (EVP_PKEY_CTX_set_rsa_padding(context, padding) <= 0) return false;
    if (padding != RSA_PKCS1_PSS_PADDING) return true;
    if (arg[SALT_LENGTH].given) return EVP_PKEY_CTX_set_rsa_pss_saltlen(context, (int)arg[SALT_LENGTH].integer) > 0;
    /* An RSA-PSS key may have a length of its own. */
    return !signing || type == EVP_PKEY_RSA_PSS || EVP_PKEY_CTX_set_rsa_pss_saltlen(context, RSA_PSS_SALTLEN_MAX) > 0;
}

/* Signs into `signature`, shortening it, or checks it. 1 for success, 0 for a wrong signature, less for a failure. */
static int run_on_digest(const js_arg *arg, bytes *signature, bool signing) {
    bytes data = arg[DATA].bytes;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(arg[KEY].native, NULL);
    int status = -1;
    if (context && (signing ? EVP_PKEY_sign_init : EVP_PKEY_verify_init)(context) > 0 && set_padding(context, arg, signing) &&
        EVP_PKEY_CTX_set_signature_md(context, arg[DIGEST].native) > 0) {
        status = signing ? EVP_PKEY_sign(context, signature->data, &signature->length, data.data, data.length)
                         : EVP_PKEY_verify(context, signature->data, signature->length, data.data, data.length) == 1;
    }
    EVP_PKEY_CTX_free(context);
    return status;
}

static int run(const js_arg *arg, bytes *signature, bool signing) {
    if (arg[HASHED].boolean) return run_on_digest(arg, signature, signing);
    bytes data = arg[DATA].bytes;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_PKEY_CTX *settings;
    int status = -1;
    if (context &&
        (signing ? EVP_DigestSignInit : EVP_DigestVerifyInit)(context, &settings, arg[DIGEST].native, NULL, arg[KEY].native) >
            0 &&
        set_padding(settings, arg, signing)) {
        /* Spares a copy of the context. */
        EVP_MD_CTX_set_flags(context, EVP_MD_CTX_FLAG_FINALISE);
        status = signing ? EVP_DigestSign(context, signature->data, &signature->length, data.data, data.length)
                         : EVP_DigestVerify(context, signature->data, signature->length, data.data, data.length) == 1;
    }
    EVP_MD_CTX_free(context);
    return status;
}

/* The length of r and of s, or 0 if the signature is not wanted in that form or has no such halves. */
static int half_width(const js_arg *arg) {
    const EVP_PKEY *key = arg[KEY].native;
    if (!arg[PAIRED].boolean) return 0;
    if (EVP_PKEY_get_base_id(key) == EVP_PKEY_EC) return (EVP_PKEY_get_bits(key) + 7) / 8;
    BIGNUM *q = NULL;
    if (EVP_PKEY_get_base_id(key) == EVP_PKEY_DSA) EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_FFC_Q, &q);
    int width = q ? BN_num_bytes(q) : 0;
    BN_free(q);
    return width;
}

static bool make_signature(const js_arg *arg, crypto_outcome *out) {
    if (!crypto_output(out, (size_t)EVP_PKEY_get_size(arg[KEY].native)) || run(arg, &out->data, true) <= 0) return false;
    int width = half_width(arg);
    if (!width) return true;
    /* The room for the longest DER form holds the pair too. */
    ECDSA_SIG *pair = d2i_ECDSA_SIG(NULL, &(const uint8_t *){out->data.data}, (long)out->data.length);
    bool converted = pair && BN_bn2binpad(ECDSA_SIG_get0_r(pair), out->data.data, width) > 0 &&
                     BN_bn2binpad(ECDSA_SIG_get0_s(pair), out->data.data + width, width) > 0;
    ECDSA_SIG_free(pair);
    out->data.length = 2 * (size_t)width;
    return converted;
}

/* Empty if the pair has the wrong length. Free it with OPENSSL_free. */
static bytes der_of_pair(bytes halves, int width) {
    ECDSA_SIG *pair = halves.length == 2 * (size_t)width ? ECDSA_SIG_new() : NULL;
    uint8_t *der = NULL;
    int length = 0;
    if (pair && ECDSA_SIG_set0(pair, BN_bin2bn(halves.data, width, NULL), BN_bin2bn(halves.data + width, width, NULL)))
        length = i2d_ECDSA_SIG(pair, &der);
    ECDSA_SIG_free(pair);
    return bytes_at(der, length > 0 ? (size_t)length : 0);
}

static bool check_signature(const js_arg *arg, crypto_outcome *out) {
    int width = half_width(arg);
    bytes signature = width ? der_of_pair(arg[SIGNATURE].bytes, width) : arg[SIGNATURE].bytes;
    if (width && !signature.length && arg[HASHED].boolean)
        return crypto_refuse(out, JS_ERROR, "ERR_CRYPTO_OPERATION_FAILED", "Malformed signature");
    int status = width && !signature.length ? 0 : run(arg, &signature, false);
    if (width) OPENSSL_free(signature.data);
    out->verdict = status == 1;
    return status >= 0;
}

static bool set_label(EVP_PKEY_CTX *context, bytes label) {
    OSSL_PARAM params[] = {OSSL_PARAM_octet_string(OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL, label.data, label.length),
                           OSSL_PARAM_END};
    return !label.length || EVP_PKEY_CTX_set_params(context, params) > 0;
}

enum { PUBLIC_ENCRYPT, PRIVATE_DECRYPT, PRIVATE_ENCRYPT, PUBLIC_DECRYPT };

static bool apply_rsa(const js_arg *arg, crypto_outcome *out) {
    static const struct {
        int (*init)(EVP_PKEY_CTX *);
        int (*apply)(EVP_PKEY_CTX *, uint8_t *, size_t *, const uint8_t *, size_t);
    } directions[] = {
        [PUBLIC_ENCRYPT] = {EVP_PKEY_encrypt_init, EVP_PKEY_encrypt},
        [PRIVATE_DECRYPT] = {EVP_PKEY_decrypt_init, EVP_PKEY_decrypt},
        [PRIVATE_ENCRYPT] = {EVP_PKEY_sign_init, EVP_PKEY_sign},
        [PUBLIC_DECRYPT] = {EVP_PKEY_verify_recover_init, EVP_PKEY_verify_recover},
    };
    size_t direction = (size_t)arg[0].integer;
    bytes data = arg[2].bytes;
    int padding = (int)arg[3].integer;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(arg[1].native, NULL);
    bool done = context && directions[direction].init(context) > 0 && EVP_PKEY_CTX_set_rsa_padding(context, padding) > 0 &&
                (!arg[4].given || EVP_PKEY_CTX_set_rsa_oaep_md(context, arg[4].native) > 0) &&
                set_label(context, arg[5].bytes) && crypto_output(out, (size_t)EVP_PKEY_get_size(arg[1].native)) &&
                data.length <= INT_MAX &&
                directions[direction].apply(context, out->data.data, &out->data.length, data.data, data.length) > 0;
    EVP_PKEY_CTX_free(context);
    return done;
}

CRYPTO_OPERATION(sign, "crypto.sign", make_signature, 7, CRYPTO_COSTLY)
CRYPTO_OPERATION(verify, "crypto.verify", check_signature, 8, CRYPTO_COSTLY)
CRYPTO_OPERATION(rsa, "crypto.rsa", apply_rsa, 6, CRYPTO_COSTLY)

#define SIGNING_ARGS \
    ARG_KEY("key"), ARG_DIGEST("algorithm", OPTIONAL), ARG_DATA("data"), ARG_BOOL, ARG_INT32("padding", OPTIONAL), \
        ARG_INT32("saltLength", OPTIONAL), ARG_BOOL

static const js_binding bindings[] = {
    {"sign", sign, {SIGNING_ARGS, ARG_CALLBACK}, BINDING_BLOCKS},
    {"verify", verify, {SIGNING_ARGS, ARG_DATA("signature"), ARG_CALLBACK}, BINDING_BLOCKS},
    {"rsa",
     rsa,
     {ARG_INTEGER(PUBLIC_ENCRYPT, PUBLIC_DECRYPT, "direction"), ARG_KEY("key"), ARG_DATA("buffer"), ARG_INT32("padding"),
      ARG_DIGEST("oaepHash", OPTIONAL), ARG_DATA("oaepLabel", OPTIONAL), ARG_CALLBACK},
     BINDING_BLOCKS},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(PUBLIC_ENCRYPT), JS_CONSTANT(PRIVATE_DECRYPT), JS_CONSTANT(PRIVATE_ENCRYPT), JS_CONSTANT(PUBLIC_DECRYPT), {0},
};

JS_MODULE(signature, bindings, constants, {&library_crypto});
