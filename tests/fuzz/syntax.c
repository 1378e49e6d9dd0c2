/* The first byte chooses the options. Besides not crashing, a rewrite must keep its lines and be possible to undo. */
#include <stdlib.h>

#include "syntax/mappings.h"
#include "syntax/original.h"
#include "syntax/syntax.h"

static uint32_t count_lines(bytes text) {
    bytes line;
    return original_locate(text, (uint32_t)text.length, &line).line;
}

static bool holds_marks(bytes text) {
    for (size_t i = 0; i < text.length; i++) {
        if (original_is_mark(text.data[i])) return true;
    }
    return false;
}

static void check_output(bytes source, const syntax_options *options, const syntax_result *result) {
    uint32_t added = count_lines(buf_bytes(&result->text)) - count_lines(source);
    CHECK(added <= 1);
    bytes line;
    original_locate(source, (uint32_t)source.length / 2, &line);
    CHECK(original_column(source, line, &result->shifts, 1000) <= 1000);
    if (options->typescript || holds_marks(source)) return;
    buf restored = {0};
    original_text(buf_bytes(&result->text), &restored);
    CHECK(bytes_equal(buf_bytes(&restored), source));
    buf_free(&restored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    syntax_options options = {data[0] % 3, .typescript = data[0] & 4, .finds_commonjs_exports = data[0] & 8};
    if (options.goal == SYNTAX_FUNCTION_BODY) options.parameters = "exports, require";
    if (options.goal == SYNTAX_SCRIPT && data[0] & 16) options.outer_imports = "a, b";

    /* Of the exact size, so that a read past the NUL is caught. */
    bytes source = {calloc(size, 1), size - 1};
    memcpy(source.data, data + 1, source.length);
    syntax_result result = syntax_rewrite(source, &options);
    if (result.status != SYNTAX_OK) CHECK(result.message && result.error.start <= source.length);
    else if (result.text.length) check_output(source, &options, &result);
    syntax_result_free(&result);

    buf other = mappings_decode(source);
    mappings_find(buf_bytes(&other), 1, 1);
    original_text(source, &other);
    buf_free(&other);
    free(source.data);
    return 0;
}
