/* Built in, so that they reach a child whose environment a test has cleared. */
#ifdef __SANITIZE_ADDRESS__
#define EXPORTED __attribute__((visibility("default")))

/* A size that a program chooses may be refused, and tests bound memory use, which the quarantine adds to. */
EXPORTED const char *__asan_default_options(void) {
    return "allocator_may_return_null=1 quarantine_size_mb=32 malloc_context_size=3 print_suppressions=0";
}

/* The engine keeps some blocks for good. It also calls every binding: with longer stacks, this would hide gyre's leaks. */
EXPORTED const char *__lsan_default_suppressions(void) {
    return "leak:libjavascriptcoregtk\n";
}
#endif
