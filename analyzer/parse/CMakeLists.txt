# The front end: libclang, nvcc's dialect, the header cache and the lowering.
set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where libclang 22 is installed")
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${LLVM_ROOT}/include REQUIRED)
find_library(LIBCLANG_LIBRARY NAMES clang-22 clang HINTS ${LLVM_ROOT}/lib REQUIRED)
find_path(LIBCLANG_RESOURCE_DIR include/__stddef_size_t.h
  HINTS ${LLVM_ROOT}/lib/clang/22 /usr/lib/clang/22 /usr/lib64/clang/22 REQUIRED)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
add_custom_command(OUTPUT embedded_headers.c
  COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${CMAKE_CURRENT_SOURCE_DIR}/headers -DOUTPUT=embedded_headers.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_headers.cmake
  DEPENDS embed_headers.cmake ${headers} VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c lower/*.c)
add_library(cudalint_parse STATIC ${sources} embedded_headers.c)
target_include_directories(cudalint_parse SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
target_compile_definitions(cudalint_parse PRIVATE LIBCLANG_RESOURCE_DIR="${LIBCLANG_RESOURCE_DIR}")
target_link_libraries(cudalint_parse PUBLIC cudalint_engine PkgConfig::JANSSON PRIVATE ${LIBCLANG_LIBRARY} ${CMAKE_DL_LIBS})
