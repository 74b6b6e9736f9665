/* memory.h: the allocator of the command, which owns its process and so may tune the C heap. */
#pragma once
#include <stddef.h>

void *command_allocator(void *context, void *block, size_t old_size, size_t new_size);
