/*
 * TLS as a filter: a net_stream of plaintext that is the reader of a stream of records. Its consumers see an ordinary stream.
 * JS hears of the handshake, and nothing passes in either direction until it has judged the peer and released the filter.
 */
#pragma once

#include <openssl/ssl.h>

#include "builtins/crypto/failure.h"
#include "builtins/net/stream.h"

/* What JS is told. It always hears the first three, and the rest if their bits are in `wanted`. */
typedef enum {
    TLS_SECURE,          /* (protocol, server name): a handshake has ended */
    TLS_FAILED,          /* (error) */
    TLS_RENEGOTIATING,   /* () */
    TLS_KEYLOG,          /* (line) */
    TLS_SESSION,         /* (session, id); a server pauses */
    TLS_FIND_SESSION,    /* (id); pauses */
    TLS_HELLO,           /* (server name, whether it asks for OCSP); pauses */
    TLS_CHOOSE_PROTOCOL, /* (offers, server name); gives the offset of one */
    TLS_OCSP_RESPONSE,   /* (response) */
    TLS_FIND_PSK,        /* (identity or hint); gives [key, identity] */
} tls_event;

typedef struct {
    net_stream stream;
    net_consumer reader; /* of `stream.below` */
    SSL *ssl;
    runtime_callback on_event;
    unsigned wanted;

    bytes input;       /* records that OpenSSL may read now */
    buf unread;        /* records that wait for the consumer, or for JS */
    int input_end;     /* 0, or how the records ended */
    buf waiting;       /* plaintext that waits for a handshake */
    buf unsent;        /* records that go below together */
    int write_status;  /* the first failure of the stream below */
    size_t unprompted; /* what has been queued, since the last drain, in answer to the peer alone */
    uv_idle_t *later;  /* made on first use */
    crypto_failure *failure;

    buf protocols;              /* a server's, in ALPN's wire format */
    SSL_SESSION *found_session; /* the answer to TLS_FIND_SESSION */
    unsigned asked;             /* the bits of the events that paused it once already */

    bool started, released, paused;
    bool inside;      /* OpenSSL is on the stack, so it must not be called */
    bool handshaking; /* for the first time or again */
    bool news_of_handshake, must_renegotiate, used_psk;
    bool owes_drain, must_shut_down, ended;
} tls_filter;

/* Takes over `ssl`, and becomes the reader of `below`. Closing either stream closes both. */
tls_filter *tls_filter_new(net_stream *below, SSL *ssl);

/* NULL if the stream is NULL, or no TLS filter. */
tls_filter *tls_filter_of(net_stream *stream);

/* Has the loop take the filter as far as it can go. Call it after changing `started`, `paused` or `unread`. */
void tls_filter_schedule(tls_filter *filter);

/* Lets plaintext through. */
void tls_filter_release(tls_filter *filter);

/* Returns what JS returned. Either argument may be NULL. */
js_value tls_filter_tell(tls_filter *filter, tls_event event, js_value first, js_value second);

/* hooks.c: gives a context the callbacks through which OpenSSL reaches a filter. */
void tls_install_hooks(SSL_CTX *context);
void tls_enable_psk(SSL *ssl);

/* hooks.c: tells JS of TLS_SECURE. */
void tls_report_handshake(tls_filter *filter);

/* An ArrayBuffer, or undefined. */
js_value tls_session_value(js_env *env, const SSL_SESSION *session);

/* An SSL_CTX and an X509_STORE. */
extern const js_native_type tls_context_type, tls_store_type;
