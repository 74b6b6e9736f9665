/* memory.h: the module's allocator. It serves `realloc` and `free`. */
#pragma once

/* Refuses to grow the memory by this many bytes or more in all, however fragmented it gets. */
void memory_limit_growth(double bytes);

/* The end of all that it has in use. */
void *memory_end(void);
