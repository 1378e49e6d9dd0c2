/*
 * Scope analysis in one pass. A reference waits on its name's list until a scope that declares the name closes around it, so
 * hoisting needs no second look. What still waits at the end refers to the top level, or to a global.
 */
#pragma once

#include "syntax/names.h"

struct parser;

typedef enum __attribute__((packed)) {
    BINDING_VAR,
    BINDING_PARAMETER,
    BINDING_CATCH_NAME, /* the one lexical binding that a `var` may pass through */
    BINDING_FUNCTION,
    BINDING_LET,
    BINDING_CONST,
    BINDING_IMPORT,
} binding_kind;

typedef struct scope {
    struct scope *outer;
    struct binding *bindings;
    uint32_t start, depth;
    bool follows_parameters; /* whose names it may not declare again */
    bool disposes, disposes_asynchronously;
} scope;

typedef struct binding {
    name *name;
    scope *scope;
    struct binding *shadowed, *next;
    uint32_t latest; /* the offset of its latest declaration */
    binding_kind kind;
} binding;

enum { USE_WRITTEN = 1, USE_SHORTHAND = 2, USE_CONSTRUCTED = 4 };

typedef struct {
    uint32_t start, end;
    uint32_t previous; /* that waits on the same name, counted from 1 */
    uint8_t uses;
} reference;

/* The scope covers the text from `start`, which may have been read already. */
void scope_open(struct parser *p, scope *opened, uint32_t start);
void scope_close(struct parser *p);
void scope_declare(struct parser *p, name *declared, binding_kind kind, uint32_t start);
void scope_refer(struct parser *p, name *used, uint32_t start, uint32_t end);

/* Notes how a reference is used. `index` is what `name.reference` was just after it. */
void scope_note_use(struct parser *p, uint32_t index, uint8_t use);

/* Once all is read: whether anything may assign to a variable of the top level. */
bool scope_may_write(struct parser *p, const name *variable);
