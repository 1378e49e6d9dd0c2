#include "builtins/napi/linking.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>

#include "base/bytes.h"

/* False if it does not lie within the file. */
static bool read_at(bytes file, size_t offset, void *out, size_t size) {
    return offset <= file.length && size <= file.length - offset && memcpy(out, file.data + offset, size);
}

/* The names that a library imports and exports, each after a NUL. Empty for a file that is no library. */
static bytes dynamic_names(bytes file) {
    ElfW(Ehdr) header;
    ElfW(Shdr) section;
    if (!read_at(file, 0, &header, sizeof header)) return BYTES("");
    for (size_t i = 0; i < header.e_shnum && read_at(file, header.e_shoff + i * sizeof section, &section, sizeof section);
         i++) {
        bool fits = section.sh_offset <= file.length && section.sh_size <= file.length - section.sh_offset;
        if (fits && section.sh_type == SHT_STRTAB && section.sh_flags & SHF_ALLOC)
            return bytes_at(file.data + section.sh_offset, section.sh_size);
    }
    return BYTES("");
}

static bool contains(bytes names, bytes start) {
    return memmem(names.data, names.length, start.data, start.length);
}

void *addon_link(const char *path, int flags, const char **problem) {
    GMappedFile *file = g_mapped_file_new(path, false, NULL);
    bytes names = dynamic_names(file ? bytes_at(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : BYTES(""));
    bool uses_v8 = contains(names, BYTES("\0_ZN2v8")) || contains(names, BYTES("\0_ZNK2v8")) ||
                   contains(names, BYTES("\0node_module_register"));
    /* The engine has loaded the system's GLib. An addon that brings its own, as sharp does, must not get a mix of the two. */
    if (contains(names, BYTES("\0g_object_"))) flags |= RTLD_DEEPBIND;
    if (file) g_mapped_file_unref(file);

    /* A lazy binding that fails ends the process, so V8's functions are looked for before any of the addon's code runs. */
    void *library = dlopen(path, uses_v8 ? (flags & ~RTLD_LAZY) | RTLD_NOW : flags);
    if (!library && !uses_v8) *problem = dlerror();
    return library;
}
