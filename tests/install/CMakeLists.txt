# Each script installs one component into a scratch folder, and uses it from there with this build's tools.
list(JOIN CMAKE_PREFIX_PATH ":" prefixes)
set(tools "CMAKE=${CMAKE_COMMAND}" "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
if(prefixes)
    list(APPEND tools "CMAKE_PREFIX_PATH=${prefixes}")
endif()

foreach(component program library)
    add_test(NAME installed_${component}_test
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${component}_test.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(installed_${component}_test PROPERTIES ENVIRONMENT "${tools}")
endforeach()
