/* text.c: the module `steep:text`.
 *
 * Text often comes from a file, so what reads it passes over a byte order mark, and takes CR LF
 * for one line break. */
#include "library/text.h"
#include "library/bytes.h"
#include "library/modules/modules.h"
#include "library/number.h"
#include "library/pattern.h"
#include "library/reader.h"
#include "library/utf8.h"
#include "list/walk.h"

static String *text_argument(Vm *vm, Args args) {
    String *text = arg_string(args, 0);
    const Reader reader = reader_past_mark(vm, text);
    return string_slice(vm, text, (uint32_t)(reader.at - text->bytes), string_length(text));
}

static Value part_of(Vm *vm, String *text, Span span) {
    return span.end == NO_OFFSET ? NIL : string_value(string_slice(vm, text, span.start, span.end));
}

/* As scripts see a match: the whole, then each group. */
static Value match_value(Vm *vm, String *text, const Span *spans, uint32_t width) {
    List *match = list_new(vm, width);
    for (uint32_t at = 0; at < width; at++) list_append(vm, match, part_of(vm, text, spans[at]));
    return list_value(match);
}

static List *match_values(Vm *vm, String *text, Matches matches) {
    List *all = list_new(vm, matches.count);
    for (uint32_t at = 0; at < matches.count; at++) {
        vm_charge(vm, matches.width);
        list_append(vm, all, match_value(vm, text, match_spans(matches, at), matches.width));
    }
    return all;
}

static Value match(Vm *vm, Value self, Args args) {
    String *text = text_argument(vm, args);
    const Matches found = pattern_match(vm, arg_string(args, 1), text, PATTERN_FOR_FILES, 1);
    return found.count ? match_value(vm, text, found.spans, found.width) : NIL;
}

static Matches find_all(Vm *vm, const String *text, Args args) {
    return pattern_match(vm, arg_string(args, 1), text, PATTERN_FOR_FILES, UINT32_MAX);
}

static Value match_all(Vm *vm, Value self, Args args) {
    String *text = text_argument(vm, args);
    return list_value(match_values(vm, text, find_all(vm, text, args)));
}

static void add_part(Vm *vm, Buffer *result, const String *text, Span span) {
    if (span.end == NO_OFFSET) return;
    vm_charge(vm, 1 + (span.end - span.start) / 64);
    buffer_add(vm, result, text->bytes + span.start, span.end - span.start);
}

/* Reads the digits after a `$`. A second digit counts only if there are that many groups. */
static uint32_t take_group(Vm *vm, Reader *reader, uint32_t width) {
    uint32_t group = (uint32_t)(*reader->at++ - '0');
    const char next = reader_peek(reader);
    if (group && byte_is_digit(next) && group * 10 + (uint32_t)(next - '0') < width)
        group = group * 10 + (uint32_t)(*reader->at++ - '0');
    if (group < width) return group;
    vm_raise_hinted(vm, ERROR_VALUE, string_from_c(vm, "for a dollar sign, write $$"),
                    "the pattern has no group %u", group);
}

static void add_filled_in(Vm *vm, Buffer *result, const String *model, const String *text,
                          const Span *spans, uint32_t width) {
    vm_charge(vm, string_length(model) / 4);
    for (Reader reader = reader_of(model); reader.at < reader.end;) {
        const char byte = *reader.at++;
        if (byte == '$' && !reader_take(&reader, '$') && byte_is_digit(reader_peek(&reader)))
            add_part(vm, result, text, spans[take_group(vm, &reader, width)]);
        else buffer_add_byte(vm, result, byte);
    }
}

static void add_answer(Vm *vm, Buffer *result, Value answer) {
    if (!is_string(answer) && !is_any_number(answer))
        vm_raise(vm, ERROR_TYPE, "replace needs a string or a number from its function, not %s",
                 vm->language->type_name(answer));
    if (is_string(answer)) vm_charge_bytes(vm, string_length(as_string(answer)));
    text_add(vm, result, answer);
}

/* `with` is a string to fill in for each match, or a list with an answer for each. */
static Value replace_matches(Vm *vm, const String *text, Matches matches, Value with) {
    Buffer result = {0};
    uint32_t done = 0;
    for (uint32_t at = 0; at < matches.count; at++) {
        const Span *spans = match_spans(matches, at);
        add_part(vm, &result, text, (Span){done, spans->start});
        if (is_list(with)) add_answer(vm, &result, as_list(with)->items[at]);
        else add_filled_in(vm, &result, as_string(with), text, spans, matches.width);
        done = spans->end;
    }
    add_part(vm, &result, text, (Span){done, string_length(text)});
    return string_value(buffer_finish(vm, &result));
}

enum { REPLACE_TEXT, REPLACE_SPANS, REPLACE_WIDTH, REPLACE_SLOT_COUNT };

static Value replace_with_answers(Vm *vm, Value *slots, Value answers) {
    const Matches matches = {as_blob(slots[REPLACE_SPANS]), list_length(as_list(answers)),
                             (uint32_t)slots[REPLACE_WIDTH]};
    return replace_matches(vm, as_string(slots[REPLACE_TEXT]), matches, answers);
}

static Value replace(Vm *vm, Value self, Args args) {
    String *text = text_argument(vm, args);
    const Matches matches = find_all(vm, text, args);
    const Value with = args.at[2];
    if (!matches.count) return string_value(text);
    if (is_string(with)) return replace_matches(vm, text, matches, with);
    const Value values = list_value(match_values(vm, text, matches));
    Value *slots = task_begin(vm, replace_with_answers, REPLACE_SLOT_COUNT);
    slots[REPLACE_TEXT] = string_value(text);
    slots[REPLACE_SPANS] = blob_value(matches.spans);
    slots[REPLACE_WIDTH] = matches.width;
    return task_await(vm, list_walk(vm, WALK_MAP, values, with, false, UNSET));
}

static Value split(Vm *vm, Value self, Args args) {
    String *text = text_argument(vm, args);
    const Matches matches = find_all(vm, text, args);
    List *pieces = list_new(vm, (uint64_t)matches.count + 1);
    uint32_t done = 0;
    for (uint32_t at = 0; at < matches.count; at++) {
        const Span cut = *match_spans(matches, at);
        vm_charge(vm, 1);
        /* An empty match at either end has nothing to separate. */
        if (cut.end == 0 || cut.start == string_length(text)) continue;
        list_append(vm, pieces, part_of(vm, text, (Span){done, cut.start}));
        done = cut.end;
    }
    list_append(vm, pieces, part_of(vm, text, (Span){done, string_length(text)}));
    return list_value(pieces);
}

static Value lines(Vm *vm, Value self, Args args) {
    String *text = text_argument(vm, args);
    const String *line_feed = string_of_byte(vm, '\n');
    List *all = list_new(vm, EMPTY_LIST_CAPACITY);
    for (uint32_t start = 0; start < string_length(text);) {
        const int64_t found = string_find(vm, text, line_feed, start);
        const uint32_t end = found < 0 ? string_length(text) : (uint32_t)found;
        const bool has_return = found > start && text->bytes[end - 1] == '\r';
        vm_charge(vm, 1);
        list_append(vm, all, part_of(vm, text, (Span){start, end - has_return}));
        start = end + 1;
    }
    return list_value(all);
}

static Value change_case(Vm *vm, Value self, Args args) {
    return string_value(utf8_change_case(vm, arg_string(args, 0), args_method(args)->variant));
}

/* Words such as "nan" and "Infinity" are more likely to be names or gaps in data than numbers. */
static Value number(Vm *vm, Value self, Args args) {
    const String *text = text_argument(vm, args);
    const Span span = string_trimmed_span(vm, text, TRIM_BOTH | TRIM_UNICODE);
    vm_charge(vm, string_length(text) / 8);
    const Value read =
        number_read(vm, text->bytes + span.start, span.end - span.start, NUMBER_SIGN);
    return read == UNSET || isinf(as_number(read)) ? NIL : read;
}

const Method steep_text_module[] = {
    {"match", 2, 2, match, "(text: string, pattern: string) -> list | nil",
     "The first match as [whole, group 1, ...], or nil."},
    {"matchAll", 2, 2, match_all, "(text: string, pattern: string) -> list",
     "Every match, each as [whole, group 1, ...]."},
    {"replace", 3, 3, replace, "(text: string, pattern: string, with: string | callable) -> string",
     "Replaces every match with text, in which $1 is a group, or with what a function gives for "
     "it."},
    {"split", 2, 2, split, "(text: string, pattern: string) -> list",
     "The pieces between the matches."},
    {"lines", 1, 1, lines, "(text: string) -> list",
     "The lines, split at LF or CR LF, with no empty one after the last break."},
    {"upper", 1, 1, change_case, "(text: string) -> string", "A copy in upper case, by Unicode.",
     .variant = true},
    {"lower", 1, 1, change_case, "(text: string) -> string", "A copy in lower case, by Unicode."},
    {"number", 1, 1, number, "(text: string) -> number | nil",
     "The decimal number that the text spells, or nil."},
    {0},
};
