/* A filter for embed.js: makes one of gyre's own scripts keep the async context across `await`, as a program's code does. */
#include <stdio.h>
#include <unistd.h>

#include "syntax/syntax.h"

int main(void) {
    buf source = {0};
    CHECK(buf_read_descriptor(&source, STDIN_FILENO) == 0);
    buf_text(&source);
    syntax_result result =
        syntax_rewrite(buf_bytes(&source), &(syntax_options){SYNTAX_FUNCTION_BODY, .only_follows_context = true});
    if (result.status != SYNTAX_OK) fprintf(stderr, "%s at offset %u\n", result.message, result.error.start);
    bool failed = result.status != SYNTAX_OK ||
                  bytes_write_all(buf_bytes(result.text.length ? &result.text : &source), STDOUT_FILENO) < 0;
    syntax_result_free(&result);
    buf_free(&source);
    return failed;
}
