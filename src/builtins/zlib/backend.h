/* What codec.c asks of each format. */
#pragma once

#include "builtins/zlib/codec.h"

typedef struct {
    int finish; /* the format's own flush mode for it */
    codec *(*open)(codec_kind kind);
    void (*close)(codec *c);
    void (*reset)(codec *c);
    bool (*set)(codec *c, int parameter, int value);
    /* Works until the input is used up and flushed, `room` is full, or it sets `ended` or `error`. It advances both ranges. */
    void (*step)(codec *c, bytes *input, bytes *room, int flush);

    /* The rest are optional. */
    bool (*set_dictionary)(codec *c, bytes dictionary);
    bool (*pledge_size)(codec *c, uint64_t size);
    /* Gets ready for another member or frame, if that is what `first` starts. */
    bool (*start_member)(codec *c, uint8_t first);
    /* A quicker way, when all the input comes in the first run. False leaves everything to `step`. */
    bool (*run_whole)(codec *c, bytes *input, buf *out, size_t limit);
} codec_backend;

/* The first member of each format's struct. */
struct codec {
    const codec_backend *backend;
    codec_kind kind;
    bool started, ended;
    codec_error error;
};

extern const codec_backend flate_backend, brotli_backend, zstd_backend;

/* For the deflate family, through libdeflate. Neither changes anything unless it succeeds. */
bool flate_compress_whole(codec_kind kind, int level, bytes *input, buf *out, size_t limit);
bool flate_decompress_whole(codec_kind kind, bytes *input, buf *out, size_t limit);

static inline void codec_advance(bytes *range, size_t count) {
    if (count) *range = bytes_slice(*range, count, range->length);
}
