/* The bindings that start and steer a TLS filter, and ask what it has agreed. After it has closed they give undefined. */
#include "builtins/crypto/key.h"
#include "builtins/net/handle.h"
#include "builtins/tls/filter.h"

/* Defines the binding `name`, whose body also sees `f`, the filter in its first argument. */
#define ON_FILTER(name) \
    static js_value name##_on_filter(js_env *env, tls_filter *f, const js_arg *arg); \
    static js_value name(js_env *env, const js_arg *arg) { \
        tls_filter *f = tls_filter_of(arg[0].native); \
        return f ? name##_on_filter(env, f, arg) : js_undefined(env); \
    } \
    static js_value name##_on_filter(js_env *env, tls_filter *f, __attribute__((unused)) const js_arg *arg)

/* Gives the new stream's handle, or undefined if the one below has a reader already. */
static js_value wrap(js_env *env, const js_arg *arg) {
    net_stream *below = arg[0].native;
    if (!below || below->reader) return js_undefined(env);
    SSL *ssl = SSL_new(arg[1].native);
    if (!ssl) return crypto_throw(env, "Failed to start TLS");
    (arg[2].boolean ? SSL_set_accept_state : SSL_set_connect_state)(ssl);
    tls_filter *f = tls_filter_new(below, ssl);
    runtime_callback_set(env, &f->on_event, arg[3].value);
    return net_handle_new(&f->stream);
}

/* Takes the records that arrived before the filter did. */
ON_FILTER(start) {
    if (f->started) return js_undefined(env);
    buf later = buf_take(&f->unread);
    buf_append(&f->unread, arg[1].bytes);
    buf_append(&f->unread, buf_bytes(&later));
    buf_free(&later);
    if (arg[2].boolean && !f->input_end) f->input_end = UV_EOF;
    f->started = true;
    /* A server has nothing to say until it has heard something. */
    bool is_waiting = SSL_is_server(f->ssl) && !f->unread.length && !f->input_end;
    if (!is_waiting || net_stream_set_reading(f->stream.below, true) < 0) tls_filter_schedule(f);
    return js_undefined(env);
}

ON_FILTER(want) {
    f->wanted = (unsigned)arg[1].integer;
    if (f->wanted & 1U << TLS_FIND_PSK) tls_enable_psk(f->ssl);
    if (f->wanted & 1U << TLS_OCSP_RESPONSE) SSL_set_tlsext_status_type(f->ssl, TLSEXT_STATUSTYPE_ocsp);
    return js_undefined(env);
}

ON_FILTER(resume) {
    f->paused = false;
    f->must_renegotiate |= f->released && f->handshaking && !f->inside;
    tls_filter_schedule(f);
    return js_undefined(env);
}

/* While JS is hearing of TLS_SECURE. */
ON_FILTER(release) {
    if (!f->stream.closing && !f->handshaking) tls_filter_release(f);
    return js_undefined(env);
}

ON_FILTER(request_certificate) {
    int mode = !arg[1].boolean ? SSL_VERIFY_NONE : SSL_VERIFY_PEER | (arg[2].boolean ? SSL_VERIFY_FAIL_IF_NO_PEER_CERT : 0);
    SSL_set_verify(f->ssl, mode, SSL_get_verify_callback(f->ssl));
    return js_undefined(env);
}

/* A list in ALPN's wire format, which JS has checked. */
ON_FILTER(set_protocols) {
    bytes list = arg[1].bytes;
    if (!SSL_is_server(f->ssl))
        return crypto_done(env, SSL_set_alpn_protos(f->ssl, list.data, (unsigned)list.length) == 0, "Invalid ALPN protocols");
    f->protocols.length = 0;
    buf_append(&f->protocols, list);
    return js_undefined(env);
}

/* A name that SNI cannot carry is left out. */
ON_FILTER(set_server_name) {
    if (!SSL_set_tlsext_host_name(f->ssl, arg[1].text)) ERR_clear_error();
    return js_undefined(env);
}

ON_FILTER(set_psk_hint) {
    if (SSL_use_psk_identity_hint(f->ssl, arg[1].text)) return js_undefined(env);
    return crypto_throw_coded(env, JS_ERROR, "ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED", "Failed to set PSK identity hint");
}

/* One that cannot be read only costs a full handshake. */
ON_FILTER(set_session) {
    SSL_SESSION *session = d2i_SSL_SESSION(NULL, &(const uint8_t *){arg[1].bytes.data}, (long)arg[1].bytes.length);
    if (SSL_is_server(f->ssl)) {
        SSL_SESSION_free(f->found_session);
        f->found_session = session;
    } else {
        if (session && !f->inside && SSL_in_before(f->ssl)) SSL_set_session(f->ssl, session);
        SSL_SESSION_free(session);
    }
    ERR_clear_error();
    return js_undefined(env);
}

/* Its certificate, key and trust replace those of the first context. */
ON_FILTER(set_context) {
    SSL_CTX *context = arg[1].native;
    if (!f->handshaking) return js_undefined(env);
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(context, &chain);
    X509 *certificate = SSL_CTX_get0_certificate(context);
    SSL_certs_clear(f->ssl);
    bool done = !certificate || SSL_use_cert_and_key(f->ssl, certificate, SSL_CTX_get0_privatekey(context), chain, true);
    if (arg[2].boolean) {
        done = done && SSL_set1_verify_cert_store(f->ssl, SSL_CTX_get_cert_store(context));
        SSL_set_client_CA_list(f->ssl, SSL_dup_CA_list(SSL_CTX_get_client_CA_list(context)));
    }
    return crypto_done(env, done, "Invalid SNI context");
}

ON_FILTER(staple) {
    bytes response = arg[1].bytes;
    uint8_t *copy = response.length ? OPENSSL_memdup(response.data, response.length) : NULL;
    if (copy) SSL_set_tlsext_status_ocsp_resp(f->ssl, copy, (long)response.length);
    return js_undefined(env);
}

ON_FILTER(renegotiate) {
    if (!SSL_renegotiate(f->ssl)) return crypto_throw(env, "Failed to renegotiate");
    f->must_renegotiate = f->handshaking = true;
    tls_filter_schedule(f);
    return js_undefined(env);
}

ON_FILTER(set_fragment_size) {
    return js_boolean(env, SSL_set_max_send_fragment(f->ssl, (long)arg[1].integer));
}

/* What was agreed */

static const char *code_of_verdict(long verdict) {
#define VERDICT(name) [X509_V_ERR_##name] = #name
    static const char *const codes[] = {
        VERDICT(UNABLE_TO_GET_ISSUER_CERT),
        VERDICT(UNABLE_TO_GET_CRL),
        VERDICT(UNABLE_TO_DECRYPT_CERT_SIGNATURE),
        VERDICT(UNABLE_TO_DECRYPT_CRL_SIGNATURE),
        VERDICT(UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY),
        VERDICT(CERT_SIGNATURE_FAILURE),
        VERDICT(CRL_SIGNATURE_FAILURE),
        VERDICT(CERT_NOT_YET_VALID),
        VERDICT(CERT_HAS_EXPIRED),
        VERDICT(CRL_NOT_YET_VALID),
        VERDICT(CRL_HAS_EXPIRED),
        VERDICT(ERROR_IN_CERT_NOT_BEFORE_FIELD),
        VERDICT(ERROR_IN_CERT_NOT_AFTER_FIELD),
        VERDICT(ERROR_IN_CRL_LAST_UPDATE_FIELD),
        VERDICT(ERROR_IN_CRL_NEXT_UPDATE_FIELD),
        VERDICT(OUT_OF_MEM),
        VERDICT(DEPTH_ZERO_SELF_SIGNED_CERT),
        VERDICT(SELF_SIGNED_CERT_IN_CHAIN),
        VERDICT(UNABLE_TO_GET_ISSUER_CERT_LOCALLY),
        VERDICT(UNABLE_TO_VERIFY_LEAF_SIGNATURE),
        VERDICT(CERT_CHAIN_TOO_LONG),
        VERDICT(CERT_REVOKED),
        VERDICT(INVALID_CA),
        VERDICT(PATH_LENGTH_EXCEEDED),
        VERDICT(INVALID_PURPOSE),
        VERDICT(CERT_UNTRUSTED),
        VERDICT(CERT_REJECTED),
        VERDICT(HOSTNAME_MISMATCH),
    };
    return (size_t)verdict < COUNT_OF(codes) && codes[verdict] ? codes[verdict] : "UNSPECIFIED";
}

/* Null if the peer is trusted, else [code, message]. A shared key vouches for a peer that has no certificate. */
ON_FILTER(distrust) {
    const SSL_CIPHER *suite = SSL_get_current_cipher(f->ssl);
    long verdict = X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
    if (SSL_get0_peer_certificate(f->ssl)) verdict = SSL_get_verify_result(f->ssl);
    else if (f->used_psk && suite && (SSL_session_reused(f->ssl) || SSL_CIPHER_get_auth_nid(suite) == NID_auth_psk))
        verdict = X509_V_OK;
    if (verdict == X509_V_OK) return js_null(env);
    return js_array(env,
                    JS_VALUES(js_text(env, code_of_verdict(verdict)), js_text(env, X509_verify_cert_error_string(verdict))));
}

/* The peer's certificate or this side's, and then its issuers if they are asked for. */
ON_FILTER(certificates) {
    bool of_peer = arg[1].boolean;
    X509 *own = of_peer ? SSL_get0_peer_certificate(f->ssl) : SSL_get_certificate(f->ssl);
    if (!own) return js_array(env, 0, NULL);
    js_value all = js_array(env, JS_VALUES(crypto_certificate_value(env, own)));
    STACK_OF(X509) *chain = NULL;
    if (arg[2].boolean && !of_peer) SSL_get0_chain_certs(f->ssl, &chain);
    else if (arg[2].boolean && !(chain = SSL_get0_verified_chain(f->ssl))) chain = SSL_get_peer_cert_chain(f->ssl);
    for (int i = 0, count = 1; all && i < sk_X509_num(chain); i++) {
        X509 *issuer = sk_X509_value(chain, i);
        if (X509_cmp(issuer, own) != 0 && !js_set_index(env, all, (uint32_t)count++, crypto_certificate_value(env, issuer)))
            all = NULL;
    }
    return all;
}

ON_FILTER(cipher) {
    const SSL_CIPHER *suite = SSL_get_current_cipher(f->ssl);
    if (!suite) return js_undefined(env);
    return js_array(env, JS_VALUES(js_text(env, SSL_CIPHER_get_name(suite)), js_text(env, SSL_CIPHER_standard_name(suite)),
                                   js_text(env, SSL_CIPHER_get_version(suite))));
}

ON_FILTER(version) {
    return js_text(env, SSL_get_version(f->ssl));
}

ON_FILTER(is_resumed) {
    return js_boolean(env, SSL_session_reused(f->ssl));
}

ON_FILTER(session) {
    return tls_session_value(env, SSL_get_session(f->ssl));
}

ON_FILTER(ticket) {
    const uint8_t *data = NULL;
    size_t length = 0;
    if (SSL_get_session(f->ssl)) SSL_SESSION_get0_ticket(SSL_get_session(f->ssl), &data, &length);
    return length ? js_array_buffer_copy(env, bytes_at(data, length)) : js_undefined(env);
}

ON_FILTER(finished) {
    uint8_t message[EVP_MAX_MD_SIZE];
    size_t length = (arg[1].boolean ? SSL_get_peer_finished : SSL_get_finished)(f->ssl, message, sizeof message);
    return length && length <= sizeof message ? js_array_buffer_copy(env, bytes_at(message, length)) : js_undefined(env);
}

ON_FILTER(ephemeral_key) {
    EVP_PKEY *key;
    return SSL_get_peer_tmp_key(f->ssl, &key) ? crypto_key_value(env, key) : js_undefined(env);
}

static const char *signature_name(int nid) {
    switch (nid) {
    case EVP_PKEY_RSA: return "RSA";
    case EVP_PKEY_RSA_PSS: return "RSA-PSS";
    case EVP_PKEY_EC: return "ECDSA";
    case NID_ED25519: return "Ed25519";
    case NID_ED448: return "Ed448";
    default: return OBJ_nid2sn(nid);
    }
}

ON_FILTER(shared_signatures) {
    js_value all = js_array(env, 0, NULL);
    int signature, digest;
    for (int i = 0; all && SSL_get_shared_sigalgs(f->ssl, i, &signature, &digest, NULL, NULL, NULL); i++) {
        const char *name = arena_printf(js_scratch(env), "%s+%s", signature_name(signature), OBJ_nid2sn(digest));
        if (!js_set_index(env, all, (uint32_t)i, js_text(env, name))) all = NULL;
    }
    return all;
}

ON_FILTER(export_keying_material) {
    bytes out = arg[1].bytes, label = arg[2].bytes, context = arg[3].bytes;
    bool done = SSL_export_keying_material(f->ssl, out.data, out.length, (char *)label.data, label.length, context.data,
                                           context.length, arg[3].given) == 1;
    return crypto_done(env, done, "Failed to export keying material");
}

#define ARG_STREAM ARG_NATIVE(&net_handle_type, "handle", OPTIONAL)
#define ARG_CONTEXT ARG_NATIVE(&tls_context_type, "context")

static const js_binding bindings[] = {
    {"wrap", wrap, {ARG_STREAM, ARG_CONTEXT, ARG_BOOL, ARG_FUNCTION("callback")}},
    {"start", start, {ARG_STREAM, ARG_BYTES("records", OPTIONAL), ARG_BOOL}},
    {"want", want, {ARG_STREAM, ARG_UINT32("events")}},
    {"resume", resume, {ARG_STREAM}},
    {"release", release, {ARG_STREAM}},
    {"requestCertificate", request_certificate, {ARG_STREAM, ARG_BOOL, ARG_BOOL}},
    {"setProtocols", set_protocols, {ARG_STREAM, ARG_BYTES("protocols")}},
    {"setServerName", set_server_name, {ARG_STREAM, ARG_TEXT("name")}},
    {"setPskHint", set_psk_hint, {ARG_STREAM, ARG_TEXT("options.pskIdentityHint")}},
    {"setSession", set_session, {ARG_STREAM, ARG_BYTES("session")}},
    {"setContext", set_context, {ARG_STREAM, ARG_CONTEXT, ARG_BOOL}},
    {"staple", staple, {ARG_STREAM, ARG_BYTES("response")}},
    {"renegotiate", renegotiate, {ARG_STREAM}},
    {"setFragmentSize", set_fragment_size, {ARG_STREAM, ARG_INT32("size")}},
    {"distrust", distrust, {ARG_STREAM}},
    {"certificates", certificates, {ARG_STREAM, ARG_BOOL, ARG_BOOL}},
    {"cipher", cipher, {ARG_STREAM}},
    {"version", version, {ARG_STREAM}},
    {"isResumed", is_resumed, {ARG_STREAM}},
    {"session", session, {ARG_STREAM}},
    {"ticket", ticket, {ARG_STREAM}},
    {"finished", finished, {ARG_STREAM, ARG_BOOL}},
    {"ephemeralKey", ephemeral_key, {ARG_STREAM}},
    {"sharedSignatures", shared_signatures, {ARG_STREAM}},
    {"exportKeyingMaterial",
     export_keying_material,
     {ARG_STREAM, ARG_BYTES("output"), ARG_TEXT("label"), ARG_BYTES("context", OPTIONAL)}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(TLS_SECURE),
    JS_CONSTANT(TLS_FAILED),
    JS_CONSTANT(TLS_RENEGOTIATING),
    JS_CONSTANT(TLS_KEYLOG),
    JS_CONSTANT(TLS_SESSION),
    JS_CONSTANT(TLS_FIND_SESSION),
    JS_CONSTANT(TLS_HELLO),
    JS_CONSTANT(TLS_CHOOSE_PROTOCOL),
    JS_CONSTANT(TLS_OCSP_RESPONSE),
    JS_CONSTANT(TLS_FIND_PSK),
    JS_CONSTANT(PSK_MAX_PSK_LEN),
    JS_CONSTANT(PSK_MAX_IDENTITY_LEN),
    {0},
};

JS_MODULE(tls_connection, bindings, constants, {&library_crypto, &library_ssl});
