# The front end: libclang, nvcc's dialect, the header cache and the lowering.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
add_custom_command(OUTPUT embedded_headers.c
  COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}/headers -DOUTPUT=embedded_headers.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_headers.cmake
  DEPENDS embed_headers.cmake ${headers} VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c lower/*.c)
add_library(cudalint_parse STATIC ${sources} embedded_headers.c)
target_compile_definitions(cudalint_parse PRIVATE LIBCLANG_RESOURCE_DIR="${LIBCLANG_RESOURCE_DIR}")
target_link_libraries(cudalint_parse PRIVATE Dependency::libclang ${CMAKE_DL_LIBS} PUBLIC cudalint_engine Dependency::Jansson)
