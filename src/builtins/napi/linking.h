#pragma once

/* dlopen, for an addon. On failure it sets `problem` to the loader's complaint, or leaves it alone if the addon needs V8. */
void *addon_link(const char *path, int flags, const char **problem);
