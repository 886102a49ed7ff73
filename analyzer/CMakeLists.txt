# Everything but the front end, which alone needs libclang.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ir/*.c cuda/*.c disk/*.c link/*.c coverage/*.c eval/*.c solve/*.c
  device/*.c host/*.c)
add_library(cudalint_engine STATIC ${sources})
target_link_libraries(cudalint_engine PUBLIC Dependency::GLib m PRIVATE Dependency::Z3)

add_subdirectory(parse)
