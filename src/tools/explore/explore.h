/* gyre explore */
#pragma once

/* `words` follow the subcommand's name. Returns the exit code. */
int explore_main(const char *argv0, char **words);
