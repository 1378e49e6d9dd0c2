/*
 * One request and its response. It is the reader of a connection until the response has come, and then holds the body until JS
 * has taken it. exchange.js is the other half; it is told of progress by callback(news, data, status, reason, fields), where
 * the last three come once, with the first news after the response's head, and the usual reason, "OK", is left undefined.
 */
#pragma once

#include "builtins/fetch/decoder.h"
#include "builtins/net/stream.h"
#include "formats/http/parser.h"
#include "formats/url/url.h"
#include "loop/timers.h"

typedef enum {
    NEWS_MORE,    /* `data` is a piece of the body, or undefined */
    NEWS_END,     /* `data` is the rest of the body, or what followed an upgrade. The exchange is gone. */
    NEWS_FAILED,  /* `data` is an error or [code, message, number]. The exchange is gone. */
    NEWS_DRAINED, /* more of the request's body may be written */
} exchange_news;

/* What JS waits for. Until it does, the exchange holds little and the server is made to wait. */
typedef enum { WANT_NOTHING, WANT_PIECE, WANT_BYTES, WANT_TEXT } exchange_want;

enum {
    EXCHANGE_CLOSES = 1,   /* the connection is not to be used again */
    EXCHANGE_UPGRADES = 2, /* a 101 ends the exchange, and leaves the connection to its owner */
    EXCHANGE_SENDING = 4,  /* the request's body is yet to be written in full */
};

typedef struct {
    net_consumer consumer;
    list link;
    runtime *rt;
    loop_task task;
    js_ref native;
    runtime_callback callback;
    net_stream *stream; /* NULL once the response has ended */
    url target;
    unsigned flags;
    bool is_chunked; /* the request */
    loop_timer patience;

    http_parser parser;
    bool has_head, has_ended;
    uint32_t idle_ms;
    buf head; /* until JS has it: the reason, then names and values with a line feed after each */
    size_t reason_length;
    content_decoder decoder;
    buf body;
    exchange_want want;
    codec_error failure; /* `code` is NULL until it fails */
} exchange;

extern const js_native_type exchange_type;

/* What the pool knows a URL's connections by. */
static inline bytes exchange_origin(const url *target) {
    return url_slice(target, 0, target->path_start);
}

/* Takes over `target`. */
exchange *exchange_new(net_stream *stream, url target, unsigned flags, js_value callback);

/* The server has this long again to answer. */
void exchange_renew_patience(exchange *x);

/* This may call back at once. */
void exchange_ask(exchange *x, exchange_want want);

/* Closes its connection, if it still has one. No news follows. */
void exchange_free(exchange *x);
