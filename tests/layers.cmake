# Fails if a source includes a header from a folder above its own. Run it with `cmake -P`.
cmake_minimum_required(VERSION 3.22)

# From the ground up. A folder's subfolders belong to it.
set(layers
    geometry
    core/threads core/scene core/levels core/navigation core/collision core/steering core/state core/tasks core/creatures
    core/motion core/population core/weaving core/simulation core/recording core/direction core/analysis
    core/animation core/sets core/raster core/shot core/render core/formats
    ui/translation ui/document ui/widgets ui/canvas ui/timeline ui/tools ui/view ui/properties ui/panels ui/workspace
    ui/importing ui/exporting ui/results ui/window
    app python)

function(rank_of path result)
    string(REGEX MATCH "^((core|ui)/[a-z]+|geometry|app|python)" folder ${path})
    list(FIND layers "${folder}" rank)
    if(rank LESS 0)
        message(FATAL_ERROR "${path} is in none of the layers that ${CMAKE_CURRENT_LIST_FILE} lists")
    endif()
    set(${result} ${rank} PARENT_SCOPE)
endfunction()

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE sources RELATIVE ${root} ${root}/geometry/* ${root}/core/* ${root}/ui/* ${root}/app/* ${root}/python/*)
list(FILTER sources INCLUDE REGEX "\\.(cpp|h)$")
list(REMOVE_ITEM sources ui/print_table_words.cpp) # a program of its own
foreach(source ${sources})
    rank_of(${source} own)
    file(STRINGS ${root}/${source} lines REGEX "^#include \"")
    foreach(line ${lines})
        string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header ${line})
        rank_of(${header} theirs)
        if(theirs GREATER own)
            message(SEND_ERROR "${source} includes ${header}, which is in a layer above it")
        endif()
    endforeach()
endforeach()
