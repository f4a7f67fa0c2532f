# The man page and the shells' completion are made from the commands' own tables, so they cannot drift.
find_package(fmt REQUIRED)

add_executable(write_help write_help.cpp completion.cpp man_page.cpp)
target_link_libraries(write_help PRIVATE throng_commands fmt::fmt)

string(TIMESTAMP today %Y-%m-%d UTC)
configure_file(throng.1.in throng.1.in @ONLY)
add_custom_command(OUTPUT throng.1 throng.bash _throng throng.fish
    COMMAND write_help
    DEPENDS write_help ${CMAKE_CURRENT_BINARY_DIR}/throng.1.in)
add_custom_target(help_files DEPENDS throng.1)
add_dependencies(installable help_files)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/throng.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install_link(throng.1 ${CMAKE_INSTALL_MANDIR}/man1 throng-headless.1)
install(FILES ${made}/throng.bash DESTINATION ${data}/bash-completion/completions RENAME throng)
install_link(throng ${data}/bash-completion/completions throng-headless)
install(FILES ${made}/_throng DESTINATION ${data}/zsh/site-functions)
install(FILES ${made}/throng.fish DESTINATION ${data}/fish/vendor_completions.d)
install_link(throng.fish ${data}/fish/vendor_completions.d throng-headless.fish)
