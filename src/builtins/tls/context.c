/* Secure contexts, which hold what connections have in common. */
#include "builtins/crypto/key.h"
#include "builtins/tls/filter.h"

/* What the collector is told that a context weighs. */
enum { CONTEXT_WEIGHT = 16 * 1024 };

static void free_context(void *context) {
    SSL_CTX_free(context);
}

const js_native_type tls_context_type = {"secure context", free_context};

static js_value create(js_env *env, const js_arg *arg) {
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    if (!context) return crypto_throw(env, "Failed to create a secure context");
    SSL_CTX_set_min_proto_version(context, arg[0].integer);
    SSL_CTX_set_max_proto_version(context, arg[1].integer);
    /* JS limits how often a client may renegotiate. */
    SSL_CTX_set_options(context, SSL_OP_NO_SSLv3 | SSL_OP_ALLOW_CLIENT_RENEGOTIATION);
    /* Chains are built once, by complete_chain, and not for each handshake. */
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                  SSL_MODE_NO_AUTO_CHAIN);
    tls_install_hooks(context);
    js_report_memory(env, CONTEXT_WEIGHT);
    return js_native(env, &tls_context_type, context);
}

static js_value set_options(js_env *env, const js_arg *arg) {
    SSL_CTX_set_options(arg[0].native, (uint64_t)arg[1].integer);
    return js_undefined(env);
}

/* The lists for TLS 1.2 and for TLS 1.3. The first may be empty; the second, left out, stays OpenSSL's. */
static js_value set_ciphers(js_env *env, const js_arg *arg) {
    SSL_CTX *context = arg[0].native;
    bool done = (!arg[2].given || SSL_CTX_set_ciphersuites(context, arg[2].text)) &&
                (SSL_CTX_set_cipher_list(context, arg[1].text) || !arg[1].bytes.length);
    if (done && !arg[1].bytes.length && SSL_CTX_get_max_proto_version(context) >= TLS1_3_VERSION)
        SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    return crypto_done(env, done, "Failed to set ciphers");
}

static js_value cipher_names(js_env *env, const js_arg *arg) {
    STACK_OF(SSL_CIPHER) *suites = SSL_CTX_get_ciphers(arg[0].native);
    js_value names = js_array(env, 0, NULL);
    for (int i = 0; names && i < sk_SSL_CIPHER_num(suites); i++)
        if (!js_set_index(env, names, (uint32_t)i, js_text(env, SSL_CIPHER_get_name(sk_SSL_CIPHER_value(suites, i)))))
            names = NULL;
    return names;
}

static js_value set_signatures(js_env *env, const js_arg *arg) {
    return crypto_done(env, SSL_CTX_set1_sigalgs_list(arg[0].native, arg[1].text), "Failed to set sigalgs");
}

static js_value set_curves(js_env *env, const js_arg *arg) {
    if (SSL_CTX_set1_groups_list(arg[0].native, arg[1].text)) return js_undefined(env);
    return crypto_throw_coded(env, JS_ERROR, "ERR_CRYPTO_OPERATION_FAILED", "Failed to set ECDH curve");
}

/* Left out, they are chosen to suit the certificate. Unreadable ones are ignored, which leaves DHE off. */
static js_value set_dh_parameters(js_env *env, const js_arg *arg) {
    enum { LEAST_BITS = 1024 };
    if (!arg[1].given) return crypto_done(env, SSL_CTX_set_dh_auto(arg[0].native, true), "Failed to set DH parameters");
    BIO *input = crypto_reader(arg[1].bytes);
    EVP_PKEY *domain = input ? PEM_read_bio_Parameters(input, NULL) : NULL;
    BIO_free(input);
    bool is_small = domain && EVP_PKEY_get_bits(domain) < LEAST_BITS;
    bool done = !domain || (!is_small && SSL_CTX_set0_tmp_dh_pkey(arg[0].native, domain));
    if (!done) EVP_PKEY_free(domain);
    if (is_small) return crypto_throw_coded(env, JS_TYPE_ERROR, "ERR_INVALID_ARG_VALUE", "DH parameter is less than 1024 bits");
    return crypto_done(env, done, "Failed to set DH parameters");
}

static js_value use_certificate(js_env *env, const js_arg *arg) {
    SSL_CTX *context = arg[0].native;
    return crypto_done(env, SSL_CTX_use_certificate(context, arg[1].native) && SSL_CTX_clear_chain_certs(context),
                       "Invalid certificate");
}

/* Adds an issuer to the last certificate's chain or, given none, finds them in the store. */
static js_value complete_chain(js_env *env, const js_arg *arg) {
    if (arg[1].given)
        return crypto_done(env, SSL_CTX_add1_chain_cert(arg[0].native, arg[1].native), "Invalid certificate chain");
    SSL_CTX_build_cert_chain(arg[0].native, SSL_BUILD_CHAIN_FLAG_IGNORE_ERROR);
    return crypto_done(env, true, NULL);
}

static js_value use_key(js_env *env, const js_arg *arg) {
    return crypto_done(env, SSL_CTX_use_PrivateKey(arg[0].native, arg[1].native), "Invalid key");
}

static js_value name_authority(js_env *env, const js_arg *arg) {
    return crypto_done(env, SSL_CTX_add_client_CA(arg[0].native, arg[1].native), "Invalid certificate");
}

static js_value set_session_context(js_env *env, const js_arg *arg) {
    bytes id = arg[1].bytes;
    return crypto_done(env, SSL_CTX_set_session_id_context(arg[0].native, id.data, (unsigned)id.length),
                       "Invalid sessionIdContext");
}

static js_value set_session_timeout(js_env *env, const js_arg *arg) {
    SSL_CTX_set_timeout(arg[0].native, (long)arg[1].integer);
    return js_undefined(env);
}

static js_value set_ticket_keys(js_env *env, const js_arg *arg) {
    bytes keys = arg[1].bytes;
    return crypto_done(env, SSL_CTX_set_tlsext_ticket_keys(arg[0].native, keys.data, (long)keys.length), "Invalid ticket keys");
}

static js_value set_store(js_env *env, const js_arg *arg) {
    SSL_CTX_set1_cert_store(arg[0].native, arg[1].native);
    return js_undefined(env);
}

#define ARG_CONTEXT ARG_NATIVE(&tls_context_type, "context")

static const js_binding bindings[] = {
    {"create", create, {ARG_INT32("minVersion"), ARG_INT32("maxVersion")}},
    {"setOptions", set_options, {ARG_CONTEXT, ARG_SIZE("options.secureOptions")}},
    {"setCiphers", set_ciphers, {ARG_CONTEXT, ARG_TEXT("ciphers"), ARG_TEXT("suites", OPTIONAL)}},
    {"cipherNames", cipher_names, {ARG_CONTEXT}},
    {"setSignatures", set_signatures, {ARG_CONTEXT, ARG_TEXT("options.sigalgs")}},
    {"setCurves", set_curves, {ARG_CONTEXT, ARG_TEXT("options.ecdhCurve")}},
    {"setDhParameters", set_dh_parameters, {ARG_CONTEXT, ARG_DATA("options.dhparam", OPTIONAL)}},
    {"useCertificate", use_certificate, {ARG_CONTEXT, ARG_CERTIFICATE("certificate")}},
    {"completeChain", complete_chain, {ARG_CONTEXT, ARG_CERTIFICATE("issuer", OPTIONAL)}},
    {"useKey", use_key, {ARG_CONTEXT, ARG_KEY("key")}},
    {"nameAuthority", name_authority, {ARG_CONTEXT, ARG_CERTIFICATE("certificate")}},
    {"setSessionContext", set_session_context, {ARG_CONTEXT, ARG_TEXT("options.sessionIdContext")}},
    {"setSessionTimeout", set_session_timeout, {ARG_CONTEXT, ARG_INTEGER(0, INT32_MAX, "options.sessionTimeout")}},
    {"setTicketKeys", set_ticket_keys, {ARG_CONTEXT, ARG_BYTES("options.ticketKeys")}},
    {"setStore", set_store, {ARG_CONTEXT, ARG_NATIVE(&tls_store_type, "store")}},
    {0},
};

JS_MODULE(tls_context, bindings, NULL, {&library_crypto, &library_ssl});
