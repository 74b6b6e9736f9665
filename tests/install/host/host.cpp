#include <iostream>
#include <tea.hpp>

int main() {
    tea_State *T = tea_open();
    tea_push_cfunction(
        T, [](tea_State *T) { tea_push_number(T, 6 * tea_check_number(T, 0)); }, 1, 0);
    tea_set_global(T, "times_six");
    tea_eval(T, "times_six(7)");
    tea_call(T, 0);
    std::cout << tea_get_number(T, -1) << "\n";
    tea_close(T);
}
