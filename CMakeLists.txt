cmake_minimum_required(VERSION 3.25)
project(gyre VERSION 0.1.0 LANGUAGES C ASM)

set(GYRE_SANITIZE "" CACHE STRING "Value for -fsanitize, such as address,undefined or thread")
option(GYRE_FUZZ "Build the libFuzzer targets; needs clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE GYRE_VERSION="${PROJECT_VERSION}")
add_compile_options(-O2 -g1 -Wall -Wextra -Werror -Wno-missing-field-initializers -fstack-protector-strong
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(GYRE_SANITIZE)
  add_compile_options(-g -fsanitize=${GYRE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GYRE_SANITIZE})
endif()
if(GYRE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(NODE node REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(COMMON REQUIRED IMPORTED_TARGET libuv glib-2.0 icu-uc icu-i18n)
pkg_check_modules(ENGINE REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1 zlib libzstd)
pkg_check_modules(LAZY REQUIRED libcrypto libssl libbrotlienc libbrotlidec libdeflate libcares)
# Nearly every start reads a package.json, and loading this small library would take longer than that.
find_library(JANSSON libjansson.a REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The layers that know no JS value. Unit tests and fuzzers link these alone.
file(GLOB_RECURSE PLAIN_SOURCES CONFIGURE_DEPENDS src/base/*.c src/loop/*.c src/formats/*.c src/syntax/*.c)
add_library(plain STATIC ${PLAIN_SOURCES})
target_include_directories(plain PUBLIC src)
target_link_libraries(plain PUBLIC PkgConfig::COMMON m)

file(GLOB_RECURSE HOST_SOURCES CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM HOST_SOURCES ${PLAIN_SOURCES})
add_library(host OBJECT ${HOST_SOURCES})
target_link_libraries(host PUBLIC plain PkgConfig::ENGINE ${JANSSON})

add_executable(rewrite scripts/steps/rewrite.c)
target_link_libraries(rewrite PRIVATE plain)

file(GLOB_RECURSE SCRIPTS CONFIGURE_DEPENDS src/*.js src/*.css)
file(GLOB LESSONS CONFIGURE_DEPENDS examples/*.js)
add_custom_command(
  OUTPUT scripts.S
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/steps/embed.js ${PROJECT_BINARY_DIR}
  DEPENDS ${SCRIPTS} ${LESSONS} rewrite scripts/steps/embed.js scripts/steps/libraries.js package-lock.json)
add_custom_command(
  OUTPUT stubs.S
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/steps/stubs.js stubs.S "${LAZY_LINK_LIBRARIES}" $<TARGET_OBJECTS:host>
  DEPENDS host $<TARGET_OBJECTS:host> scripts/steps/stubs.js
  VERBATIM)

add_executable(gyre scripts.S stubs.S)
target_link_libraries(gyre PRIVATE host)
target_link_options(gyre PRIVATE -Wl,--as-needed,--exclude-libs=ALL,-z,pack-relative-relocs -rdynamic)
if(NOT GYRE_SANITIZE)
  # The loader searches libraries in this order, and most of the symbols that it looks for at start-up are in these.
  target_link_options(gyre PRIVATE -Wl,--push-state,--no-as-needed,-ljavascriptcoregtk-4.1,-l:libstdc++.so.6,--pop-state)
endif()

include(GNUInstallDirs)
find_file(JANSSON_LICENCE NAMES copyright LICENSE PATHS /usr/share/doc/libjansson-dev /usr/share/licenses/jansson NO_DEFAULT_PATH)
install(TARGETS gyre)
install(CODE "execute_process(COMMAND [[$<TARGET_FILE:gyre>]] [[${PROJECT_SOURCE_DIR}/scripts/steps/share.js]]
              \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}\" [[${JANSSON_LICENCE}]] COMMAND_ERROR_IS_FATAL ANY)")
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY types DESTINATION ${CMAKE_INSTALL_DATADIR}/gyre OPTIONAL)

# tests/unit/NAME.c becomes the target unit-NAME, and tests/fuzz/NAME.c the target fuzz-NAME.
add_custom_target(units)
file(GLOB UNIT_SOURCES CONFIGURE_DEPENDS tests/unit/*.c)
foreach(source ${UNIT_SOURCES})
  get_filename_component(name ${source} NAME_WE)
  add_executable(unit-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(unit-${name} PRIVATE plain PkgConfig::CMOCKA)
  add_dependencies(units unit-${name})
endforeach()

file(GLOB FUZZ_SOURCES CONFIGURE_DEPENDS tests/fuzz/*.c)
foreach(source ${FUZZ_SOURCES})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz-${name} PRIVATE plain)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
