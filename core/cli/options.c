/* options.c: reading the command line. */
#include "cli/options.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

const char usage_text[] =
    "Usage: steep [OPTIONS] [FILE | - | -e CODE] [ARGUMENTS]\n"
    "\n"
    "Runs a Tea (.tea) or Ghost (.gs, .ghost) script. With no script it reads one from standard\n"
    "input or, on a terminal, starts the REPL.\n"
    "\n"
    "  -e, --eval CODE        Run CODE\n"
    "  -i, --interactive      Start the REPL, after running any script\n"
    "  -l, --language NAME    Use tea or ghost, whatever the extension (default: tea)\n"
    "  -c, --check            Print the errors and warnings of each FILE, and run none\n"
    "  -d, --disassemble      Print the bytecode of each FILE, and run none\n"
    "      --timeout TIME     Stop after TIME seconds, or a time such as 250ms or 2m\n"
    "      --max-memory SIZE  Stop at SIZE bytes, or a size such as 512K, 64M or 2G\n"
    "  -h, --help             Print this help\n"
    "  -v, --version          Print the version\n";

typedef struct Unit {
    const char *suffix;
    double factor;
} Unit;

static const Unit milliseconds[] = {{"", 1e3}, {"s", 1e3}, {"ms", 1}, {"m", 60e3}, {0}};
static const Unit bytes[] = {{"", 1},        {"K", 0x1p10}, {"KB", 0x1p10}, {"M", 0x1p20},
                             {"MB", 0x1p20}, {"G", 0x1p30}, {"GB", 0x1p30}, {0}};

/* 0 unless `text` is a positive number and one of the units. */
static double read_amount(const char *text, const Unit *units) {
    char *suffix;
    double number = strtod(text, &suffix);
    for (const Unit *unit = units; unit->suffix; unit++)
        if (number > 0 && strcasecmp(suffix, unit->suffix) == 0) return number * unit->factor;
    return 0;
}

typedef enum {
    EVAL,
    INTERACTIVE,
    LANGUAGE,
    CHECK,
    DISASSEMBLE,
    TIMEOUT,
    MEMORY,
    HELP,
    VERSION
} Flag;

static const struct {
    const char *name, *short_name;
    const char *expects; /* NULL unless it takes a value. */
} flags[] = {
    [EVAL] = {"--eval", "-e", "some code"},
    [INTERACTIVE] = {"--interactive", "-i"},
    [LANGUAGE] = {"--language", "-l", "tea or ghost"},
    [CHECK] = {"--check", "-c"},
    [DISASSEMBLE] = {"--disassemble", "-d"},
    [TIMEOUT] = {"--timeout", "", "a time such as 5, 250ms or 2m"},
    [MEMORY] = {"--max-memory", "", "a size such as 512K, 64M or 2G"},
    [HELP] = {"--help", "-h"},
    [VERSION] = {"--version", "-v"},
};

/* False for a bad value. */
static bool apply(Options *options, Flag flag, const char *value) {
    switch (flag) {
    case EVAL: options->code = value; break;
    case INTERACTIVE: options->is_interactive = true; break;
    case CHECK: options->action = ACTION_CHECK; break;
    case DISASSEMBLE: options->action = ACTION_DISASSEMBLE; break;
    case HELP: options->action = ACTION_HELP; break;
    case VERSION: options->action = ACTION_VERSION; break;
    case LANGUAGE:
        options->has_language = true;
        options->language = strcasecmp(value, "ghost") == 0 ? STEEP_GHOST : STEEP_TEA;
        return options->language == STEEP_GHOST || strcasecmp(value, "tea") == 0;
    case TIMEOUT:
        options->limits.time_ms = read_amount(value, milliseconds);
        return options->limits.time_ms > 0;
    case MEMORY:
        options->limits.memory_bytes =
            (size_t)fmin(read_amount(value, bytes), (double)(SIZE_MAX / 2));
        return options->limits.memory_bytes > 0;
    }
    return true;
}

PRINTF_LIKE(1, 2) static bool refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("steep: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nTry 'steep --help'.\n", stderr);
    va_end(arguments);
    return false;
}

/* Reads the option at `**cursor`, and moves past it and its value. */
static bool read_option(char ***cursor, Options *options) {
    const char *word = *(*cursor)++;
    size_t length = strcspn(word, "=");
    for (Flag flag = 0; flag < COUNT_OF(flags); flag++) {
        const char *name = flags[flag].name, *expects = flags[flag].expects;
        bool is_long = length == strlen(name) && strncmp(word, name, length) == 0;
        if (!is_long && strcmp(word, flags[flag].short_name) != 0) continue;
        if (!expects)
            return word[length] ? refuse("%s takes no value", name) : apply(options, flag, "");
        if (flag == EVAL && options->code) return refuse("%s can be given only once", name);
        const char *value = word[length] ? word + length + 1 : *(*cursor)++;
        if (!value) return refuse("%s needs %s", word, expects);
        return apply(options, flag, value) || refuse("%s needs %s, not '%s'", name, expects, value);
    }
    return refuse("unknown option '%s'", word);
}

bool options_parse(int argc, char **argv, Options *options) {
    *options = (Options){0};
    char **cursor = argv + 1;
    while (*cursor && **cursor == '-' && strcmp(*cursor, "-") != 0) {
        if (strcmp(*cursor, "--") == 0) {
            cursor++;
            break;
        }
        if (!read_option(&cursor, options)) return false;
    }
    if (options->code) *--cursor = "-e";
    if (!*cursor && options->action == ACTION_RUN && isatty(STDIN_FILENO))
        options->is_interactive = true;
    if (!*cursor && !options->is_interactive) *--cursor = "-";
    if (options->is_interactive && options->action != ACTION_RUN && options->action < ACTION_HELP)
        return refuse("--interactive runs code, so it cannot go with --check or --disassemble");
    options->words = cursor;
    options->word_count = (int)(argv + argc - cursor);
    return true;
}

steep_Language options_language(const Options *options, const char *path) {
    if (options->has_language) return options->language;
    const char *extension = path ? strrchr(path, '.') : NULL;
    bool is_ghost =
        extension && (strcasecmp(extension, ".gs") == 0 || strcasecmp(extension, ".ghost") == 0);
    return is_ghost ? STEEP_GHOST : STEEP_TEA;
}
