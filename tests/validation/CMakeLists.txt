# The long trials behind docs/validation.md. `./dev validate` runs them.
find_package(fmt REQUIRED)

foreach(name random_floors trials)
    add_executable(${name} ${name}.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/validation)
    target_link_libraries(${name} PRIVATE throng_trials throng_formats fmt::fmt)
endforeach()
