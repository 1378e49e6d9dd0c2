/*
 * What the files of the parser share. It descends the grammar once and builds no tree: a rule that has read a construct tells
 * the emitters (emit.h) where it stood. An error leaves by longjmp, so all memory hangs from the parser.
 */
#pragma once

#include <setjmp.h>

#include "syntax/edits.h"
#include "syntax/lexer.h"
#include "syntax/scope.h"
#include "syntax/syntax.h"

/* The innermost function, class field or static block, or the top level. */
typedef struct function_state {
    struct function_state *outer;
    scope *variables; /* where `var` declares */
    bool is_async, is_generator, may_return;
    bool at_module_level;       /* no function that has `arguments` and `new.target` is around it */
    bool redeclares_a_function; /* which its body could not do inside a block */
    uint32_t suspensions;
    uint32_t mark; /* 0 unless its calls are traced */
} function_state;

/* A name that an array, object or parenthesis holds, should that turn out to be a pattern. */
typedef struct {
    name *name;
    uint32_t start, reference;
} target;

typedef struct parser {
    lexer lexer;
    const syntax_options *options;
    syntax_result *result;
    arena *lasting; /* for what the result points to */
    bool typescript;
    function_state *function;
    scope *scope;
    unsigned depth;
    unsigned muted; /* while above 0, what is read declares, refers to and edits nothing */
    jmp_buf *on_error, *on_fatal_error;
    uint32_t *verdicts; /* by offset: how an ambiguity of TypeScript was settled, so that it is tried once */
    bool tracks_references;
    buf references, targets;
    buf early_private_names; /* tokens that came before any declaration of theirs */
    binding *spare_bindings;
    buf requests, imports, exports, getters;
    edits edits;
    names names;
} parser;

/* For a buf that holds an array. */
#define ITEMS(type, b) ((type *)(void *)(b).data)
#define ITEM_COUNT(type, b) ((uint32_t)((b).length / sizeof(type)))
#define PUSH_ITEM(type, b, ...) buf_append(&(b), bytes_at(&(type){__VA_ARGS__}, sizeof(type)))

typedef enum __attribute__((packed)) {
    E_OTHER,
    E_PRIMITIVE,
    E_NAME,
    E_MEMBER,
    E_CALL,
    E_PATTERN,    /* an array or object that could be assigned to */
    E_ASSIGNMENT, /* with a plain equals sign, so that it could be an element with a default */
    E_FUNCTION,   /* or a class */
    E_ARROW,      /* which no operator may follow */
} expression_kind;

typedef struct {
    expression_kind kind;
    bool is_unary; /* and so cannot be raised to a power */
    uint32_t start;
    /* E_NAME and E_MEMBER: the name. E_OTHER: the variable whose value it has, as in (0, eval) and globalThis.eval. */
    name *name;
} expression;

typedef enum {
    ALLOW_IN = 0,
    NO_IN = 1,
    BEFORE_COLON = 2, /* the first branch of a conditional */
} expression_context;

typedef enum { IN_LIST, AFTER_IF_OR_LABEL, AS_BODY } statement_context;

enum { NO_OFFSET = 0 }; /* for a part that never starts a text */

/* parser.c */
PRINTF_LIKE(4, 5) _Noreturn void parser_fail_with(parser *p, syntax_status status, syntax_span span, const char *format, ...);
_Noreturn void parser_fail(parser *p, uint32_t start, const char *message);
_Noreturn void parser_unexpected(parser *p);
void parser_check_depth(parser *p);
void parser_advance_noting_break(parser *p);
void parser_end_statement_without_semicolon(parser *p);
/* Consumes an identifier that may name a variable here. */
name *parse_identifier(parser *p);
/* Runs `rule` muted. If it fails or returns false, nothing is consumed. */
bool parser_attempt(parser *p, bool (*rule)(parser *p));
uint32_t *parser_verdict(parser *p);

static inline token_kind current(const parser *p) {
    return p->lexer.token.kind;
}

static inline bool at(const parser *p, token_kind kind) {
    return p->lexer.token.kind == kind;
}

static inline bool at_word(const parser *p, token_word word) {
    return p->lexer.token.word == word;
}

/* For operators that are split or told apart by their first character. */
static inline bool at_character(const parser *p, char first) {
    return p->lexer.source[p->lexer.token.start] == (uint8_t)first;
}

static inline bool on_new_line(const parser *p) {
    return p->lexer.token.after_newline;
}

static inline uint32_t here(const parser *p) {
    return p->lexer.token.start;
}

static inline uint32_t previous_end(const parser *p) {
    return p->lexer.previous_end;
}

static inline syntax_span span_from(const parser *p, uint32_t start) {
    return (syntax_span){start, previous_end(p)};
}

static inline syntax_span token_span(const parser *p) {
    return (syntax_span){here(p), p->lexer.token.end};
}

static inline token peek(const parser *p) {
    return lexer_peek(&p->lexer);
}

static inline void advance(parser *p) {
    if (UNLIKELY(p->options->lists_breaks)) parser_advance_noting_break(p);
    else lexer_next(&p->lexer);
}

static inline bool eat(parser *p, token_kind kind) {
    if (!at(p, kind)) return false;
    advance(p);
    return true;
}

static inline bool eat_word(parser *p, token_word word) {
    if (!at_word(p, word)) return false;
    advance(p);
    return true;
}

static inline void expect(parser *p, token_kind kind) {
    if (UNLIKELY(!eat(p, kind))) parser_unexpected(p);
}

static inline void expect_word(parser *p, token_word word) {
    if (!eat_word(p, word)) parser_unexpected(p);
}

static inline void expect_any_word(parser *p) {
    if (!token_is_word(p->lexer.token)) parser_unexpected(p);
    advance(p);
}

/* After an element of a list: consumes the comma, unless the list ends here. */
static inline void end_element(parser *p, token_kind closer) {
    if (!at(p, closer)) expect(p, T_COMMA);
}

static inline bool at_statement_end(const parser *p) {
    return at(p, T_SEMICOLON) || on_new_line(p) || at(p, T_CLOSE_BRACE) || at(p, T_END);
}

static inline void end_statement(parser *p) {
    if (UNLIKELY(!eat(p, T_SEMICOLON))) parser_end_statement_without_semicolon(p);
}

static inline bool parser_is_attempting(const parser *p) {
    return p->on_error != p->on_fatal_error;
}

static inline bool in_module(const parser *p) {
    return p->lexer.is_module;
}

/* So few levels fit in the room that the engine leaves for any native call. */
enum { UNCHECKED_DEPTH = 48 };

/* Every cycle of the grammar passes through a pair of these. */
static inline void descend(parser *p) {
    if (UNLIKELY(++p->depth > UNCHECKED_DEPTH)) parser_check_depth(p);
}

static inline void ascend(parser *p) {
    p->depth--;
}

/* expression.c */
expression parse_expression(parser *p, expression_context context);
/* One expression without commas. */
expression parse_value(parser *p, expression_context context);
/* The same, leaving the names that it could bind in `targets`. */
expression parse_element(parser *p, expression_context context);
/* Checks that `left` can be assigned to, and notes the write. A pattern's names are the targets from byte `first_target` on. */
void parse_as_assigned(parser *p, expression left, size_t first_target);
void parser_push_target(parser *p, name *bound, uint32_t start);

/* operand.c: a primary expression with its members and calls. */
expression parse_operand(parser *p, expression_context context);

/* literal.c */
expression parse_array(parser *p);
expression parse_object(parser *p);
void parse_template(parser *p);
void parse_property_key(parser *p);

/* function.c */
typedef struct {
    bool is_async, is_generator;
} function_kind;

typedef struct {
    name *name;         /* NULL if it has none */
    uint32_t name_slot; /* where a name would stand */
    bool is_erased;     /* an overload */
} declared;

void function_enter(parser *p, function_state *state, function_kind kind);
void function_leave(parser *p);
/* From the type parameters on. False if there is no body, which only TypeScript allows. */
bool parse_function_rest(parser *p, function_kind kind, bool body_is_optional);
void parse_function_body(parser *p);
expression parse_function_expression(parser *p);
declared parse_function_declaration(parser *p, bool name_is_optional);
bool at_async_function(const parser *p);
/* At the arrow. The parameters are the targets from byte `first_target` on. */
expression parse_arrow(parser *p, uint32_t start, bool is_async, size_t first_target, expression_context context);
/* Consumes `async`, `*`, `get` and `set` before the key of a method. False if there were none. */
bool parse_method_prefix(parser *p, function_kind *kind);

/* class.c */
expression parse_class_expression(parser *p);
declared parse_class_declaration(parser *p, bool name_is_optional);
void class_refer_to_private_name(parser *p);
/* The engine checks these too, and exactly, but can only point to the end of the text. */
void class_check_private_names(parser *p);

/* declaration.c */
typedef struct {
    binding_kind kind;
    bool is_exported, disposes, awaits;
    uint32_t count;
    name *last; /* NULL after a pattern */
    bool has_initializer, lacks_initializer;
} declaration;

void parse_binding(parser *p, declaration *d);
/* Consumes var, let, const, using or await using, if a declaration starts here. */
bool parse_declaration_keyword(parser *p, declaration *d, bool in_loop_head);
void parse_declarators(parser *p, declaration *d, expression_context context);
void parser_check_initializers(parser *p, const declaration *d);

/* statement.c. A statement gives true if it was all types, and is gone. */
bool parse_statement(parser *p, statement_context context);
void parse_statements_until(parser *p, token_kind closer);
void parse_directives(parser *p);

/* loop.c: `start` is that of the loop's labels. */
void parse_for(parser *p, uint32_t start);

/* module.c */
bool parse_import_declaration(parser *p);
bool parse_export_declaration(parser *p);
void module_export_variable(parser *p, name *variable, syntax_span span);
/* Ties each export to its variable or import, once the whole module is read. */
void module_resolve_exports(parser *p);
uint32_t module_add_request(parser *p, bytes specifier);

/* commonjs.c: looks for exports that start at the current identifier. */
void commonjs_find_exports(parser *p);

/* types.c. The skip_ rules consume; the strip_ rules also blank what they consumed, if there is any. */
void skip_type(parser *p);
void skip_return_type(parser *p);
void skip_type_parameters(parser *p);
void skip_type_arguments(parser *p);
void skip_type_members(parser *p);
void skip_heritage_list(parser *p);
void skip_balanced(parser *p);
void strip_with(parser *p, void (*skip)(parser *p));
void strip_token(parser *p, token_kind kind);
void strip_annotation(parser *p);
/* In an expression, where the angle bracket may be an operator. */
bool strip_type_arguments_if_any(parser *p);

/* typescript.c */
/* Consumes and blanks an interface, type, namespace or ambient declaration, if one starts here. */
bool strip_type_declaration(parser *p);
bool at_abstract_class(const parser *p);
/* After a closing parenthesis: consumes and blanks a return type if an arrow follows it. */
bool strip_arrow_return_type(parser *p, bool is_certain, expression_context context);
_Noreturn void parser_not_erasable(parser *p, uint32_t start, const char *what);
