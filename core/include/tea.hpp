// tea.hpp: the C API for a C++ host. An error leaves a C function by longjmp, which runs no
// destructors, and an exception must not leave one at all.
extern "C" {
#include "tea.h"
}
