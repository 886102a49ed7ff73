# The cudalint executable. All but main is a library, for the unit tests and fuzzers to link.
file(GLOB sources CONFIGURE_DEPENDS *.c cache/*.c confirm/*.c confirm/generators/*.c
  filter/*.c fix/*.c flags/*.c link/*.c plan/*.c python/*.c report/*.c run/*.c server/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(cudalint_driver STATIC ${sources})
include(python/embed_script.cmake)
target_include_directories(cudalint_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cudalint_driver PUBLIC CUDALINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cudalint_driver PUBLIC cudalint_rules PRIVATE Dependency::libyaml)

add_executable(cudalint main.c)
target_link_libraries(cudalint PRIVATE cudalint_driver)
# It uses none of the solver, which would take longer to load than a cached file takes to lint.
target_link_options(cudalint PRIVATE LINKER:--as-needed)

# The relocatable archive, and the folder that it holds.
set(package ${CMAKE_COMMAND} -DNAME=cudalint-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}
  -DEXECUTABLE=$<TARGET_FILE:cudalint> -DWORKER=$<TARGET_FILE:cudalint-worker>
  -DRESOURCE_DIR=${LIBCLANG_RESOURCE_DIR} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DCONDA_PACKAGES_DIR=${CONDA_PACKAGES_DIR})
add_custom_target(package ${package} -P ${PROJECT_SOURCE_DIR}/cmake/package.cmake
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} VERBATIM)
add_custom_target(package-folder ${package} -DLAYOUT_ONLY=ON -P ${PROJECT_SOURCE_DIR}/cmake/package.cmake
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} VERBATIM)
add_dependencies(package cudalint cudalint-worker)
add_dependencies(package-folder cudalint cudalint-worker)
