#include "syntax/parser.h"

void scope_open(parser *p, scope *opened, uint32_t start) {
    *opened = (scope){p->scope, NULL, start, p->scope ? p->scope->depth + 1 : 0};
    p->scope = opened;
}

void scope_close(parser *p) {
    scope *closed = p->scope;
    const reference *references = ITEMS(reference, p->references);
    while (closed->bindings) {
        binding *ended = closed->bindings;
        name *n = ended->name;
        while (n->reference && references[n->reference - 1].start >= closed->start) {
            n->reference = references[n->reference - 1].previous;
        }
        n->binding = ended->shadowed;
        closed->bindings = ended->next;
        ended->next = p->spare_bindings;
        p->spare_bindings = ended;
    }
    p->scope = closed->outer;
}

/* `link` is the place in the name's chain, which runs from the innermost scope outward. */
static void bind(parser *p, binding **link, name *declared, binding_kind kind, scope *owner, uint32_t start) {
    binding *added = p->spare_bindings;
    if (added) p->spare_bindings = added->next;
    else added = arena_allocate(&p->names.arena, sizeof(binding));
    *added = (binding){declared, owner, *link, owner->bindings, start, kind};
    *link = owner->bindings = added;
}

static _Noreturn void fail_redeclared(parser *p, name *declared, uint32_t start) {
    parser_fail_with(p, SYNTAX_INVALID, (syntax_span){start, start + declared->length},
                     "Identifier '%.*s' has already been declared", (int)declared->length, declared->text);
}

/* At the top of a function or script, a function is declared as a variable is. */
static bool hoists(const parser *p, const scope *owner, binding_kind kind) {
    if (kind != BINDING_FUNCTION) return kind == BINDING_VAR;
    return owner == p->function->variables && !(in_module(p) && !p->function->outer);
}

static void declare_hoisted(parser *p, name *declared, binding_kind kind, uint32_t start) {
    scope *owner = p->function->variables;
    binding **link = &declared->binding;
    for (; *link && (*link)->scope->depth > owner->depth; link = &(*link)->shadowed) {
        if ((*link)->kind != BINDING_CATCH_NAME) fail_redeclared(p, declared, start);
    }
    binding *earlier = *link;
    if (!earlier || earlier->scope != owner) {
        bind(p, link, declared, kind, owner, start);
        return;
    }
    if (!hoists(p, owner, earlier->kind)) fail_redeclared(p, declared, start);
    if (kind == BINDING_FUNCTION || earlier->kind == BINDING_FUNCTION) p->function->redeclares_a_function = true;
    earlier->latest = start;
}

static bool clashes(const parser *p, const binding *earlier, binding_kind kind) {
    const scope *owner = p->scope;
    if (earlier->scope == owner) return true;
    if (owner->follows_parameters && earlier->scope == owner->outer) return true;
    /* A `var` that was hoisted out of this scope. */
    return earlier->latest >= owner->start && kind != BINDING_PARAMETER;
}

void scope_declare(parser *p, name *declared, binding_kind kind, uint32_t start) {
    if (p->muted) return;
    if (hoists(p, p->scope, kind)) {
        declare_hoisted(p, declared, kind, start);
        return;
    }
    binding *earlier = declared->binding;
    if (earlier && clashes(p, earlier, kind)) {
        /* Sloppy code may repeat these; the engine knows whether this is. */
        bool may_repeat = kind == BINDING_PARAMETER || (kind == BINDING_FUNCTION && !in_module(p));
        if (!may_repeat || earlier->kind != kind) fail_redeclared(p, declared, start);
        return;
    }
    if (earlier && kind == BINDING_FUNCTION && earlier->scope == p->function->variables) {
        p->function->redeclares_a_function |= earlier->kind == BINDING_FUNCTION;
    }
    bind(p, &declared->binding, declared, kind, p->scope, start);
}

void scope_refer(parser *p, name *used, uint32_t start, uint32_t end) {
    used->last_use = start;
    if (!p->tracks_references || p->muted) return;
    PUSH_ITEM(reference, p->references, start, end, used->reference);
    used->reference = ITEM_COUNT(reference, p->references);
}

void scope_note_use(parser *p, uint32_t index, uint8_t use) {
    if (index && !p->muted) ITEMS(reference, p->references)[index - 1].uses |= use;
}

bool scope_may_write(parser *p, const name *variable) {
    const reference *references = ITEMS(reference, p->references);
    for (uint32_t i = variable->reference; i; i = references[i - 1].previous) {
        if (references[i - 1].uses & USE_WRITTEN) return true;
    }
    return names_intern(&p->names, BYTES("eval"))->reference;
}
