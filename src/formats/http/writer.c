#include "formats/http/writer.h"

#include <stdio.h>

enum {
    HAS_CONNECTION = 1 << 0,
    HAS_CLOSE = 1 << 1,
    HAS_CODINGS = 1 << 2,
    HAS_CHUNKED = 1 << 3,
    HAS_LENGTH = 1 << 4,
    HAS_DATE = 1 << 5,
    HAS_TRAILER = 1 << 6,
    HAS_KEEP_ALIVE = 1 << 7,
};

void http_date_update(http_date *date, time_t now) {
    if (date->time == now && date->text[0]) return;
    /* Not strftime, whose names follow the locale. */
    static const char days[][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    struct tm utc;
    gmtime_r(&now, &utc);
    date->time = now;
    CHECK(snprintf(date->text, sizeof date->text, "%s, %02d %s %04d %02d:%02d:%02d GMT", days[utc.tm_wday], utc.tm_mday,
                   months[utc.tm_mon], utc.tm_year + 1900, utc.tm_hour, utc.tm_min, utc.tm_sec) > 0);
}

/* Inlined, so that the division is by a constant. */
__attribute__((always_inline)) static inline void append_number(buf *out, uint64_t number, unsigned base) {
    uint8_t digits[20];
    size_t at = sizeof digits;
    do digits[--at] = (uint8_t) "0123456789abcdef"[number % base];
    while (number /= base);
    buf_append(out, bytes_at(digits + at, sizeof digits - at));
}

static unsigned survey(bytes fields) {
    unsigned has = 0;
    for (http_field field; http_next_field(&fields, &field);) {
        if (http_name_is(field.name, BYTES("content-length"))) has |= HAS_LENGTH;
        else if (http_name_is(field.name, BYTES("connection")))
            has |= HAS_CONNECTION | (http_list_has(field.value, BYTES("close")) ? HAS_CLOSE : 0);
        else if (http_name_is(field.name, BYTES("transfer-encoding")))
            has |= HAS_CODINGS | (http_list_has(field.value, BYTES("chunked")) ? HAS_CHUNKED : 0);
        else if (http_name_is(field.name, BYTES("date"))) has |= HAS_DATE;
        else if (http_name_is(field.name, BYTES("trailer"))) has |= HAS_TRAILER;
        else if (http_name_is(field.name, BYTES("keep-alive"))) has |= HAS_KEEP_ALIVE;
    }
    return has;
}

static void write_start_line(buf *out, const http_head *head) {
    if (head->status) {
        buf_append(out, BYTES("HTTP/1.1 "));
        append_number(out, head->status, 10);
        buf_append_byte(out, ' ');
    }
    buf_append(out, head->line);
    buf_append(out, head->status ? BYTES("\r\n") : BYTES(" HTTP/1.1\r\n"));
}

static void write_keep_alive(buf *out, const http_head *head) {
    buf_append(out, BYTES("Keep-Alive: timeout="));
    append_number(out, (uint64_t)head->keep_alive_seconds, 10);
    if (head->most_requests) {
        buf_append(out, BYTES(", max="));
        append_number(out, head->most_requests, 10);
    }
    buf_append(out, BYTES("\r\n"));
}

static unsigned write_connection(buf *out, const http_head *head, unsigned has, bool keep_alive) {
    unsigned wish = keep_alive ? WROTE_KEEP_ALIVE : 0;
    if (has & HAS_CONNECTION) return has & HAS_CLOSE ? wish | WROTE_LAST : WROTE_KEEP_ALIVE;
    if (head->wishes & HEAD_OMIT_CONNECTION) return keep_alive ? WROTE_KEEP_ALIVE : WROTE_LAST;
    bool persists = keep_alive && (has & HAS_LENGTH || head->wishes & (HEAD_MAY_FRAME | HEAD_POOLED));
    if (!persists || head->wishes & HEAD_LAST_ALLOWED) {
        buf_append(out, BYTES("Connection: close\r\n"));
        return persists ? wish : wish | WROTE_LAST;
    }
    buf_append(out, BYTES("Connection: keep-alive\r\n"));
    if (head->keep_alive_seconds >= 0 && !(has & HAS_KEEP_ALIVE)) write_keep_alive(out, head);
    return wish;
}

static unsigned write_framing(buf *out, const http_head *head, unsigned has) {
    if (has & (HAS_LENGTH | HAS_CODINGS)) return has & HAS_CHUNKED ? WROTE_CHUNKED : 0;
    if (head->wishes & HEAD_NO_BODY) return 0;
    if (!(head->wishes & HEAD_MAY_FRAME)) return WROTE_LAST;
    if (head->wishes & HEAD_LENGTH_KNOWN && !(head->wishes & HEAD_OMIT_LENGTH) && !(has & HAS_TRAILER)) {
        buf_append(out, BYTES("Content-Length: "));
        append_number(out, head->length, 10);
        buf_append(out, BYTES("\r\n"));
        return 0;
    }
    if (head->wishes & HEAD_OMIT_CHUNKED) return WROTE_LAST;
    buf_append(out, BYTES("Transfer-Encoding: chunked\r\n"));
    return WROTE_CHUNKED;
}

unsigned http_write_head(buf *out, const http_head *head) {
    unsigned has = survey(head->fields);
    write_start_line(out, head);
    buf_append(out, head->fields);
    if (head->wishes & HEAD_ADD_DATE && !(has & HAS_DATE)) {
        buf_append(out, BYTES("Date: "));
        buf_append(out, bytes_at(head->date->text, HTTP_DATE_LENGTH));
        buf_append(out, BYTES("\r\n"));
    }
    /* These have no chunks whatever they say, but a peer might wait for some: closing removes the doubt. */
    bool misleads = has & HAS_CHUNKED && (head->status == 204 || head->status == 304);
    if (misleads) has &= ~(unsigned)HAS_CHUNKED;
    unsigned wrote = write_connection(out, head, has, head->wishes & HEAD_KEEP_ALIVE && !misleads);
    wrote |= write_framing(out, head, has);
    buf_append(out, BYTES("\r\n"));
    return has & HAS_TRAILER && !(wrote & WROTE_CHUNKED) ? wrote | WROTE_STRAY_TRAILER : wrote;
}

void http_write_chunk_size(buf *out, uint64_t size) {
    append_number(out, size, 16);
    buf_append(out, BYTES("\r\n"));
}
