#include "builtins/fetch/decoder.h"

#include <glib.h>
#include <zlib.h>

enum { PASSED_AT_ONCE = 64 * 1024, MOST_FRUITLESS = 16 << 20 };

static codec_kind kind_named(bytes name) {
    static const struct {
        const char *name;
        codec_kind kind;
    } codings[] = {{"gzip", CODEC_GUNZIP},
                   {"x-gzip", CODEC_GUNZIP},
                   {"deflate", CODEC_INFLATE},
                   {"br", CODEC_BROTLI_DECODE},
                   {"zstd", CODEC_ZSTD_DECOMPRESS}};
    for (size_t i = 0; i < COUNT_OF(codings); i++)
        if (bytes_equal_ignoring_case(name, bytes_of_text(codings[i].name))) return codings[i].kind;
    return 0;
}

static bool is_separator(uint8_t byte) {
    return byte == ',' || g_ascii_isspace(byte);
}

bool decoder_add_codings(content_decoder *decoder, bytes field) {
    for (size_t start = 0, end; start < field.length && !decoder->has_unknown_coding; start = end + 1) {
        for (end = start; end < field.length && !is_separator(field.data[end]);) end++;
        bytes name = bytes_slice(field, start, end);
        if (name.length == 0 || bytes_equal_ignoring_case(name, BYTES("identity"))) continue;
        if (decoder->count == DECODER_MOST_CODINGS) return false;
        codec_kind kind = kind_named(name);
        if (kind) decoder->stages[decoder->count++].kind = kind;
        else *decoder = (content_decoder){.has_unknown_coding = true};
    }
    return true;
}

static codec_status fail(content_decoder *decoder, codec_error error) {
    decoder->error = error;
    return CODEC_FAILED;
}

/* Decodes what the stage holds. An empty body is empty in every coding, and what follows a coding's end is dropped. */
static codec_status run_stage(content_decoder *decoder, decoder_stage *stage, buf *out, size_t limit) {
    bytes input = buf_bytes(&stage->input);
    if (!stage->codec && input.length) {
        /* Some servers leave the zlib header off "deflate". */
        bool is_bare = stage->kind == CODEC_INFLATE && (input.data[0] & 0x0F) != Z_DEFLATED;
        stage->codec = codec_open(is_bare ? CODEC_INFLATE_RAW : stage->kind);
        if (!stage->codec) return fail(decoder, (codec_error){Z_MEM_ERROR, "Z_MEM_ERROR", "The decoder could not be started"});
    }
    int flush = stage->input_ended ? CODEC_FINISH : CODEC_CONTINUE;
    codec_status status = stage->codec ? codec_run(stage->codec, &input, flush, out, limit) : CODEC_ENDED;
    if (status == CODEC_FAILED) return fail(decoder, codec_failure(stage->codec));
    buf_consume(&stage->input, status == CODEC_ENDED ? stage->input.length : stage->input.length - input.length);
    return status == CODEC_ENDED && !stage->input_ended ? CODEC_NEEDS_INPUT : status;
}

static codec_status pull(content_decoder *decoder, size_t index, buf *out, size_t limit) {
    decoder_stage *stage = &decoder->stages[index];
    for (size_t end = out->length + limit;;) {
        size_t before = out->length;
        codec_status status = run_stage(decoder, stage, out, end - before);
        if (out->length > before) stage->fruitless = 0;
        if (status != CODEC_NEEDS_INPUT || index == decoder->count - 1) return status;

        status = pull(decoder, index + 1, &stage->input, PASSED_AT_ONCE);
        stage->input_ended = status == CODEC_ENDED;
        if (status == CODEC_FAILED || (status == CODEC_NEEDS_INPUT && stage->input.length == 0)) return status;
        /* Otherwise a few nested kilobytes could keep this loop turning for hours. */
        stage->fruitless += stage->input.length;
        if (stage->fruitless > MOST_FRUITLESS)
            return fail(decoder, (codec_error){Z_DATA_ERROR, "Z_DATA_ERROR", "a nested coding gives no output"});
    }
}

codec_status decoder_run(content_decoder *decoder, bool input_ended, buf *out, size_t limit) {
    decoder->stages[decoder->count - 1].input_ended = input_ended;
    return pull(decoder, 0, out, limit);
}

void decoder_free(content_decoder *decoder) {
    for (size_t i = 0; i < decoder->count; i++) {
        codec_close(decoder->stages[i].codec);
        buf_free(&decoder->stages[i].input);
    }
}
