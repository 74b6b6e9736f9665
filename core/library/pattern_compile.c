/* pattern_compile.c: one pass from a pattern's text to its nodes, with a stack of open groups. */
#include "library/pattern_program.h"
#include "library/reader.h"

enum { MOST_REPEATS = 1000, MOST_NODES = 100000, MOST_GROUPS = 99, UNBOUNDED = -1, NO_ATOM = -1 };
enum { IGNORE_CASE = 1, MULTILINE = 2, DOT_TAKES_ALL = 4, UNGREEDY = 8 };

typedef struct Group {
    int32_t start, branch; /* The first nodes of the group and of its current alternative. */
    int32_t last_exit; /* The jump that ends the previous one. Its `second` is the one before. */
    unsigned flags;
    int32_t number; /* From 1, or 0 if it captures nothing. */
} Group;

typedef struct Compiler {
    Reader text;
    Vm *vm;
    const String *source;
    PatternMode mode;
    int32_t group_count;
    Buffer nodes, ranges, outer_groups;
    Group group;
    int32_t atom;    /* Where the nodes that a repeat would apply to begin. */
    bool is_quoting; /* Between \Q and \E, where every character stands for itself. */
} Compiler;

RAISES static void refuse(const Compiler *compiler, const char *reason) {
    uint32_t read = (uint32_t)(compiler->text.at - compiler->source->bytes);
    vm_raise(compiler->vm, ERROR_VALUE, "bad pattern: %s at character %u", reason,
             utf8_count(compiler->source->bytes, read));
}

ALWAYS_INLINE bool take(Compiler *compiler, const char *text) {
    return reader_take_text(&compiler->text, text);
}

/* -1 if there is no digit. */
static int32_t take_number(Compiler *compiler, unsigned base) {
    return reader_take_number(&compiler->text, base, 1, UINT32_MAX);
}

static int32_t node_count(const Compiler *compiler) {
    return (int32_t)(compiler->nodes.length / sizeof(PatternNode));
}

static PatternNode *node_at(const Compiler *compiler, int32_t index) {
    return (PatternNode *)compiler->nodes.bytes + index;
}

/* Opens a gap of `count` nodes at `index`. */
static PatternNode *make_room(Compiler *compiler, int32_t index, int32_t count) {
    int32_t moved = node_count(compiler) - index;
    size_t size = (size_t)count * sizeof(PatternNode);
    if (node_count(compiler) + count > MOST_NODES) refuse(compiler, "it is too large");
    vm_charge(compiler->vm, (uint32_t)(moved + count));
    buffer_reserve(compiler->vm, &compiler->nodes, size);
    compiler->nodes.length += size;
    PatternNode *gap = node_at(compiler, index);
    memmove(gap + count, gap, (size_t)moved * sizeof *gap);
    return gap;
}

static void add_node(Compiler *compiler, int32_t index, PatternNodeKind kind, int32_t first,
                     int32_t second) {
    *make_room(compiler, index, 1) = (PatternNode){(uint8_t)kind, .first = first, .second = second};
}

static int32_t range_count(const Compiler *compiler) {
    return (int32_t)(compiler->ranges.length / sizeof(CodeRange));
}

static void add_range(Compiler *compiler, int32_t low, int32_t high) {
    buffer_add(compiler->vm, &compiler->ranges, &(CodeRange){low, high}, sizeof(CodeRange));
}

/* Each has its ranges as pairs of bytes, in order. The first three are \d, \s and \w. */
static const struct {
    char name[11], pairs[10];
} named_sets[] = {
    {"digit:]", "09"},     {"", "\t\n\f\r  "},  {"word:]", "09AZ__az"},
    {"alnum:]", "09AZaz"}, {"alpha:]", "AZaz"}, {"ascii:]", "\0\x7F"},
    {"blank:]", "\t\t  "}, {"graph:]", "!~"},   {"cntrl:]", "\0\x1F\x7F\x7F"},
    {"lower:]", "az"},     {"print:]", " ~"},   {"punct:]", "!/:@[`{~"},
    {"space:]", "\t\r  "}, {"upper:]", "AZ"},   {"xdigit:]", "09AFaf"},
};

enum { ALPHA_SET = 4 };

/* The two characters beyond ASCII that are cases of its letters, s and k. */
enum { LONG_S = 0x17F, KELVIN_SIGN = 0x212A };

static void add_named_set(Compiler *compiler, size_t index, bool is_negated) {
    /* A set that ignores case is negated with all the cases of its letters. */
    const bool leaves_out_cases = is_negated && compiler->group.flags & IGNORE_CASE;
    const char *pair = named_sets[index].pairs;
    if (leaves_out_cases && (strcmp(pair, "az") == 0 || strcmp(pair, "AZ") == 0))
        pair = named_sets[ALPHA_SET].pairs;
    int32_t gap = 0;
    for (; pair[1]; pair += 2) {
        add_range(compiler, is_negated ? gap : pair[0], is_negated ? pair[0] - 1 : pair[1]);
        gap = pair[1] + 1;
    }
    if (leaves_out_cases && gap > 'z') {
        add_range(compiler, gap, LONG_S - 1);
        add_range(compiler, LONG_S + 1, KELVIN_SIGN - 1);
        gap = KELVIN_SIGN + 1;
    }
    if (is_negated) add_range(compiler, gap, LAST_CODE_POINT);
}

/* Reads `[:name:]`, if that comes next. */
static bool take_bracketed_set(Compiler *compiler) {
    const char *start = compiler->text.at;
    if (!take(compiler, "[:")) return false;
    bool is_negated = take(compiler, "^");
    for (size_t i = 0; i < COUNT_OF(named_sets); i++) {
        if (!*named_sets[i].name || !take(compiler, named_sets[i].name)) continue;
        add_named_set(compiler, i, is_negated);
        return true;
    }
    take_number(compiler, 36);
    if (take(compiler, ":]")) refuse(compiler, "unknown class name");
    compiler->text.at = start;
    return false;
}

enum { WAS_A_SET = -1 };

/* Gives one character, which may be escaped, or adds the ranges of an escape such as \d. */
static int32_t take_character(Compiler *compiler) {
    if (compiler->text.at == compiler->text.end) refuse(compiler, "missing `]`");
    if (compiler->is_quoting || !take(compiler, "\\"))
        return pattern_read_character(&compiler->text.at, compiler->text.end);
    int choice = reader_take_any(&compiler->text, "dDsSwW");
    if (choice >= 0) {
        add_named_set(compiler, (size_t)choice / 2, choice % 2);
        return WAS_A_SET;
    }
    if ((choice = reader_take_any(&compiler->text, "afnrtv")) >= 0) return "\a\f\n\r\t\v"[choice];
    if (take(compiler, "x{")) {
        int32_t character = take_number(compiler, 16);
        if (character >= 0 && character <= LAST_CODE_POINT && take(compiler, "}")) return character;
    } else if (take(compiler, "x")) {
        int32_t character = reader_take_number(&compiler->text, 16, 2, 2);
        if (character >= 0) return character;
    } else if (byte_is_digit(reader_peek(&compiler->text))) {
        /* Any other digit by itself would be a back-reference. */
        const uint32_t fewest = reader_peek(&compiler->text) == '0' ? 1 : 2;
        int32_t character = reader_take_number(&compiler->text, 8, fewest, 3);
        if (character >= 0) return character;
    } else if (compiler->text.at < compiler->text.end) {
        int32_t character = pattern_read_character(&compiler->text.at, compiler->text.end);
        if (character < 0x80 && digit_value((char)character) == 36) return character;
    }
    refuse(compiler, "unknown escape");
}

/* Reads what follows a `[` and any `^`. */
static void take_set_items(Compiler *compiler) {
    do {
        vm_charge(compiler->vm, 16);
        if (take_bracketed_set(compiler)) continue;
        int32_t low = take_character(compiler);
        int32_t high = low;
        if (low == WAS_A_SET) continue;
        if (compiler->text.end - compiler->text.at > 1 && compiler->text.at[1] != ']' &&
            take(compiler, "-"))
            high = take_character(compiler);
        if (high < low) refuse(compiler, "bad range");
        add_range(compiler, low, high);
    } while (!take(compiler, "]"));
}

static bool ranges_have(const PatternNode *set, const CodeRange *ranges, int32_t character) {
    for (int32_t i = set->first; i < set->second; i++)
        if (character >= ranges[i].low && character <= ranges[i].high) return true;
    return false;
}

bool pattern_set_has(const PatternNode *set, const CodeRange *ranges, int32_t character) {
    bool has = ranges_have(set, ranges, character);
    if (!has && set->ignores_case) {
        int32_t cases[MOST_CASES];
        for (uint32_t left = code_point_cases(character, cases); left && !has; left--)
            has = ranges_have(set, ranges, cases[left - 1]);
    }
    return has != set->is_negated;
}

static void compile_set(Compiler *compiler) {
    unsigned flags = compiler->group.flags;
    PatternNode set = {NODE_SET, .ignores_case = flags & IGNORE_CASE,
                       .first = range_count(compiler)};
    if (!compiler->is_quoting && take(compiler, "[")) {
        set.is_negated = take(compiler, "^");
        take_set_items(compiler);
    } else if (!compiler->is_quoting && take(compiler, ".")) {
        set.is_negated = true;
        if (!(flags & DOT_TAKES_ALL)) add_range(compiler, '\n', '\n');
        if (!(flags & DOT_TAKES_ALL) && compiler->mode == PATTERN_FOR_FILES)
            add_range(compiler, '\r', '\r');
    } else {
        int32_t character = take_character(compiler);
        if (character != WAS_A_SET) add_range(compiler, character, character);
    }
    set.second = range_count(compiler);
    for (int32_t character = 0; character < 0x80; character++) {
        vm_charge(compiler->vm, (uint32_t)(set.second - set.first));
        bool has = pattern_set_has(&set, (CodeRange *)compiler->ranges.bytes, character);
        set.ascii[character / 32] |= (uint32_t)has << character % 32;
    }
    *make_room(compiler, node_count(compiler), 1) = set;
}

static bool compile_test(Compiler *compiler) {
    static const char tests[][3] = {"\\A", "\\z", "^", "$", "\\b", "\\B"};
    for (unsigned i = 0; i < COUNT_OF(tests); i++) {
        if (!take(compiler, tests[i])) continue;
        int32_t property = 1 << i;
        bool is_about_lines = property & (AT_LINE_START | AT_LINE_END);
        if (is_about_lines && !(compiler->group.flags & MULTILINE)) property >>= 2;
        add_node(compiler, node_count(compiler), NODE_TEST, property, 0);
        return true;
    }
    return false;
}

/* A brace that starts no count is an ordinary character. */
static bool take_repeat(Compiler *compiler, int32_t *fewest, int32_t *most) {
    const char *start = compiler->text.at;
    int sign = reader_take_any(&compiler->text, "*+?");
    *fewest = sign == 1;
    *most = sign == 2 ? 1 : UNBOUNDED;
    if (sign >= 0) return true;
    if (take(compiler, "{") && (*fewest = take_number(compiler, 10)) >= 0) {
        *most = take(compiler, ",") ? take_number(compiler, 10) : *fewest;
        if (take(compiler, "}")) return true;
    }
    compiler->text.at = start;
    return false;
}

/* x{2,4} becomes xx(x(x)?)?, x{2,} becomes xx+, and x* becomes (x+)?. */
static void compile_repeat(Compiler *compiler, int32_t fewest, int32_t most) {
    if (compiler->atom == NO_ATOM) refuse(compiler, "nothing to repeat");
    if (fewest > MOST_REPEATS || most > MOST_REPEATS || (most != UNBOUNDED && most < fewest))
        refuse(compiler, "bad repeat count");
    bool is_lazy = take(compiler, "?") != !!(compiler->group.flags & UNGREEDY);
    int32_t size = node_count(compiler) - compiler->atom;
    int32_t copies = most != UNBOUNDED ? most : fewest ? fewest : 1;
    int32_t end = compiler->atom + copies * size + (copies - fewest) + (most == UNBOUNDED);
    int32_t original = compiler->atom;
    if (!copies) compiler->nodes.length = (size_t)original * sizeof(PatternNode);
    for (int32_t copy = 0; copy < copies; copy++) {
        int32_t start = copy ? node_count(compiler) : original;
        if (copy) {
            PatternNode *gap = make_room(compiler, start, size);
            memcpy(gap, node_at(compiler, original), (size_t)size * sizeof *gap);
        }
        if (copy < fewest) continue;
        add_node(compiler, start, NODE_SPLIT, is_lazy ? end - start : 1, is_lazy ? 1 : end - start);
        original = start + 1;
    }
    if (most == UNBOUNDED)
        add_node(compiler, end - 1, NODE_SPLIT, is_lazy ? 1 : -size, is_lazy ? -size : 1);
}

static void start_branch(Compiler *compiler) {
    Group *group = &compiler->group;
    int32_t size = node_count(compiler) - group->branch;
    add_node(compiler, group->branch, NODE_SPLIT, 1, size + 2);
    add_node(compiler, node_count(compiler), NODE_JUMP, 0, group->last_exit);
    group->branch = node_count(compiler);
    group->last_exit = group->branch - 1;
}

static void finish_branches(Compiler *compiler) {
    for (int32_t exit = compiler->group.last_exit; exit; exit = node_at(compiler, exit)->second)
        node_at(compiler, exit)->first = node_count(compiler) - exit;
}

/* Reads what follows a `(`, which may only be setting flags. */
static void open_group(Compiler *compiler) {
    unsigned flags = compiler->group.flags;
    bool captures = compiler->mode == PATTERN_FOR_FILES;
    if (take(compiler, "?P<") || take(compiler, "?<")) {
        const char *name = compiler->text.at;
        while (byte_is_word(reader_peek(&compiler->text))) compiler->text.at++;
        if (compiler->text.at == name || !take(compiler, ">"))
            refuse(compiler, "unknown kind of group");
    } else if (take(compiler, "?")) {
        for (int flag; (flag = reader_take_any(&compiler->text, "imsU")) >= 0;) flags |= 1U << flag;
        if (take(compiler, "-"))
            for (int flag; (flag = reader_take_any(&compiler->text, "imsU")) >= 0;)
                flags &= ~(1U << flag);
        if (take(compiler, ")")) {
            compiler->group.flags = flags;
            return;
        }
        if (!take(compiler, ":")) refuse(compiler, "unknown kind of group");
        captures = false;
    }
    buffer_add(compiler->vm, &compiler->outer_groups, &compiler->group, sizeof(Group));
    const int32_t start = node_count(compiler), number = captures ? ++compiler->group_count : 0;
    if (number > MOST_GROUPS) refuse(compiler, "more than 99 groups capture");
    if (number) add_node(compiler, start, NODE_SAVE, 2 * number, 0);
    compiler->group = (Group){start, node_count(compiler), 0, flags, number};
}

/* Gives the group's first node. */
static int32_t close_group(Compiler *compiler) {
    Buffer *outer = &compiler->outer_groups;
    int32_t start = compiler->group.start;
    if (!outer->length) refuse(compiler, "unmatched `)`");
    finish_branches(compiler);
    if (compiler->group.number)
        add_node(compiler, node_count(compiler), NODE_SAVE, 2 * compiler->group.number + 1, 0);
    memcpy(&compiler->group, outer->bytes + (outer->length -= sizeof(Group)), sizeof(Group));
    return start;
}

Pattern *pattern_compile(Vm *vm, const String *source, PatternMode mode) {
    Compiler compiler = {reader_of(source), vm, source, mode, .atom = NO_ATOM};
    while (compiler.text.at < compiler.text.end) {
        int32_t atom = NO_ATOM, fewest, most;
        vm_charge(vm, 16);
        if (take(&compiler, compiler.is_quoting ? "\\E" : "\\Q")) {
            compiler.is_quoting = !compiler.is_quoting;
            continue;
        }
        if (compiler.is_quoting) {
            atom = node_count(&compiler);
            compile_set(&compiler);
        } else if (take_repeat(&compiler, &fewest, &most)) compile_repeat(&compiler, fewest, most);
        else if (take(&compiler, "|")) start_branch(&compiler);
        else if (take(&compiler, "(")) open_group(&compiler);
        else if (take(&compiler, ")")) atom = close_group(&compiler);
        else {
            atom = node_count(&compiler);
            if (!compile_test(&compiler)) compile_set(&compiler);
        }
        compiler.atom = atom;
    }
    if (compiler.outer_groups.length) refuse(&compiler, "missing `)`");
    finish_branches(&compiler);
    add_node(&compiler, node_count(&compiler), NODE_MATCH, 0, 0);

    Buffer *whole = &compiler.nodes;
    const uint32_t count = (uint32_t)node_count(&compiler);
    buffer_add(vm, whole, compiler.ranges.bytes, compiler.ranges.length);
    Pattern *pattern = blob_new(vm, sizeof *pattern + whole->length);
    *pattern = (Pattern){count, 2 * (uint32_t)compiler.group_count + 2, mode};
    memcpy(pattern->nodes, whole->bytes, whole->length);
    return pattern;
}
