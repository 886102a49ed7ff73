# What `cmake --install` and a wheel put where. The executable looks for its worker in ../libexec/cudalint/.
set(bin bin)
set(data .)
if(SKBUILD)
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(data ${SKBUILD_DATA_DIR})
endif()
set(private ${data}/libexec/cudalint)

configure_file(cudalint.1.in cudalint.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cudalint.1 DESTINATION ${data}/share/man/man1)
install(FILES cudalint.bash DESTINATION ${data}/share/bash-completion/completions RENAME cudalint)
install(FILES cudalint.zsh DESTINATION ${data}/share/zsh/site-functions RENAME _cudalint)
install(TARGETS cudalint DESTINATION ${bin})
install(TARGETS cudalint-worker DESTINATION ${private})

if(NOT CUDALINT_BUNDLE)
  # Otherwise CMake pads the built worker's path with an empty entry, which stands for the folder being linted.
  set_target_properties(cudalint-worker PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  return()
endif()

# The libraries are those of the relocatable archive. Unlike RUNPATH, RPATH also serves the ones they load.
set_target_properties(cudalint PROPERTIES INSTALL_RPATH $ORIGIN/../libexec/cudalint/lib)
set_target_properties(cudalint-worker PROPERTIES INSTALL_RPATH $ORIGIN/lib)
target_link_options(cudalint PRIVATE LINKER:--disable-new-dtags)
target_link_options(cudalint-worker PRIVATE LINKER:--disable-new-dtags)
add_custom_target(bundle ALL)
add_dependencies(bundle package-folder)
set(archive ${PROJECT_BINARY_DIR}/cudalint-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
install(DIRECTORY ${archive}/lib ${archive}/licenses DESTINATION ${private} OPTIONAL)

# For a machine that has only a C compiler; see analyzer/parse/bundle.c.
list(TRANSFORM CXX_HEADER_DIRS APPEND /)
install(DIRECTORY ${CXX_HEADER_DIRS} DESTINATION ${private}/lib/clang/22/c++)
