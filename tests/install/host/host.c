#include <stdio.h>
#include <steep.h>
#include <tealib.h>

/* The engine has a function of this name too. */
int list_new(void) { return 6; }

int main(void) {
    tea_State *T = steep_new_state(NULL);
    tea_eval(T, "[3, 4].reduce((a, b) => a + b)");
    tea_call(T, 0);
    printf("%g\n", list_new() * tea_get_number(T, -1));
    tea_close(T);
    return 0;
}
