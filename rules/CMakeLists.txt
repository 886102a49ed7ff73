# The checks, and each rule's page compiled in for `cudalint explain`.
file(GLOB sources CONFIGURE_DEPENDS *.c support/*.c)
file(GLOB pages CONFIGURE_DEPENDS *.md)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/rule_pages.inc)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DRULES=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_pages.cmake
  DEPENDS embed_pages.cmake rules.def ${pages}
  VERBATIM)

add_library(cudalint_rules STATIC ${sources} ${embedded})
target_include_directories(cudalint_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cudalint_rules PUBLIC cudalint_engine Dependency::Jansson)
