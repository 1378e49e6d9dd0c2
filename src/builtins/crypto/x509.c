/* Certificates: reading them, and checking them against names, keys and each other. */
#include <openssl/pkcs12.h>
#include <openssl/x509v3.h>

#include "builtins/crypto/key.h"

/* What the collector is told that a certificate weighs. */
enum { CERTIFICATE_WEIGHT = 4096 };

static void free_certificate(void *certificate) {
    X509_free(certificate);
}

const js_native_type crypto_certificate_type = {"certificate", free_certificate};

js_value crypto_certificate_value(js_env *env, X509 *certificate) {
    X509_up_ref(certificate);
    js_report_memory(env, CERTIFICATE_WEIGHT);
    return js_native(env, &crypto_certificate_type, certificate);
}

/* The first certificate of some PEM, or one in DER. */
static js_value parse(js_env *env, const js_arg *arg) {
    bytes data = arg[0].bytes;
    BIO *input = crypto_reader(data);
    X509 *certificate = input ? PEM_read_bio_X509_AUX(input, NULL, crypto_give_passphrase, NULL) : NULL;
    BIO_free(input);
    crypto_failure failure = crypto_failure_take("Failed to read the certificate");
    if (!certificate) certificate = d2i_X509(NULL, &(const uint8_t *){data.data}, (long)data.length);
    ERR_clear_error();
    js_value value = certificate ? crypto_certificate_value(env, certificate) : crypto_failure_throw(env, &failure);
    X509_free(certificate);
    return value;
}

/* Every certificate in some PEM, up to the first that cannot be read. With `strict`, that one throws. */
static js_value parse_all(js_env *env, const js_arg *arg) {
    BIO *input = crypto_reader(arg[0].bytes);
    js_value all = js_array(env, 0, NULL);
    X509 *certificate;
    for (uint32_t i = 0; all && input && (certificate = PEM_read_bio_X509_AUX(input, NULL, crypto_give_passphrase, NULL));
         i++) {
        if (!js_set_index(env, all, i, crypto_certificate_value(env, certificate))) all = NULL;
        X509_free(certificate);
    }
    BIO_free(input);
    if (all && arg[1].boolean && ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
        return crypto_throw(env, "Failed to read the certificate");
    ERR_clear_error();
    return all;
}

static js_value throw_pkcs12_failure(js_env *env) {
    unsigned long error = ERR_peek_error();
    const char *reason = ERR_reason_error_string(error);
    if (ERR_GET_REASON(error) == ERR_R_UNSUPPORTED)
        return crypto_throw_coded(env, JS_ERROR, "ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported PKCS12 PFX data");
    return crypto_throw_coded(env, JS_ERROR, NULL, reason ? reason : "Unable to load PFX certificate");
}

/* [key, certificate, ...other certificates]. Either of the first two may be undefined. */
static js_value parse_pkcs12(js_env *env, const js_arg *arg) {
    BIO *input = crypto_reader(arg[0].bytes);
    PKCS12 *bundle = input ? d2i_PKCS12_bio(input, NULL) : NULL;
    EVP_PKEY *key = NULL;
    X509 *certificate = NULL;
    STACK_OF(X509) *others = NULL;
    js_value all;
    if (bundle && PKCS12_parse(bundle, arg[1].text, &key, &certificate, &others)) {
        all = js_array(env, JS_VALUES(key ? crypto_key_value(env, key) : js_undefined(env),
                                      certificate ? crypto_certificate_value(env, certificate) : js_undefined(env)));
        for (int i = 0; all && i < sk_X509_num(others); i++)
            if (!js_set_index(env, all, (uint32_t)i + 2, crypto_certificate_value(env, sk_X509_value(others, i)))) all = NULL;
        ERR_clear_error();
    } else {
        all = throw_pkcs12_failure(env);
    }
    sk_X509_pop_free(others, X509_free);
    X509_free(certificate);
    PKCS12_free(bundle);
    BIO_free(input);
    return all;
}

/* A signed public key and challenge, in base64: [is signed by its key, key, challenge], or undefined. */
static js_value parse_spkac(js_env *env, const js_arg *arg) {
    bytes text = arg[0].bytes;
    NETSCAPE_SPKI *request =
        text.length && text.length <= INT_MAX ? NETSCAPE_SPKI_b64_decode((char *)text.data, (int)text.length) : NULL;
    EVP_PKEY *key = request ? NETSCAPE_SPKI_get_pubkey(request) : NULL;
    js_value value = js_undefined(env);
    if (key) {
        const ASN1_IA5STRING *challenge = request->spkac->challenge;
        js_value is_signed = js_boolean(env, NETSCAPE_SPKI_verify(request, key) > 0);
        value = js_array(env, JS_VALUES(is_signed, crypto_key_value(env, key),
                                        js_string_latin1(env, bytes_at(challenge->data, (size_t)challenge->length))));
    }
    NETSCAPE_SPKI_free(request);
    ERR_clear_error();
    return value;
}

static js_value encode(js_env *env, const js_arg *arg) {
    bool as_pem = arg[1].boolean;
    BIO *out = BIO_new(BIO_s_mem());
    bool written = out && (as_pem ? PEM_write_bio_X509 : i2d_X509_bio)(out, arg[0].native);
    js_value value = !written ? crypto_throw(env, "Failed to encode the certificate")
                     : as_pem ? js_string(env, crypto_written(out))
                              : js_array_buffer_copy(env, crypto_written(out));
    BIO_free(out);
    return value;
}

static js_value public_key(js_env *env, const js_arg *arg) {
    EVP_PKEY *key = X509_get_pubkey(arg[0].native);
    return key ? crypto_key_value(env, key) : crypto_throw(env, "Failed to read the certificate's key");
}

/* `status` is that of X509_check_host and its kin. Gives the name that matched, or undefined. */
static js_value name_match(js_env *env, int status, bytes name, const char *invalid) {
    ERR_clear_error();
    if (status == -2) return js_throw_error(env, JS_TYPE_ERROR, "ERR_INVALID_ARG_VALUE", "%s", invalid);
    return status == 1 ? js_string(env, name) : js_undefined(env);
}

static js_value check_host(js_env *env, const js_arg *arg) {
    char *matched = NULL;
    int status = X509_check_host(arg[0].native, arg[1].text, arg[1].bytes.length, (unsigned)arg[2].integer, &matched);
    js_value value = name_match(env, status, matched ? bytes_of_text(matched) : arg[1].bytes, "Invalid name");
    OPENSSL_free(matched);
    return value;
}

static js_value check_email(js_env *env, const js_arg *arg) {
    int status = X509_check_email(arg[0].native, arg[1].text, arg[1].bytes.length, (unsigned)arg[2].integer);
    return name_match(env, status, arg[1].bytes, "Invalid name");
}

static js_value check_ip(js_env *env, const js_arg *arg) {
    int status = strlen(arg[1].text) == arg[1].bytes.length ? X509_check_ip_asc(arg[0].native, arg[1].text, 0) : -2;
    return name_match(env, status, arg[1].bytes, "Invalid IP");
}

static js_value verdict(js_env *env, bool holds) {
    ERR_clear_error();
    return js_boolean(env, holds);
}

static js_value is_issued_by(js_env *env, const js_arg *arg) {
    return verdict(env, X509_check_issued(arg[1].native, arg[0].native) == X509_V_OK);
}

static js_value is_signed_by(js_env *env, const js_arg *arg) {
    return verdict(env, X509_verify(arg[0].native, arg[1].native) > 0);
}

static js_value has_key(js_env *env, const js_arg *arg) {
    return verdict(env, X509_check_private_key(arg[0].native, arg[1].native) == 1);
}

#define ARG_SELF ARG_CERTIFICATE("certificate")

static const js_binding bindings[] = {
    {"parse", parse, {ARG_DATA("buffer")}},
    {"parseAll", parse_all, {ARG_DATA("buffer"), ARG_BOOL}, BINDING_BLOCKS},
    {"parsePkcs12", parse_pkcs12, {ARG_DATA("pfx"), ARG_TEXT("passphrase", OPTIONAL)}, BINDING_BLOCKS},
    {"parseSpkac", parse_spkac, {ARG_DATA("spkac")}},
    {"encode", encode, {ARG_SELF, ARG_BOOL}},
    {"publicKey", public_key, {ARG_SELF}},
    {"checkHost", check_host, {ARG_SELF, ARG_TEXT("name"), ARG_UINT32("flags")}},
    {"checkEmail", check_email, {ARG_SELF, ARG_TEXT("email"), ARG_UINT32("flags")}},
    {"checkIp", check_ip, {ARG_SELF, ARG_TEXT("ip")}},
    {"isIssuedBy", is_issued_by, {ARG_SELF, ARG_CERTIFICATE("otherCert")}},
    {"isSignedBy", is_signed_by, {ARG_SELF, ARG_KEY("pkey")}},
    {"hasKey", has_key, {ARG_SELF, ARG_KEY("pkey")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(X509_CHECK_FLAG_ALWAYS_CHECK_SUBJECT),
    JS_CONSTANT(X509_CHECK_FLAG_NEVER_CHECK_SUBJECT),
    JS_CONSTANT(X509_CHECK_FLAG_NO_WILDCARDS),
    JS_CONSTANT(X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS),
    JS_CONSTANT(X509_CHECK_FLAG_MULTI_LABEL_WILDCARDS),
    JS_CONSTANT(X509_CHECK_FLAG_SINGLE_LABEL_SUBDOMAINS),
    {0},
};

JS_MODULE(x509, bindings, constants, {&library_crypto});
