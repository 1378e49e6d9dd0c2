/* libdeflate is two to three times as quick as zlib, but needs all of the input and room for all of the output. */
#include <libdeflate.h>

#include "base/library.h"
#include "builtins/zlib/backend.h"

enum {
    LEAST_COMPRESSED = 512, /* zlib packs shorter input as well or better, and into the bytes that Node gives */
    DEFAULT_LEVEL = 6,
    LIKELY_RATIO = 16,
    BEST_RATIO = 1032,
    GZIP_FLAGS_AT = 3,
    GZIP_HAS_HEADER_CRC = 2,
    GZIP_SYSTEM_AT = 9,
    GZIP_UNIX = 3,
    GZIP_SHORTEST = 20,
};

bool flate_compress_whole(codec_kind kind, int level, bytes *input, buf *out, size_t limit) {
    if (input->length < LEAST_COMPRESSED || level == 0 || library_load(&library_deflate)) return false;
    size_t room = libdeflate_gzip_compress_bound(NULL, input->length);
    if (room > limit) room = limit;
    if (!buf_try_reserve(out, room)) return false;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level < 0 ? DEFAULT_LEVEL : level);
    if (!compressor) return false;
    uint8_t *to = out->data + out->length;
    size_t written = kind == CODEC_GZIP      ? libdeflate_gzip_compress(compressor, input->data, input->length, to, room)
                     : kind == CODEC_DEFLATE ? libdeflate_zlib_compress(compressor, input->data, input->length, to, room)
                                             : libdeflate_deflate_compress(compressor, input->data, input->length, to, room);
    libdeflate_free_compressor(compressor);
    if (written == 0) return false;
    if (kind == CODEC_GZIP) to[GZIP_SYSTEM_AT] = GZIP_UNIX;
    out->length += written;
    codec_advance(input, input->length);
    return true;
}

/* Only a guess: gzip's trailer may be another member's, or a lie. Room that is not written to costs no memory. */
static size_t likely_size(codec_kind kind, bytes input) {
    if (kind != CODEC_GUNZIP) return input.length * LIKELY_RATIO;
    uint32_t stated;
    memcpy(&stated, input.data + input.length - sizeof stated, sizeof stated);
    return stated / BEST_RATIO <= input.length ? stated : 0;
}

bool flate_decompress_whole(codec_kind kind, bytes *input, buf *out, size_t limit) {
    /* libdeflate does not check a header's checksum. */
    if (kind == CODEC_GUNZIP && (input->length < GZIP_SHORTEST || input->data[GZIP_FLAGS_AT] & GZIP_HAS_HEADER_CRC))
        return false;
    size_t room = likely_size(kind, *input), read, written;
    if (room > limit) room = limit;
    if (library_load(&library_deflate) || !buf_try_reserve(out, room)) return false;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) return false;
    enum libdeflate_result result = (kind == CODEC_GUNZIP    ? libdeflate_gzip_decompress_ex
                                     : kind == CODEC_INFLATE ? libdeflate_zlib_decompress_ex
                                                             : libdeflate_deflate_decompress_ex)(
        decompressor, input->data, input->length, out->data + out->length, room, &read, &written);
    libdeflate_free_decompressor(decompressor);
    if (result != LIBDEFLATE_SUCCESS) return false;
    out->length += written;
    codec_advance(input, read);
    return true;
}
