# Adds and rearranges what Debian wants otherwise than `cmake --install` leaves it.
cmake_policy(VERSION 3.22)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(add_documents component package)
    set(root ${CPACK_TEMPORARY_DIRECTORY}/${component})
    set(folder ${root}/usr/share/doc/${package})
    configure_file(${CPACK_RESOURCE_FILE_LICENSE} ${folder}/copyright COPYONLY)
    string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
    file(WRITE ${folder}/changelog "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
        "  * Throng ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
    run(gzip -9n ${folder}/changelog)
    run(chmod -R u=rwX,go=rX ${root}) # whatever the umask
endfunction()

set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
run(gzip -9n ${share}/man/man1/throng.1)
file(REMOVE ${share}/man/man1/throng-headless.1 ${share}/doc/throng/LICENSE)
file(CREATE_LINK throng.1.gz ${share}/man/man1/throng-headless.1.gz SYMBOLIC)
file(CREATE_LINK copyright ${share}/doc/throng/LICENSE SYMBOLIC)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

add_documents(program ${CPACK_DEBIAN_PROGRAM_PACKAGE_NAME})
add_documents(library ${CPACK_DEBIAN_LIBRARY_PACKAGE_NAME})
if(python IN_LIST CPACK_COMPONENTS_ALL)
    add_documents(python ${CPACK_DEBIAN_PYTHON_PACKAGE_NAME})
endif()
