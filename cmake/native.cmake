# The native products: the C library and the steep command.
set_target_properties(steep_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
