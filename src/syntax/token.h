#pragma once

#include "base/check.h"

// clang-format off
#define RESERVED_WORDS(X) \
    X(BREAK, "break") X(CASE, "case") X(CATCH, "catch") X(CLASS, "class") X(CONST, "const") X(CONTINUE, "continue") \
    X(DEBUGGER, "debugger") X(DEFAULT, "default") X(DELETE, "delete") X(DO, "do") X(ELSE, "else") X(ENUM, "enum") \
    X(EXPORT, "export") X(EXTENDS, "extends") X(FALSE, "false") X(FINALLY, "finally") X(FOR, "for") \
    X(FUNCTION, "function") X(IF, "if") X(IMPORT, "import") X(IN, "in") X(INSTANCEOF, "instanceof") X(NEW, "new") \
    X(NULL, "null") X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch") X(THIS, "this") X(THROW, "throw") \
    X(TRUE, "true") X(TRY, "try") X(TYPEOF, "typeof") X(VAR, "var") X(VOID, "void") X(WHILE, "while") X(WITH, "with")

/* Identifiers that mean something in some places, to the grammar or to an edit. */
#define CONTEXTUAL_WORDS(X) \
    X(ABSTRACT, "abstract") X(ALL_SETTLED, "allSettled") X(ARGUMENTS, "arguments") X(AS, "as") X(ASSERTS, "asserts") X(ASYNC, "async") \
    X(ASYNC_FUNCTION, "AsyncFunction") X(AWAIT, "await") X(DECLARE, "declare") X(EVAL, "eval") X(FROM, "from") \
    X(FUNCTION, "Function") X(GET, "get") X(GLOBAL, "global") X(GLOBAL_THIS, "globalThis") X(IMPLEMENTS, "implements") \
    X(INFER, "infer") X(INTERFACE, "interface") X(IS, "is") X(KEYOF, "keyof") X(LET, "let") X(META, "meta") \
    X(MODULE, "module") X(NAMESPACE, "namespace") X(OF, "of") X(OVERRIDE, "override") X(PRIVATE, "private") \
    X(PROMISE, "Promise") X(PROTECTED, "protected") X(PUBLIC, "public") X(READONLY, "readonly") X(SATISFIES, "satisfies") X(SET, "set") \
    X(SOURCE, "source") X(STATIC, "static") X(TARGET, "target") X(THEN, "then") X(TYPE, "type") X(UNIQUE, "unique") \
    X(USING, "using") X(YIELD, "yield")

#define AS_TOKEN(symbol, text) T_##symbol,
#define AS_WORD(symbol, text) W_##symbol,

/* No tree is built, so operators that the grammar treats alike share a kind. */
typedef enum __attribute__((packed)) {
    T_END, T_INVALID, T_NUMBER, T_STRING, T_PRIVATE_NAME,
    T_TEMPLATE_OPEN, /* up to and including "${" */
    T_TEMPLATE_END,  /* up to and including the closing backtick */
    T_OPEN_PAREN, T_CLOSE_PAREN, T_OPEN_BRACKET, T_CLOSE_BRACKET, T_OPEN_BRACE, T_CLOSE_BRACE,
    T_SEMICOLON, T_COMMA, T_DOT, T_ELLIPSIS, T_QUESTION, T_QUESTION_DOT, T_COLON, T_ARROW,
    T_NOT, T_TILDE, T_UPDATE, T_ASSIGN, T_COMPOUND_ASSIGN,
    T_SIGN, T_STAR, T_POWER, T_SLASH, T_LESS, T_GREATER, T_UNION_OR_INTERSECTION, T_OTHER_BINARY,
    T_NAME,
    RESERVED_WORDS(AS_TOKEN)
    T_COUNT,
} token_kind;

typedef enum __attribute__((packed)) { W_NONE, CONTEXTUAL_WORDS(AS_WORD) } token_word;
// clang-format on

typedef struct {
    token_kind kind;
    token_word word; /* W_NONE when spelled with an escape */
    bool after_newline;
    uint32_t start, end;
    struct name *name; /* for T_NAME and the reserved words */
} token;

/* An identifier or a reserved word: what may follow a dot. */
static inline bool token_is_word(token t) {
    return t.kind >= T_NAME;
}

static inline bool token_is_property_key(token t) {
    return token_is_word(t) || t.kind == T_STRING || t.kind == T_NUMBER || t.kind == T_PRIVATE_NAME || t.kind == T_OPEN_BRACKET;
}
