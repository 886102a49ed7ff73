# The cudalint executable. All but main is a library, for the unit tests and fuzzers to link.
file(GLOB sources CONFIGURE_DEPENDS *.c cache/*.c filter/*.c flags/*.c plan/*.c report/*.c run/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(cudalint_driver STATIC ${sources})
target_compile_definitions(cudalint_driver PUBLIC CUDALINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cudalint_driver PUBLIC cudalint_rules PRIVATE PkgConfig::YAML)

add_executable(cudalint main.c)
target_link_libraries(cudalint PRIVATE cudalint_driver)
