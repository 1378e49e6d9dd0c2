/*
 * Turns JavaScript or TypeScript into a script that the engine can run. Every line keeps its number, and the output marks
 * its own edits, so that syntax/original.h can undo them.
 *
 * The parser checks the grammar, declarations, and every rule that an edit would hide. It leaves the other early errors
 * (labels, regular expressions, strict mode) to the engine, which reads the output next.
 */
#pragma once

#include "base/arena.h"

/* The global lexical binding through which edited code reaches its helpers. Names that edits declare start with it too. */
#define SYNTAX_HELPERS "__gyre"
#define SYNTAX_DEFAULT_EXPORT SYNTAX_HELPERS "Default"

enum { SYNTAX_NESTING_LIMIT = 2000, SYNTAX_SIZE_LIMIT = 1 << 29 };

typedef enum {
    SYNTAX_SCRIPT,
    SYNTAX_FUNCTION_BODY,
    /*
     * Becomes a generator function, async if the module awaits, that takes a function `publish`. Step one calls `publish`
     * with a getter for each exported variable. Step two is sent a getter for each import. Step three runs the body.
     */
    SYNTAX_MODULE,
} syntax_goal;

/* Traced code reports places as marks: (marks_from + offset) * SYNTAX_MARK_KINDS + kind. */
typedef enum {
    SYNTAX_MARK_STATEMENT,
    SYNTAX_MARK_FUNCTION, /* at its parameters */
    SYNTAX_MARK_ARROW,
    SYNTAX_MARK_FILE,
    SYNTAX_MARK_KINDS,
} syntax_mark_kind;

typedef struct {
    syntax_goal goal;
    bool typescript;
    bool only_strips_types, only_follows_context;
    bool finds_commonjs_exports, lists_breaks;
    bool is_async, is_generator; /* of the function whose body this is */
    const char *parameters;      /* "a, b": the body is wrapped in a function expression that takes these */
    const char *outer_imports;   /* "a, b": the imports of the module in which this text is given to a direct eval */
    uint32_t origin;             /* which of the helpers' `origins` serves import(), import.meta and eval */
    uint32_t marks_from;         /* if not 0, calls and statements are traced */
    arena *memory;               /* optional: holds what `module` points to, in place of the result */
} syntax_options;

typedef enum {
    SYNTAX_OK,
    SYNTAX_INVALID,
    SYNTAX_NEEDS_MODULE, /* invalid, because it holds what only a module may */
    SYNTAX_NOT_ERASABLE, /* TypeScript that would need code generated */
    SYNTAX_PAST_LIMIT,
} syntax_status;

/* Byte offsets into the source. */
typedef struct {
    uint32_t start, end;
} syntax_span;

typedef struct {
    bytes key, value;
} syntax_attribute;

typedef struct {
    bytes specifier;
    syntax_attribute *attributes;
    uint32_t attribute_count;
    bool only_source; /* import source */
} syntax_request;

typedef enum { SYNTAX_LOCAL, SYNTAX_NAMED, SYNTAX_NAMESPACE, SYNTAX_SOURCE, SYNTAX_STAR } syntax_entry_kind;

/* An import, an export, or an export of what another module has. Every `bytes` here is followed by a NUL. */
typedef struct {
    syntax_entry_kind kind;
    bytes name;     /* an import's variable, or the name that an export gives */
    bytes imported; /* SYNTAX_NAMED: the name in the other module */
    uint32_t index; /* SYNTAX_LOCAL: of the getter; otherwise of the request */
    syntax_span span;
    bool is_reassigned; /* SYNTAX_LOCAL: it may change after the module has run */
} syntax_entry;

/* For CommonJS, the names that it visibly assigns are SYNTAX_LOCAL, and the modules it forwards SYNTAX_STAR. */
typedef struct {
    syntax_request *requests;
    syntax_entry *imports, *exports;
    uint32_t request_count, import_count, export_count;
    uint32_t first_forwarded; /* CommonJS: earlier requests were forwarded to an object that was then replaced */
    bool awaits;
    int32_t unnamed_default; /* the getter of a hoisted function that is to be named "default", or -1 */
} syntax_module;

typedef struct {
    syntax_status status;
    const char *message; /* unless SYNTAX_OK */
    syntax_span error;
    buf text;   /* empty when the source runs as it is */
    buf shifts; /* for original_column */
    buf breaks; /* JavaScript only: as uint32_t, the tokens before which a new line would change nothing */
    bool needs_helpers, needs_origin;
    bytes source_map_url; /* inside the source */
    syntax_module module;
    arena arena;
} syntax_result;

/* `source` is UTF-8 followed by a NUL. The result is always to be freed. */
syntax_result syntax_rewrite(bytes source, const syntax_options *options);
void syntax_result_free(syntax_result *result);

/*
 * Turns a module's generator into a plain or async function, which the engine compiles in half the time. `publish` must then
 * return the imports, and the body runs at once. It leaves out the getters of variables that are never reassigned, and
 * returns their values in the same places. That suits any module whose bindings no cycle can reach early.
 */
void syntax_flatten_module(bytes text);
