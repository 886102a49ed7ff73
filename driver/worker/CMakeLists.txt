# The process that lints one file. It alone loads libclang.
add_executable(cudalint-worker main.c interface.c resident.c)
target_link_libraries(cudalint-worker PRIVATE cudalint_parse cudalint_rules)
