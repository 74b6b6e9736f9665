/* counterparts.h: how each language says what the other's list methods do, for the reference and
 * for the hint that follows a call written in the wrong language. */
#pragma once
#include "vm/object/string.h"

/* Given the name of one of Tea's list members, such as "add", how Ghost writes it: "push(value)".
 * NULL if Tea has no such member or Ghost nothing like it. */
const char *list_member_in_ghost(const char *tea_name);
/* The same, the other way. */
const char *list_member_in_tea(const char *ghost_name);
