/* format.c: Tea's format strings. */
#include "library/format.h"

#include "library/number.h"
#include "library/text.h"
#include "tea/language.h"
#include "tea/modules/modules.h"

enum { MOST_DIGITS = 2 };

static void add_quoted(Vm *vm, Buffer *text, const String *string) {
    buffer_add_byte(vm, text, '"');
    for (const char *at = string->bytes, *end = at + string_length(string); at < end; at++) {
        bool is_marked = *at == '"' || *at == '\\' || *at == '\n';
        bool is_control = !is_marked && ((uint8_t)*at < ' ' || *at == 0x7F);
        vm_charge(vm, 1);
        if (is_marked || is_control) buffer_add_byte(vm, text, '\\');
        if (is_control)
            format_add_whole(vm, text, *at, at + 1 < end && digit_value(at[1]) < 10 ? 3 : 1);
        else buffer_add_byte(vm, text, *at);
    }
    buffer_add_byte(vm, text, '"');
}

/* For the letters `c`, `p`, `q` and `s`. For the last two the value needs no method for its text.
 */
static void add_text(Vm *vm, Buffer *text, Directive directive, Value value) {
    size_t start = text->length;
    if (directive.letter == 'c') {
        buffer_add_byte(vm, text, (char)number_to_bits(as_number(value)));
    } else if (directive.letter == 'q') {
        add_quoted(vm, text, as_string(text_of(vm, value)));
    } else if (directive.letter == 's') {
        const String *string = as_string(text_of(vm, value));
        /* An absent precision becomes larger than any length. */
        uint32_t length = string_length(string), most = (uint32_t)directive.precision;
        vm_charge_bytes(vm, length);
        buffer_add(vm, text, string->bytes, length < most ? length : most);
    } else if (is_object(value)) {
        void *address =
            type_of(value) == TYPE_POINTER ? as_pointer(value)->address : as_address(value);
        buffer_add_c(vm, text, "0x");
        format_add_number(vm, text, &(Directive){.precision = 8, .letter = 'x'},
                          (double)(uintptr_t)address);
    } else {
        buffer_add_c(vm, text, "NULL");
    }
    directive.flags &= ~FLAG_ZEROS;
    format_pad(vm, text, &directive, start, text->length - start);
}

/* Gives the filled template, or else a list of the positions of the arguments whose text must
 * first be found, because that may call a method. */
static Value fill(Vm *vm, const String *template, Args args, uint32_t next) {
    Buffer text = {0};
    List *waiting = NULL;
    Directive directive;
    String *head = format_begin(template, arg_or(args, next, NIL), &directive);
    for (next += head != NULL; format_next(vm, &text, template, &directive, MOST_DIGITS); next++) {
        char letter = directive.letter;
        if (!format_letter_is(&directive, "dsfiuoxXFeEgGaAcqp"))
            vm_raise(vm, ERROR_ARGUMENT, "Invalid option '%.*s' to 'format'",
                     (int)(directive.end - directive.start), directive.start);
        if (next >= args.count) tea_argument_error(vm, args, next, "Expected value");
        Value value = args.at[next];
        bool takes_text = letter == 's' || letter == 'q';
        if (!takes_text && letter != 'p' && !is_number(value))
            tea_argument_type_error(vm, args, next, "number");
        if (takes_text && is_object(value) && !is_string(value)) {
            if (!waiting) waiting = list_new(vm, 1);
            list_append(vm, waiting, number_value(next));
        } else if (takes_text || letter == 'p' || letter == 'c') {
            add_text(vm, &text, directive, value);
        } else {
            format_add_number(vm, &text, &directive, as_number(value));
        }
    }
    return waiting ? list_value(waiting) : format_finish(vm, head, &text);
}

enum { TEMPLATE, CALL, FIRST, WAITING, SLOT_COUNT };

/* A copy of the call starts with the built-in and its receiver. */
enum { CALL_HEAD = 2 };

static Value convert_arguments(Vm *vm, Value *slots, Value result) {
    List *call = as_list(slots[CALL]);
    List *waiting = as_list(slots[WAITING]);
    Args args = args_of(call->items + CALL_HEAD, list_length(call) - CALL_HEAD);
    Value position;
    if (result != UNSET && list_remove_at(vm, waiting, 0, &position))
        list_set(vm, call, CALL_HEAD + (uint32_t)as_number(position), result);
    if (!list_length(waiting))
        return fill(vm, as_string(slots[TEMPLATE]), args, (uint32_t)as_number(slots[FIRST]));
    return task_await(vm, text_of(vm, args.at[(uint32_t)as_number(waiting->items[0])]));
}

Value tea_format(Vm *vm, String *template, Args args, uint32_t first) {
    Value outcome = fill(vm, template, args, first);
    if (is_string(outcome)) return outcome;
    List *call = list_from(vm, args.at - CALL_HEAD, args.count + CALL_HEAD);
    Value *slots = task_begin(vm, convert_arguments, SLOT_COUNT);
    slots[TEMPLATE] = string_value(template);
    slots[CALL] = list_value(call);
    slots[FIRST] = number_value(first);
    slots[WAITING] = outcome;
    return PENDING;
}

Value tea_string_format(Vm *vm, Value self, Args args) {
    return tea_format(vm, as_string(self), args, 0);
}
