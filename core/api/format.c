/* format.c: the formats of tea_push_fstring and tea_error. Each directive goes to the C library
 * alone, with its argument widened, since a number must look as it does in a script. */
#include <stdlib.h>

#include "api/api.h"
#include "library/number.h"

typedef struct Directive {
    const char *flags;
    int flag_count;
    int width, precision; /* Negative precision means none. */
    char size;            /* 'l', 'q' for ll, 'z', 't', 'j' or 0. */
    char conversion;
} Directive;

static int read_amount(const char **format, va_list *arguments) {
    if (**format == '*') return ++*format, va_arg(*arguments, int);
    char *end = (char *)*format;
    long amount = *end >= '0' && *end <= '9' ? strtol(*format, &end, 10) : 0;
    *format = end;
    return amount < (long)MAX_LENGTH ? (int)amount : (int)MAX_LENGTH;
}

/* From just after the percent sign. Leaves `*format` at the conversion. */
static Directive read_directive(const char **format, va_list *arguments) {
    Directive directive = {.flags = *format, .precision = -1};
    directive.flag_count = (int)strspn(*format, "-+ #0");
    *format += directive.flag_count;
    directive.width = read_amount(format, arguments);
    if (**format == '.') directive.precision = (++*format, read_amount(format, arguments));
    for (; **format && strchr("hlztj", **format); ++*format)
        directive.size = directive.size == 'l' ? 'q' : **format;
    directive.conversion = **format;
    return directive;
}

static intmax_t next_signed(char size, va_list *arguments) {
    if (size == 'l') return va_arg(*arguments, long);
    if (size == 'q') return va_arg(*arguments, long long);
    if (size == 'j') return va_arg(*arguments, intmax_t);
    if (size == 'z' || size == 't') return va_arg(*arguments, ptrdiff_t);
    return va_arg(*arguments, int);
}

static uintmax_t next_unsigned(char size, va_list *arguments) {
    if (size == 'l') return va_arg(*arguments, unsigned long);
    if (size == 'q') return va_arg(*arguments, unsigned long long);
    if (size == 'j') return va_arg(*arguments, uintmax_t);
    if (size == 'z' || size == 't') return va_arg(*arguments, size_t);
    return va_arg(*arguments, unsigned);
}

/* The arguments after `size` are the width, the precision and the value. */
static void add_printed(Vm *vm, Buffer *text, const Directive *directive, const char *size, ...) {
    char format[32];
    snprintf(format, sizeof format, "%%%.*s*.*%s%c",
             directive->flag_count < 16 ? directive->flag_count : 16, directive->flags, size,
             directive->conversion);
    va_list arguments;
    va_start(arguments, size);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = buffer_reserve(vm, text, (uint64_t)(unsigned)length + 1);
    va_start(arguments, size);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

static void add_argument(Vm *vm, Buffer *text, const Directive *directive, va_list *arguments) {
    int width = directive->width, precision = directive->precision;
    switch (directive->conversion) {
    case 'd':
    case 'i':
        return add_printed(vm, text, directive, "j", width, precision,
                           next_signed(directive->size, arguments));
    case 'u':
    case 'x':
    case 'X':
    case 'o':
        return add_printed(vm, text, directive, "j", width, precision,
                           next_unsigned(directive->size, arguments));
    case 's': {
        const char *string = va_arg(*arguments, const char *);
        return add_printed(vm, text, directive, "", width, precision, string ? string : "(nil)");
    }
    case 'p': return add_printed(vm, text, directive, "", width, -1, va_arg(*arguments, void *));
    case 'c': return buffer_add_byte(vm, text, (char)va_arg(*arguments, int));
    case 'f':
    case 'g':
    case 'e': return buffer_add_number(vm, text, va_arg(*arguments, double));
    case '%': return buffer_add_byte(vm, text, '%');
    default: api_misuse(state_of(vm), "Invalid format '%%%s'", directive->flags);
    }
}

String *api_format(tea_State *T, const char *format, va_list arguments) {
    API_REQUIRE(T, format);
    Buffer text = {0};
    va_list rest;
    va_copy(rest, arguments);
    for (const char *percent; (percent = strchr(format, '%')); format++) {
        buffer_add(&T->vm, &text, format, (size_t)(percent - format));
        format = percent + 1;
        Directive directive = read_directive(&format, &rest);
        add_argument(&T->vm, &text, &directive, &rest);
    }
    va_end(rest);
    buffer_add_c(&T->vm, &text, format);
    return buffer_finish(&T->vm, &text);
}
