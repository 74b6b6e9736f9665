/* options.h: what the command line asks for. */
#pragma once
#include "api/api.h"

typedef enum { ACTION_RUN, ACTION_CHECK, ACTION_DISASSEMBLE, ACTION_HELP, ACTION_VERSION } Action;

typedef struct Options {
    Action action;
    const char *code; /* From -e, or NULL. */
    bool is_interactive;
    bool has_language;
    steep_Language language;
    steep_Limits limits;
    /* The script as scripts see it ("-" and "-e" included), then its arguments. */
    char **words;
    int word_count;
} Options;

extern const char usage_text[];

/* False after saying what is wrong. It may overwrite entries of `argv`. */
bool options_parse(int argc, char **argv, Options *options);

/* The language that was asked for, or else the one that the extension of `path` stands for. */
steep_Language options_language(const Options *options, const char *path);
