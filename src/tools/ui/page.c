#include "tools/ui/page.h"

#include "base/embedded.h"

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; connect-src 'self'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n";

static const char LOADER[] = "const loaded = { data: { exports: JSON.parse(document.getElementById('data').textContent) } };\n"
                             "function require(id) {\n"
                             "  if (!loaded[id]) scripts[id]((loaded[id] = { exports: {} }).exports, require, loaded[id]);\n"
                             "  return loaded[id].exports;\n"
                             "}\n";

static bytes embedded_text(const char *id) {
    const embedded_script *found = embedded_find(id);
    CHECK(found);
    return found->text;
}

static void append_title(buf *html, const char *title) {
    for (const char *c = title; *c; c++) {
        if (*c == '<' || *c == '&') buf_printf(html, "&#%d;", *c);
        else buf_append_byte(html, (uint8_t)*c);
    }
}

/* In JSON a "<" can only be inside a string, and without one nothing can end the element. */
static void append_json(buf *html, bytes json) {
    for (uint8_t *bracket; json.length && (bracket = memchr(json.data, '<', json.length));) {
        size_t before = (size_t)(bracket - json.data);
        buf_append(html, bytes_slice(json, 0, before));
        buf_append_text(html, "\\u003c");
        json = bytes_slice(json, before + 1, json.length);
    }
    buf_append(html, json);
}

static void append_script(buf *html, const char *id) {
    bytes text = embedded_text(id);
    CHECK(!memmem(text.data, text.length, "</script", 8) && !memmem(text.data, text.length, "<!--", 4));
    buf_printf(html, "\"%s\": ", id);
    buf_append(html, text);
    buf_append_text(html, ",\n");
}

void page_write(const page *content, buf *html) {
    buf_printf(html, "%s<title>", HEAD);
    append_title(html, content->title);
    buf_append_text(html, "</title>\n<style>\n");
    buf_append(html, embedded_text("tools/ui/theme.css"));
    for (const char *const *id = content->styles; *id; id++) buf_append(html, embedded_text(*id));
    buf_append_text(html, "</style>\n<body>\n<script type=\"application/json\" id=\"data\">");
    append_json(html, content->json);
    buf_append_text(html, "</script>\n<script>\n{\nconst scripts = {\n");
    append_script(html, "tools/ui/dom");
    for (const char *const *id = content->scripts; *id; id++) append_script(html, *id);
    buf_printf(html, "};\n%srequire(\"%s\");\n}\n</script>\n", LOADER, content->scripts[0]);
}
