/* letter_case.c: the simple case mappings of Unicode 14. */
#include "library/bytes.h"
#include "library/utf8.h"

/* Capitals from `first` to `reach` further on, each with its small letter `shift` away. A shift
 * of 1 means that the two cases alternate. */
typedef struct Run {
    uint32_t first : 24, reach : 8;
    int32_t shift;
} Run;

static const Run runs[] = {
    {0xC0, 22, 32},      {0xD8, 6, 32},       {0x100, 46, 1},      {0x132, 4, 1},
    {0x139, 14, 1},      {0x14A, 44, 1},      {0x178, 0, -121},    {0x179, 4, 1},
    {0x181, 0, 210},     {0x182, 2, 1},       {0x186, 0, 206},     {0x187, 0, 1},
    {0x189, 1, 205},     {0x18B, 0, 1},       {0x18E, 0, 79},      {0x18F, 0, 202},
    {0x190, 0, 203},     {0x191, 0, 1},       {0x193, 0, 205},     {0x194, 0, 207},
    {0x196, 0, 211},     {0x197, 0, 209},     {0x198, 0, 1},       {0x19C, 0, 211},
    {0x19D, 0, 213},     {0x19F, 0, 214},     {0x1A0, 4, 1},       {0x1A6, 0, 218},
    {0x1A7, 0, 1},       {0x1A9, 0, 218},     {0x1AC, 0, 1},       {0x1AE, 0, 218},
    {0x1AF, 0, 1},       {0x1B1, 1, 217},     {0x1B3, 2, 1},       {0x1B7, 0, 219},
    {0x1B8, 0, 1},       {0x1BC, 0, 1},       {0x1C4, 0, 2},       {0x1C7, 0, 2},
    {0x1CA, 0, 2},       {0x1CD, 14, 1},      {0x1DE, 16, 1},      {0x1F1, 0, 2},
    {0x1F4, 0, 1},       {0x1F6, 0, -97},     {0x1F7, 0, -56},     {0x1F8, 38, 1},
    {0x220, 0, -130},    {0x222, 16, 1},      {0x23A, 0, 10795},   {0x23B, 0, 1},
    {0x23D, 0, -163},    {0x23E, 0, 10792},   {0x241, 0, 1},       {0x243, 0, -195},
    {0x244, 0, 69},      {0x245, 0, 71},      {0x246, 8, 1},       {0x370, 2, 1},
    {0x376, 0, 1},       {0x37F, 0, 116},     {0x386, 0, 38},      {0x388, 2, 37},
    {0x38C, 0, 64},      {0x38E, 1, 63},      {0x391, 16, 32},     {0x3A3, 8, 32},
    {0x3CF, 0, 8},       {0x3D8, 22, 1},      {0x3F7, 0, 1},       {0x3F9, 0, -7},
    {0x3FA, 0, 1},       {0x3FD, 2, -130},    {0x400, 15, 80},     {0x410, 31, 32},
    {0x460, 32, 1},      {0x48A, 52, 1},      {0x4C0, 0, 15},      {0x4C1, 12, 1},
    {0x4D0, 94, 1},      {0x531, 37, 48},     {0x10A0, 37, 7264},  {0x10C7, 0, 7264},
    {0x10CD, 0, 7264},   {0x13A0, 79, 38864}, {0x13F0, 5, 8},      {0x1C90, 42, -3008},
    {0x1CBD, 2, -3008},  {0x1E00, 148, 1},    {0x1EA0, 94, 1},     {0x1F08, 7, -8},
    {0x1F18, 5, -8},     {0x1F28, 7, -8},     {0x1F38, 7, -8},     {0x1F48, 5, -8},
    {0x1F59, 0, -8},     {0x1F5B, 0, -8},     {0x1F5D, 0, -8},     {0x1F5F, 0, -8},
    {0x1F68, 7, -8},     {0x1F88, 7, -8},     {0x1F98, 7, -8},     {0x1FA8, 7, -8},
    {0x1FB8, 1, -8},     {0x1FBA, 1, -74},    {0x1FBC, 0, -9},     {0x1FC8, 3, -86},
    {0x1FCC, 0, -9},     {0x1FD8, 1, -8},     {0x1FDA, 1, -100},   {0x1FE8, 1, -8},
    {0x1FEA, 1, -112},   {0x1FEC, 0, -7},     {0x1FF8, 1, -128},   {0x1FFA, 1, -126},
    {0x1FFC, 0, -9},     {0x2132, 0, 28},     {0x2160, 15, 16},    {0x2183, 0, 1},
    {0x24B6, 25, 26},    {0x2C00, 47, 48},    {0x2C60, 0, 1},      {0x2C62, 0, -10743},
    {0x2C63, 0, -3814},  {0x2C64, 0, -10727}, {0x2C67, 4, 1},      {0x2C6D, 0, -10780},
    {0x2C6E, 0, -10749}, {0x2C6F, 0, -10783}, {0x2C70, 0, -10782}, {0x2C72, 0, 1},
    {0x2C75, 0, 1},      {0x2C7E, 1, -10815}, {0x2C80, 98, 1},     {0x2CEB, 2, 1},
    {0x2CF2, 0, 1},      {0xA640, 44, 1},     {0xA680, 26, 1},     {0xA722, 12, 1},
    {0xA732, 60, 1},     {0xA779, 2, 1},      {0xA77D, 0, -35332}, {0xA77E, 8, 1},
    {0xA78B, 0, 1},      {0xA78D, 0, -42280}, {0xA790, 2, 1},      {0xA796, 18, 1},
    {0xA7AA, 0, -42308}, {0xA7AB, 0, -42319}, {0xA7AC, 0, -42315}, {0xA7AD, 0, -42305},
    {0xA7AE, 0, -42308}, {0xA7B0, 0, -42258}, {0xA7B1, 0, -42282}, {0xA7B2, 0, -42261},
    {0xA7B3, 0, 928},    {0xA7B4, 14, 1},     {0xA7C4, 0, -48},    {0xA7C5, 0, -42307},
    {0xA7C6, 0, -35384}, {0xA7C7, 2, 1},      {0xA7D0, 0, 1},      {0xA7D6, 2, 1},
    {0xA7F5, 0, 1},      {0xFF21, 25, 32},    {0x10400, 39, 40},   {0x104B0, 35, 40},
    {0x10570, 10, 39},   {0x1057C, 14, 39},   {0x1058C, 6, 39},    {0x10594, 1, 39},
    {0x10C80, 50, 64},   {0x118A0, 31, 32},   {0x16E40, 31, 32},   {0x1E900, 33, 34},
};

/* Letters that do not come back from the other case, such as the final sigma. */
static const uint16_t only_to_upper[][2] = {
    {0xB5, 0x39C},    {0x131, 0x49},   {0x17F, 0x53},   {0x1C5, 0x1C4},  {0x1C8, 0x1C7},
    {0x1CB, 0x1CA},   {0x1F2, 0x1F1},  {0x345, 0x399},  {0x3C2, 0x3A3},  {0x3D0, 0x392},
    {0x3D1, 0x398},   {0x3D5, 0x3A6},  {0x3D6, 0x3A0},  {0x3F0, 0x39A},  {0x3F1, 0x3A1},
    {0x3F5, 0x395},   {0x1C80, 0x412}, {0x1C81, 0x414}, {0x1C82, 0x41E}, {0x1C83, 0x421},
    {0x1C84, 0x422},  {0x1C85, 0x422}, {0x1C86, 0x42A}, {0x1C87, 0x462}, {0x1C88, 0xA64A},
    {0x1E9B, 0x1E60}, {0x1FBE, 0x399},
};
static const uint16_t only_to_lower[][2] = {
    {0x130, 0x69},  {0x1C5, 0x1C6}, {0x1C8, 0x1C9},  {0x1CB, 0x1CC}, {0x1F2, 0x1F3},
    {0x3F4, 0x3B8}, {0x1E9E, 0xDF}, {0x2126, 0x3C9}, {0x212A, 0x6B}, {0x212B, 0xE5},
};

int32_t code_point_change_case(int32_t code_point, bool to_upper) {
    uint32_t point = (uint32_t)code_point;
    if (point < 0x80) return point - (to_upper ? 'a' : 'A') < 26 ? code_point ^ 32 : code_point;
    /* The scripts of East Asia are here, and have no case. */
    if (point >= 0x2E00 && point < 0xA640) return code_point;
    for (const Run *run = runs; run < runs + COUNT_OF(runs); run++) {
        const int32_t capital = to_upper ? code_point - run->shift : code_point;
        const uint32_t offset = (uint32_t)capital - run->first;
        if (offset <= run->reach && (run->shift != 1 || offset % 2 == 0))
            return to_upper ? capital : capital + run->shift;
    }
    const uint16_t(*pairs)[2] = to_upper ? only_to_upper : only_to_lower;
    for (size_t i = to_upper ? COUNT_OF(only_to_upper) : COUNT_OF(only_to_lower); i-- > 0;)
        if (pairs[i][0] == point) return pairs[i][1];
    return code_point;
}

/* Unicode's simple case folding leaves these two apart from i and I. */
static bool is_turkish_i(int32_t code_point) { return code_point == 0x130 || code_point == 0x131; }

uint32_t code_point_cases(int32_t code_point, int32_t cases[MOST_CASES]) {
    cases[0] = code_point;
    if (is_turkish_i(code_point)) return 1;
    const int32_t lower = code_point_change_case(code_point_change_case(code_point, true), false);
    const int32_t upper = code_point_change_case(lower, true);
    uint32_t count = 0;
    cases[count++] = lower;
    cases[count++] = upper;
    for (size_t i = 0; i < COUNT_OF(only_to_upper); i++)
        if (only_to_upper[i][1] == upper && !is_turkish_i(only_to_upper[i][0]))
            cases[count++] = only_to_upper[i][0];
    for (size_t i = 0; i < COUNT_OF(only_to_lower); i++)
        if (only_to_lower[i][1] == lower && !is_turkish_i(only_to_lower[i][0]))
            cases[count++] = only_to_lower[i][0];
    return count;
}

String *utf8_change_case(Vm *vm, String *string, bool to_upper) {
    if (utf8_length(vm, string) == string_length(string))
        return string_change_case(vm, string, to_upper);
    Buffer text = {0};
    buffer_reserve(vm, &text, string_length(string));
    for (const char *at = string->bytes, *end = at + string_length(string); at < end;) {
        int32_t point;
        uint32_t size = utf8_decode(at, end, &point);
        vm_charge(vm, 8);
        if (point == UTF8_MALFORMED) buffer_add_byte(vm, &text, *at);
        else buffer_add_code_point(vm, &text, (uint32_t)code_point_change_case(point, to_upper));
        at += size;
    }
    return buffer_finish(vm, &text);
}
