# Qt loads these plug-ins at run time, so dpkg-shlibdeps misses them. Which package has each differs by release.
set(owners)
foreach(plugin platforms/libqxcb platforms/libqoffscreen imageformats/libqjpeg imageformats/libqsvg iconengines/libqsvgicon)
    execute_process(COMMAND dpkg-query --search ${CPACK_THRONG_QT_PLUGINS}/${plugin}.so
        OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner "${answer}")
    list(APPEND owners ${owner})
endforeach()
list(REMOVE_DUPLICATES owners)
list(JOIN owners ", " CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS)
