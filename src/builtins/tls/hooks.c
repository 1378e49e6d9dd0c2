/* OpenSSL's callbacks during a handshake, and the questions that they put to JS. */
#include "builtins/crypto/key.h"
#include "builtins/tls/filter.h"

static tls_filter *filter_of(const SSL *ssl) {
    return SSL_get_app_data(ssl);
}

static js_env *env_of(const tls_filter *f) {
    return f->stream.rt->env;
}

static bool wants(const tls_filter *f, tls_event event) {
    return f->wanted & 1U << event;
}

static js_value server_name(const tls_filter *f) {
    const char *name = SSL_get_servername(f->ssl, TLSEXT_NAMETYPE_host_name);
    return name ? js_string_latin1(env_of(f), bytes_of_text(name)) : NULL;
}

/* JS answers by resuming the filter, perhaps before this returns. True if it has. OpenSSL calls again after a pause. */
static bool ask_once(tls_filter *f, tls_event event, js_value first, js_value second) {
    if (!(f->asked & 1U << event)) {
        f->asked |= 1U << event;
        f->paused = true;
        tls_filter_tell(f, event, first, second);
    }
    return !f->paused;
}

void tls_report_handshake(tls_filter *f) {
    const uint8_t *protocol;
    unsigned length;
    SSL_get0_alpn_selected(f->ssl, &protocol, &length);
    f->news_of_handshake = false;
    tls_filter_tell(f, TLS_SECURE, length ? js_string(env_of(f), bytes_at(protocol, length)) : NULL, server_name(f));
}

/* Only renegotiation is of interest: the filter sees the first handshake for itself, and TLS 1.3 has no other. */
static void on_progress(const SSL *ssl, int where, int result) {
    (void)result;
    tls_filter *f = filter_of(ssl);
    if (!(where & (SSL_CB_HANDSHAKE_START | SSL_CB_HANDSHAKE_DONE)) || !f->released || SSL_version(ssl) >= TLS1_3_VERSION)
        return;
    f->handshaking = where & SSL_CB_HANDSHAKE_START;
    if (f->handshaking) tls_filter_tell(f, TLS_RENEGOTIATING, NULL, NULL);
    else f->news_of_handshake = !SSL_renegotiate_pending(ssl);
}

static void on_keylog(const SSL *ssl, const char *line) {
    tls_filter *f = filter_of(ssl);
    if (wants(f, TLS_KEYLOG)) tls_filter_tell(f, TLS_KEYLOG, js_text(env_of(f), line), NULL);
}

js_value tls_session_value(js_env *env, const SSL_SESSION *session) {
    uint8_t *der = NULL;
    int length = session ? i2d_SSL_SESSION(session, &der) : 0;
    js_value value = length > 0 ? crypto_secret_copy(env, bytes_at(der, (size_t)length)) : js_undefined(env);
    if (length > 0) OPENSSL_clear_free(der, (size_t)length);
    return value;
}

static int on_new_session(SSL *ssl, SSL_SESSION *session) {
    tls_filter *f = filter_of(ssl);
    if (!wants(f, TLS_SESSION)) return 0;
    unsigned length;
    const uint8_t *id = SSL_SESSION_get_id(session, &length);
    /* The client must not learn that the handshake is over, and come back, before the session has been stored. */
    f->paused |= SSL_is_server(ssl);
    tls_filter_tell(f, TLS_SESSION, tls_session_value(env_of(f), session),
                    js_array_buffer_copy(env_of(f), bytes_at(id, length)));
    return 0;
}

static int on_client_hello(SSL *ssl, int *alert, void *unused) {
    (void)alert, (void)unused;
    tls_filter *f = filter_of(ssl);
    const uint8_t *id, *ticket;
    size_t id_length = SSL_client_hello_get0_session_id(ssl, &id), ticket_length = 0;
    SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_session_ticket, &ticket, &ticket_length);
    if (!wants(f, TLS_FIND_SESSION) || !id_length || ticket_length) return SSL_CLIENT_HELLO_SUCCESS;
    bool answered = ask_once(f, TLS_FIND_SESSION, js_array_buffer_copy(env_of(f), bytes_at(id, id_length)), NULL);
    return answered ? SSL_CLIENT_HELLO_SUCCESS : SSL_CLIENT_HELLO_RETRY;
}

/* Another name may have other rules for clients' certificates, and resuming would skip them. */
static bool is_for_same_name(SSL *ssl, const SSL_SESSION *session) {
    /* The extension is not parsed yet. Its one name follows two lengths and a type. */
    enum { NAME_OFFSET = 5 };
    const char *name = SSL_SESSION_get0_hostname(session);
    const uint8_t *extension;
    size_t length;
    if (!SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_server_name, &extension, &length)) return !name;
    return name && length > NAME_OFFSET &&
           bytes_equal_ignoring_case(bytes_of_text(name), bytes_at(extension + NAME_OFFSET, length - NAME_OFFSET));
}

static SSL_SESSION *on_find_session(SSL *ssl, const uint8_t *id, int length, int *copy) {
    (void)id, (void)length;
    tls_filter *f = filter_of(ssl);
    *copy = true;
    return f->found_session && is_for_same_name(ssl, f->found_session) ? f->found_session : NULL;
}

/* A ticket that works is not replaced, which would cost more than the rest of resuming. */
static SSL_TICKET_RETURN on_ticket(SSL *ssl, SSL_SESSION *session, const uint8_t *key_name, size_t length,
                                   SSL_TICKET_STATUS status, void *unused) {
    (void)key_name, (void)length, (void)unused;
    bool is_ours = status == SSL_TICKET_SUCCESS || status == SSL_TICKET_SUCCESS_RENEW;
    return is_ours && is_for_same_name(ssl, session) ? SSL_TICKET_RETURN_USE : SSL_TICKET_RETURN_IGNORE_RENEW;
}

/* Without this the name is neither acknowledged nor kept in the session. */
static int on_server_name(SSL *ssl, int *alert, void *unused) {
    (void)ssl, (void)alert, (void)unused;
    return SSL_TLSEXT_ERR_OK;
}

static int on_certificate_needed(SSL *ssl, void *unused) {
    (void)unused;
    tls_filter *f = filter_of(ssl);
    if (!SSL_is_server(ssl) || !wants(f, TLS_HELLO)) return 1;
    js_value asks_for_ocsp = js_boolean(env_of(f), SSL_get_tlsext_status_type(ssl) == TLSEXT_STATUSTYPE_ocsp);
    return ask_once(f, TLS_HELLO, server_name(f), asks_for_ocsp) ? 1 : -1;
}

static int on_protocol_offers(SSL *ssl, const uint8_t **chosen, uint8_t *length, const uint8_t *offers, unsigned size,
                              void *unused) {
    (void)unused;
    tls_filter *f = filter_of(ssl);
    if (wants(f, TLS_CHOOSE_PROTOCOL)) {
        js_env *env = env_of(f);
        js_value answer =
            tls_filter_tell(f, TLS_CHOOSE_PROTOCOL, js_array_buffer_copy(env, bytes_at(offers, size)), server_name(f));
        double offset = answer ? js_number_value(env, answer) : -1;
        if (!(offset >= 0 && offset < size && offset + offers[(size_t)offset] < size)) return SSL_TLSEXT_ERR_ALERT_FATAL;
        *length = offers[(size_t)offset];
        *chosen = offers + (size_t)offset + 1;
        return SSL_TLSEXT_ERR_OK;
    }
    if (!f->protocols.length) return SSL_TLSEXT_ERR_NOACK;
    int status =
        SSL_select_next_proto((uint8_t **)chosen, length, f->protocols.data, (unsigned)f->protocols.length, offers, size);
    return status == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

static int on_certificate_status(SSL *ssl, void *unused) {
    (void)unused;
    tls_filter *f = filter_of(ssl);
    uint8_t *response;
    long length = SSL_get_tlsext_status_ocsp_resp(ssl, &response);
    if (SSL_is_server(ssl)) return length > 0 ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
    tls_filter_tell(f, TLS_OCSP_RESPONSE,
                    length > 0 ? js_array_buffer_copy(env_of(f), bytes_at(response, (size_t)length)) : NULL, NULL);
    return true;
}

/* Serves both sides: a server gives no `identity`. Returns the key's length, or 0 for none. */
static unsigned find_psk(SSL *ssl, const char *clue, char *identity, unsigned identity_room, uint8_t *key, unsigned key_room) {
    tls_filter *f = filter_of(ssl);
    js_env *env = env_of(f);
    js_value answer = tls_filter_tell(f, TLS_FIND_PSK, clue ? js_text(env, clue) : js_null(env), NULL);
    bytes found, name;
    if (!answer || !js_is_array(env, answer)) return 0;
    if (identity) {
        if (!js_bytes(env, js_get_index(env, answer, 1), &name) || name.length > identity_room) return 0;
        *(char *)mempcpy(identity, name.data, name.length) = 0;
    }
    if (!js_bytes(env, js_get_index(env, answer, 0), &found) || found.length > key_room) return 0;
    memcpy(key, found.data, found.length);
    f->used_psk = true;
    return (unsigned)found.length;
}

static unsigned find_server_psk(SSL *ssl, const char *identity, uint8_t *key, unsigned room) {
    return find_psk(ssl, identity, NULL, 0, key, room);
}

void tls_enable_psk(SSL *ssl) {
    SSL_set_psk_client_callback(ssl, find_psk);
    SSL_set_psk_server_callback(ssl, find_server_psk);
}

/* The handshake goes on, and JS judges the result before it releases the filter. */
static int on_verified(int passed, X509_STORE_CTX *chain) {
    (void)passed, (void)chain;
    return true;
}

void tls_install_hooks(SSL_CTX *context) {
    SSL_CTX_set_verify(context, SSL_VERIFY_NONE, on_verified);
    SSL_CTX_set_info_callback(context, on_progress);
    SSL_CTX_set_keylog_callback(context, on_keylog);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_BOTH | SSL_SESS_CACHE_NO_INTERNAL | SSL_SESS_CACHE_NO_AUTO_CLEAR);
    SSL_CTX_sess_set_new_cb(context, on_new_session);
    SSL_CTX_sess_set_get_cb(context, on_find_session);
    SSL_CTX_set_session_ticket_cb(context, NULL, on_ticket, NULL);
    SSL_CTX_set_client_hello_cb(context, on_client_hello, NULL);
    SSL_CTX_set_tlsext_servername_callback(context, on_server_name);
    SSL_CTX_set_cert_cb(context, on_certificate_needed, NULL);
    SSL_CTX_set_alpn_select_cb(context, on_protocol_offers, NULL);
    SSL_CTX_set_tlsext_status_cb(context, on_certificate_status);
}
