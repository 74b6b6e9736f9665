# Adds the optimiser to the engine. Natively it has a back end only for testing.
file(GLOB_RECURSE STEEP_OPTIMIZER_SOURCES CONFIGURE_DEPENDS core/optimize/*.c)
target_sources(steep_engine PRIVATE ${STEEP_OPTIMIZER_SOURCES})
list(APPEND STEEP_ENGINE_SOURCES ${STEEP_OPTIMIZER_SOURCES})
