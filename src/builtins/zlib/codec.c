#include <zlib.h>

#include "builtins/zlib/backend.h"

enum { LEAST_ROOM = 1024, MOST_FIRST_ROOM = 1 << 20 };

codec *codec_open(codec_kind kind) {
    const codec_backend *backend = kind <= CODEC_UNZIP           ? &flate_backend
                                   : kind <= CODEC_BROTLI_ENCODE ? &brotli_backend
                                                                 : &zstd_backend;
    codec *c = backend->open(kind);
    if (c) *c = (codec){backend, kind};
    return c;
}

void codec_close(codec *c) {
    if (c) c->backend->close(c);
}

void codec_reset(codec *c) {
    *c = (codec){c->backend, c->kind};
    c->backend->reset(c);
}

bool codec_set(codec *c, int parameter, int value) {
    return c->backend->set(c, parameter, value);
}

bool codec_set_dictionary(codec *c, bytes dictionary) {
    return c->backend->set_dictionary && c->backend->set_dictionary(c, dictionary);
}

bool codec_pledge_size(codec *c, uint64_t size) {
    return c->backend->pledge_size && c->backend->pledge_size(c, size);
}

codec_error codec_failure(const codec *c) {
    return c->error;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* False if `out` cannot grow. */
static bool step(codec *c, bytes *input, int flush, buf *out, size_t most, bool *wants_room) {
    size_t guess = LEAST_ROOM + smaller(input->length * 4, MOST_FIRST_ROOM);
    if (out->length == out->capacity && !buf_try_reserve(out, smaller(guess, most))) return false;
    size_t size = smaller(out->capacity - out->length, most);
    bytes room = bytes_at(out->data + out->length, size);
    c->backend->step(c, input, &room, flush);
    out->length += size - room.length;
    *wants_room = room.length == 0;
    return true;
}

codec_status codec_run(codec *c, bytes *input, int flush, buf *out, size_t limit) {
    const codec_backend *backend = c->backend;
    if (flush == CODEC_FINISH) flush = backend->finish;
    size_t start = out->length;
    if (!c->started && flush == backend->finish && backend->run_whole) c->ended = backend->run_whole(c, input, out, limit);
    c->started = true;

    for (bool wants_room = true; !c->error.code;) {
        if (c->ended) {
            if (input->length == 0 || !backend->start_member || !backend->start_member(c, input->data[0])) return CODEC_ENDED;
            c->ended = false;
        }
        if (!wants_room && input->length == 0) {
            if (flush != backend->finish) return CODEC_NEEDS_INPUT;
            c->error = (codec_error){Z_BUF_ERROR, "Z_BUF_ERROR", "unexpected end of file"};
        } else if (out->length - start == limit) {
            return CODEC_OUTPUT_FULL;
        } else if (!step(c, input, flush, out, limit - (out->length - start), &wants_room)) {
            c->error = (codec_error){Z_MEM_ERROR, "Z_MEM_ERROR", "Out of memory"};
        }
    }
    return CODEC_FAILED;
}
