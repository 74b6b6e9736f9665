/* teaconf.h: the fixed settings of the C API. */
#ifndef TEACONF_H
#define TEACONF_H

#define TEA_API extern
#define TEAMOD_API extern

/* How Tea prints a number. */
#define TEA_NUMBER_FMT "%.14g"

/* The frame size that tea_test_stack vouches for. The stack itself grows much further. */
#define TEA_MAX_CSTACK 8000

/* For quoting a name in a message. */
#define TEA_QL(x) "'" x "'"
#define TEA_QS TEA_QL("%s")

#endif
