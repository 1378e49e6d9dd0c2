/* The parser with no connection around it, one event to a call. bare-parser.js is the other half. */
#include "base/memory.h"
#include "engine/binding.h"
#include "formats/http/parser.h"

static void finalize(void *parser) {
    http_parser_free(parser);
    free(parser);
}

static const js_native_type parser_type = {"HTTP parser", finalize};

static js_value create(js_env *env, const js_arg *arg) {
    http_parser *parser = MEMORY_NEW(http_parser);
    http_parser_init(parser, arg[0].boolean ? HTTP_RESPONSES : HTTP_REQUESTS);
    parser->head_limit = (uint32_t)arg[1].integer;
    return js_native(env, &parser_type, parser);
}

static js_value describe(js_env *env, const http_parser *parser, http_event event, http_part part, size_t left) {
    bytes text = event == HTTP_HEAD ? part.text : BYTES("");
    if (event == HTTP_FAILED) {
        text = bytes_of_text(parser->reason);
        part.fields = bytes_of_text(parser->error);
    }
    return js_array(env,
                    JS_VALUES(js_number(env, event), js_number(env, (double)left), js_number(env, (double)part.text.length),
                              js_string_latin1(env, text), js_string_latin1(env, part.fields.length ? part.fields : BYTES("")),
                              js_number(env, parser->flags), js_number(env, parser->major), js_number(env, parser->minor),
                              js_number(env, parser->direction == HTTP_REQUESTS ? parser->method : parser->status)));
}

/* Without input, the input has ended. Gives [event, bytes left, body's length, text, fields, flags, major, minor, number]. */
static js_value next(js_env *env, const js_arg *arg) {
    http_parser *parser = arg[0].native;
    bytes input = arg[1].bytes;
    http_part part = {0};
    parser->omits_body = arg[2].boolean;
    http_event event = arg[1].given ? http_parse(parser, &input, &part) : http_parse_end(parser);
    return describe(env, parser, event, part, input.length);
}

static const js_binding bindings[] = {
    {"create", create, {ARG_BOOL, ARG_UINT32("maxHeaderSize")}},
    {"next", next, {ARG_NATIVE(&parser_type, "parser"), ARG_BYTES("chunk", OPTIONAL), ARG_BOOL}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(HTTP_HEAD), JS_CONSTANT(HTTP_BODY), JS_CONSTANT(HTTP_END), JS_CONSTANT(HTTP_FAILED), {0}};

JS_MODULE(http_bare_parser, bindings, constants);
