#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "syntax/edits.h"
#include "syntax/mappings.h"
#include "syntax/original.h"
#include "syntax/syntax.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

static const syntax_options script = {SYNTAX_SCRIPT}, module = {SYNTAX_MODULE};
static const syntax_options types = {SYNTAX_MODULE, .typescript = true, .only_strips_types = true};

static syntax_result rewrite(const char *source, const syntax_options *options) {
    return syntax_rewrite(bytes_of_text(source), options);
}

static void assert_status(const char *source, const syntax_options *options, syntax_status expected) {
    syntax_result result = rewrite(source, options);
    if (result.status != expected) fail_msg("%.200s: %s", source, result.status ? result.message : "was accepted");
    syntax_result_free(&result);
}

/* How many times `value` is taken for the import of that name. */
static size_t count_import_uses(const char *body) {
    buf source = {0};
    buf_printf(&source, "%s\nimport { value } from 'm';", body);
    syntax_result result = rewrite(buf_text(&source), &module);
    assert_int_equal(result.status, SYNTAX_OK);
    size_t count = 0;
    for (const char *at = buf_text(&result.text); (at = strstr(at, "()" MARK_INSERTION_END)); at++) count++;
    syntax_result_free(&result);
    buf_free(&source);
    return count;
}

TEST(plain_code_is_untouched) {
    syntax_result result = rewrite("function f(a) { try { return a / 2 / `${/}/}`; } catch (unused) {} }", &script);
    assert_int_equal(result.status, SYNTAX_OK);
    assert_int_equal(result.text.length, 0);
    assert_false(result.needs_helpers);
    syntax_result_free(&result);
}

TEST(inner_declarations_hide_an_import) {
    static const struct {
        const char *body;
        size_t uses;
    } cases[] = {
        {"value; value.a; a.value; ({ value: 1, value }); value: for (;;) break value;", 3},
        {"(value) => value; value => value; async value => value; ({ a: [value] }) => value;", 0},
        {"(a = value) => { var value; return value; }", 1},
        {"({ [value]: a }) => a; (value, 1); async(value);", 3},
        {"function f() { value; { var value; } }", 0},
        {"{ value; let value; } value;", 1},
        {"(function value() { value; }); (class value { [value] = value; });", 0},
        {"try { value; } catch ({ value }) { value; } finally { value; }", 2},
        {"for (const value of value) value; switch (value) { case value: let value; }", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (count_import_uses(cases[i].body) != cases[i].uses) fail_msg("%s", cases[i].body);
    }
}

TEST(rules_that_edits_would_hide_are_checked) {
    static const char *const invalid[] = {
        "return",
        "yield",
        "new.target",
        "function f() { await; }",
        "import('a') = 1",
        "new import('a')",
        "[import.meta] = []",
        "await 1 ** 2",
        "{ export {}; }",
        "export { a };",
        "export using a = b;",
        "export default 1; export default 2;",
        "let a; var a;",
        "{ var a; } let a",
        "delete a",
        "function f() {} function f() {}",
        "export { 'a' };",
        "if (1) using a = b;",
        "for await (a in b);",
        "async function f(a) { let a; }",
    };
    for (size_t i = 0; i < COUNT_OF(invalid); i++) assert_status(invalid[i], &module, SYNTAX_INVALID);
    assert_status("import a from 'a'", &script, SYNTAX_NEEDS_MODULE);
    assert_status("import.meta", &script, SYNTAX_NEEDS_MODULE);
}

TEST(an_error_has_a_position) {
    const char *source = "a;\r\n'\xF0\x9F\x90\xA2' + const;";
    syntax_result result = rewrite(source, &script);
    bytes line;
    position place = original_locate(bytes_of_text(source), result.error.start, &line);
    assert_string_equal(result.message, "Unexpected token 'const'");
    assert_int_equal(place.line, 2);
    assert_int_equal(place.column, 8);
    assert_true(bytes_equal(line, bytes_of_text(source + 4)));
    syntax_result_free(&result);
}

TEST(edits_can_be_undone) {
    const char *source =
        "import /* a */ { f } from '*/';\nexport default async () => { await using a = f(await f); new f.g; };";
    syntax_result result = rewrite(source, &module);
    buf restored = {0};
    original_text(buf_bytes(&result.text), &restored);
    assert_string_equal(buf_text(&restored), source);

    const char *written = strchr(source, '\n') + 1, *generated = strchr(buf_text(&result.text), '\n') + 1;
    uint32_t column = (uint32_t)(strstr(generated, ".g;") - generated) + 1;
    assert_int_equal(original_column(bytes_of_text(source), bytes_of_text(written), &result.shifts, column),
                     strstr(written, ".g;") - written + 1);
    buf_free(&restored);
    syntax_result_free(&result);
}

TEST(types_become_spaces) {
    static const char *const cases[][2] = {
        {"let a: A<B<C>>= f<T>(b as D)!;", "let a         = f   (b     ) ;"},
        {"f(a < b, c > d, e < (g + 1), h > (i)) as T", "f(a < b, c > d, e < (g + 1), h > (i))     "},
        {"a ? (b): T => c : d; a ? (b) : c => d;", "a ? (b)    => c : d; a ? (b) : c => d;"},
        {"a as T\n(b)", "a ;   \n(b)"},
        {"a\ntype T = 1\n(b)", "a\n;         \n(b)"},
        {"(a):\nT => a", "(a  \n) => a"},
        {"async <T,\n>(a) => a", "async (  \n  a) => a"},
        {"class A { a = 1\n private [b]?: T }", "class A { a = 1\n ;       [b]     }"},
        {"import { type A, type as as, type } from 'm'", "import {         type as as, type } from 'm'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        syntax_result result = rewrite(cases[i][0], &types);
        assert_string_equal(result.status ? result.message : buf_text(&result.text), cases[i][1]);
        syntax_result_free(&result);
    }
    static const char *const not_erasable[] = {"enum A {}",
                                               "namespace A { let a; }",
                                               "class A { constructor(readonly a) {} }",
                                               "import a = require('a')",
                                               "export = 1",
                                               "<T>a"};
    for (size_t i = 0; i < COUNT_OF(not_erasable); i++) assert_status(not_erasable[i], &types, SYNTAX_NOT_ERASABLE);
}

static void assert_repeated(const char *open, const char *close, size_t count, syntax_status expected) {
    buf source = {0};
    for (size_t i = 0; i < count; i++) buf_append_text(&source, open);
    buf_append_text(&source, "a");
    for (size_t i = 0; i < count; i++) buf_append_text(&source, close);
    assert_status(buf_text(&source), &types, expected);
    buf_free(&source);
}

TEST(nesting_has_a_limit_and_chains_do_not) {
    static const char *const nested[][2] = {
        {"(", ")"},   {"[", "]"},  {"{", "}"},  {"`${", "}`"},     {"!", ""},
        {"new ", ""}, {"a=>", ""}, {"a<", ">"}, {"({a(){", "}})"}, {"class a extends ", "{}"}};
    for (size_t i = 0; i < COUNT_OF(nested); i++) assert_repeated(nested[i][0], nested[i][1], 100000, SYNTAX_PAST_LIMIT);
    assert_repeated("(", ")", SYNTAX_NESTING_LIMIT - 2, SYNTAX_OK);
    static const char *const chains[] = {"a+", "a?a:", "if(a);else ", "a.", "a,"};
    for (size_t i = 0; i < COUNT_OF(chains); i++) assert_repeated(chains[i], "", 100000, SYNTAX_OK);
    assert_repeated("a<([", "", 300, SYNTAX_INVALID);
    /* Trying each of these anew at every level would take 2^200 steps. */
    assert_repeated("a?(b):c=>", ":d", 200, SYNTAX_OK);
}

TEST(commonjs_exports_are_found) {
    syntax_result result = rewrite("exports.a = 1; module.exports['b'] = 2; exports.c == 3; 'exports.d = 4';"
                                   "Object.defineProperty(exports, 'e', { get() { return run(); } });"
                                   "module.exports = { f, g: h, ...require('i'), j: 1, k };",
                                   &(syntax_options){SYNTAX_FUNCTION_BODY, .finds_commonjs_exports = true});
    buf found = {0};
    for (uint32_t i = 0; i < result.module.export_count; i++) {
        const syntax_entry *entry = &result.module.exports[i];
        buf_append(&found, entry->kind == SYNTAX_STAR ? result.module.requests[entry->index].specifier : entry->name);
    }
    assert_string_equal(buf_text(&found), "abfgi");
    buf_free(&found);
    syntax_result_free(&result);
}

TEST(mappings_are_decoded) {
    buf decoded = mappings_decode(BYTES("AAAA,gBACDC;;E,CCgBA"));
    assert_memory_equal(mappings_find(buf_bytes(&decoded), 0, 20), (&(mapping){0, 16, 0, 1, -1, 1}), sizeof(mapping));
    assert_int_equal(mappings_find(buf_bytes(&decoded), 2, 2)->source, -1);
    assert_memory_equal(mappings_find(buf_bytes(&decoded), 2, 3), (&(mapping){2, 3, 1, 17, -1, -1}), sizeof(mapping));
    buf_free(&decoded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_code_is_untouched),
        cmocka_unit_test(inner_declarations_hide_an_import),
        cmocka_unit_test(rules_that_edits_would_hide_are_checked),
        cmocka_unit_test(an_error_has_a_position),
        cmocka_unit_test(edits_can_be_undone),
        cmocka_unit_test(types_become_spaces),
        cmocka_unit_test(nesting_has_a_limit_and_chains_do_not),
        cmocka_unit_test(commonjs_exports_are_found),
        cmocka_unit_test(mappings_are_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
