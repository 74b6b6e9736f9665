/* Puts questions to the editor services, natively. Each is "LANGUAGE OFFSET SIZE:" and that many
 * bytes of source, on standard input. A line with a dot ends each answer. */
#include "services.h"

int main(void) {
    char initial;
    unsigned offset;
    size_t size;
    while (scanf("%c%*s %u %zu:", &initial, &offset, &size) == 3) {
        uint8_t *source = malloc(size + 1);
        REQUIRE(source && fread(source, 1, size, stdin) == size);
        const Language *language = initial == 't' ? &tea_language : &ghost_language;
        fuzz_services(language, (Bytes){source, size}, offset, stdout);
        puts(".");
        fflush(stdout);
        free(source);
    }
    return 0;
}
