/* error_text.c: stands in for the C library's table of messages, which is a kilobyte gzipped. The
 * package gives only the errors that system_error_text words for itself: see web/files.ts. */
#include <string.h>

char *strerror(int error) { return "Unknown error"; }
