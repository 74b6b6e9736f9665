/* feedback.c: the kind of a value. */
#include "vm/bytecode/feedback.h"

#include <math.h>

Kinds kinds_of(Value value) {
    if (is_object(value)) return (Kinds)(KIND_OTHER << (tag_of(value) - TAG_OBJECT));
    if (!is_number(value))
        return is_boolean(value) ? KIND_BOOLEAN : value == NIL ? KIND_NIL : KIND_UNSET;
    const double number = as_number(value);
    const Kinds sign = signbit(number) ? KIND_NEGATIVE : 0;
    if (number != floor(number) || value == number_value(-0.0) || fabs(number) > 0x1p63)
        return sign | KIND_FRACTION;
    if (number >= INT32_MIN && number <= UINT32_MAX) return sign | KIND_SMALL;
    return sign | (fabs(number) < 0x1p50 ? KIND_LARGE : KIND_HUGE);
}
