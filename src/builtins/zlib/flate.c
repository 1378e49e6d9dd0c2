/* The deflate family, through zlib. Its state is large, so the first run makes it, on whichever thread that is. */
#include <limits.h>
#include <zlib.h>

#include "base/memory.h"
#include "builtins/zlib/backend.h"

enum { GZIP_FIRST_BYTE = 0x1F, GZIP_WRAPPER = 16, ANY_WRAPPER = 32, DEFAULT_MEMORY_LEVEL = 8 };

typedef struct {
    codec base;
    z_stream z;
    int settings[CODEC_STRATEGY + 1];
    buf dictionary;
    bool initialized, retuned, is_gzip;
} flate;

static bool compresses(const flate *f) {
    return f->base.kind == CODEC_DEFLATE || f->base.kind == CODEC_GZIP || f->base.kind == CODEC_DEFLATE_RAW;
}

static codec *flate_open(codec_kind kind) {
    (void)kind;
    flate *f = memory_allocate(sizeof *f);
    *f = (flate){.settings = {MAX_WBITS, Z_DEFAULT_COMPRESSION, DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY}};
    return &f->base;
}

static void flate_close(codec *c) {
    flate *f = (flate *)c;
    if (f->initialized) (compresses(f) ? deflateEnd : inflateEnd)(&f->z);
    buf_free(&f->dictionary);
    free(f);
}

static bool flate_set(codec *c, int parameter, int value) {
    flate *f = (flate *)c;
    if (parameter < 0 || parameter > CODEC_STRATEGY) return false;
    f->settings[parameter] = value;
    f->retuned = f->initialized && compresses(f);
    return true;
}

static bool flate_set_dictionary(codec *c, bytes dictionary) {
    flate *f = (flate *)c;
    if (dictionary.length > UINT_MAX || !buf_try_reserve(&f->dictionary, dictionary.length)) return false;
    buf_append(&f->dictionary, dictionary);
    return true;
}

static void fail(flate *f, int status, const char *message) {
    const char *code = status == Z_NEED_DICT    ? "Z_NEED_DICT"
                       : status == Z_DATA_ERROR ? "Z_DATA_ERROR"
                       : status == Z_MEM_ERROR  ? "Z_MEM_ERROR"
                                                : "Z_STREAM_ERROR";
    f->base.error = (codec_error){status, code, f->z.msg ? f->z.msg : message};
}

/* A zlib stream asks for its dictionary when it needs it, and gzip has none. */
static void load_dictionary(flate *f) {
    codec_kind kind = f->base.kind;
    if (f->dictionary.length == 0 || (kind != CODEC_DEFLATE && kind != CODEC_DEFLATE_RAW && kind != CODEC_INFLATE_RAW)) return;
    int status =
        (compresses(f) ? deflateSetDictionary : inflateSetDictionary)(&f->z, f->dictionary.data, (uInt)f->dictionary.length);
    if (status != Z_OK) fail(f, status, "Failed to set dictionary");
}

static void flate_reset(codec *c) {
    flate *f = (flate *)c;
    if (!f->initialized) return;
    (compresses(f) ? deflateReset : inflateReset)(&f->z);
    load_dictionary(f);
}

static int window_argument(const flate *f) {
    int bits = f->settings[CODEC_WINDOW_BITS];
    switch (f->base.kind) {
    case CODEC_GZIP:
    case CODEC_GUNZIP: return bits + GZIP_WRAPPER;
    case CODEC_UNZIP: return bits + ANY_WRAPPER;
    case CODEC_DEFLATE_RAW: return bits == 8 ? -9 : -bits; /* zlib writes no window of 8 bits */
    case CODEC_INFLATE_RAW: return -bits;
    default: return bits;
    }
}

static void initialize(flate *f) {
    const int *settings = f->settings;
    int status = compresses(f) ? deflateInit2(&f->z, settings[CODEC_LEVEL], Z_DEFLATED, window_argument(f),
                                              settings[CODEC_MEMORY_LEVEL], settings[CODEC_STRATEGY])
                               : inflateInit2(&f->z, window_argument(f));
    f->initialized = status == Z_OK;
    if (f->initialized) load_dictionary(f);
    else fail(f, status, "Init error");
}

static int run_deflate(flate *f, int flush) {
    if (f->retuned) {
        uInt waiting = f->z.avail_in;
        f->z.avail_in = 0;
        f->retuned = deflateParams(&f->z, f->settings[CODEC_LEVEL], f->settings[CODEC_STRATEGY]) == Z_BUF_ERROR;
        f->z.avail_in = waiting;
    }
    return deflate(&f->z, flush);
}

static int run_inflate(flate *f, int flush) {
    int status = inflate(&f->z, flush);
    if (status != Z_NEED_DICT || f->dictionary.length == 0) return status;
    bool fits = inflateSetDictionary(&f->z, f->dictionary.data, (uInt)f->dictionary.length) == Z_OK;
    return fits ? inflate(&f->z, flush) : Z_NEED_DICT;
}

static void note_wrapper(flate *f, bytes input) {
    if (f->z.total_in > 0 || input.length == 0) return;
    f->is_gzip = (f->base.kind == CODEC_GUNZIP || f->base.kind == CODEC_UNZIP) && input.data[0] == GZIP_FIRST_BYTE;
}

static void flate_step(codec *c, bytes *input, bytes *room, int flush) {
    flate *f = (flate *)c;
    if (!f->initialized) initialize(f);
    if (c->error.code) return;
    note_wrapper(f, *input);
    uInt in = input->length < UINT_MAX ? (uInt)input->length : UINT_MAX;
    uInt out = room->length < UINT_MAX ? (uInt)room->length : UINT_MAX;
    f->z.next_in = input->data;
    f->z.avail_in = in;
    f->z.next_out = room->data;
    f->z.avail_out = out;
    int status = compresses(f) ? run_deflate(f, in < input->length ? Z_NO_FLUSH : flush) : run_inflate(f, Z_NO_FLUSH);
    codec_advance(input, in - f->z.avail_in);
    codec_advance(room, out - f->z.avail_out);
    c->ended = status == Z_STREAM_END;
    if (status == Z_NEED_DICT) fail(f, status, f->dictionary.length ? "Bad dictionary" : "Missing dictionary");
    else if (status < 0 && status != Z_BUF_ERROR) fail(f, status, "zlib error");
}

/* Zeroes after a member are padding. */
static bool flate_start_member(codec *c, uint8_t first) {
    if (!((flate *)c)->is_gzip || first == 0) return false;
    flate_reset(c);
    return true;
}

static bool flate_run_whole(codec *c, bytes *input, buf *out, size_t limit) {
    flate *f = (flate *)c;
    if (f->dictionary.length || f->settings[CODEC_WINDOW_BITS] != MAX_WBITS || input->length == 0) return false;
    note_wrapper(f, *input);
    if (compresses(f))
        return f->settings[CODEC_STRATEGY] == Z_DEFAULT_STRATEGY &&
               flate_compress_whole(c->kind, f->settings[CODEC_LEVEL], input, out, limit);
    return flate_decompress_whole(c->kind != CODEC_UNZIP ? c->kind
                                  : f->is_gzip           ? CODEC_GUNZIP
                                                         : CODEC_INFLATE,
                                  input, out, limit);
}

const codec_backend flate_backend = {
    Z_FINISH,
    flate_open,
    flate_close,
    flate_reset,
    flate_set,
    flate_step,
    flate_set_dictionary,
    .start_member = flate_start_member,
    .run_whole = flate_run_whole,
};
