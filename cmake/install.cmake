# Components: Unspecified is Myriad itself; `dependencies` and `cpu_driver` make an install relocatable.
include(CMakePackageConfigHelpers)

install(TARGETS myriad EXPORT myriad LIBRARY DESTINATION lib)
if(TARGET myriad_mpi)
  # MPI itself is never bundled, since it must be the launcher's.
  install(TARGETS myriad_mpi EXPORT myriad LIBRARY DESTINATION lib)
endif()
install(DIRECTORY include/myriad DESTINATION include)
install(FILES LICENSE DESTINATION share/myriad)
install(DIRECTORY examples DESTINATION share/myriad USE_SOURCE_PERMISSIONS)
install(EXPORT myriad NAMESPACE myriad:: FILE myriadTargets.cmake DESTINATION lib/cmake/myriad)
write_basic_package_version_file(myriadConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/myriadConfig.cmake ${PROJECT_BINARY_DIR}/myriadConfigVersion.cmake DESTINATION lib/cmake/myriad)
if(NOT MYRIAD_BUILD_PROGRAM)
  return()
endif()

install(TARGETS myriad_io EXPORT myriad LIBRARY DESTINATION lib)
install(TARGETS myriad_program RUNTIME DESTINATION bin)
install(DIRECTORY scenes DESTINATION share/myriad)

# Installs LIBRARY, which is loaded at run time, and all that it and the program need from the environment. What
# is not yet in lib/ goes into FOLDER.
function(install_from_environment component library folder)
  cmake_path(GET WEBGPU_LIBRARY PARENT_PATH libraries)
  install(CODE "
    if(POLICY CMP0207)
      cmake_policy(SET CMP0207 NEW)
    endif()
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES \"$<TARGET_FILE:myriad_program>\" LIBRARIES \"${libraries}/${library}\"
         DIRECTORIES \"${libraries}\" RESOLVED_DEPENDENCIES_VAR found CONFLICTING_DEPENDENCIES_PREFIX conflicts)
    foreach(path IN LISTS found conflicts_FILENAMES ITEMS \"${library}\")
      cmake_path(GET path FILENAME name)
      if(EXISTS \"${libraries}/\${name}\" AND (${folder} STREQUAL lib OR NOT EXISTS \"\${CMAKE_INSTALL_PREFIX}/lib/\${name}\"))
        file(REAL_PATH \"${libraries}/\${name}\" real)
        file(INSTALL \"\${real}\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${folder}\" RENAME \"\${name}\" USE_SOURCE_PERMISSIONS)
        execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-unneeded \"\${CMAKE_INSTALL_PREFIX}/${folder}/\${name}\"
                        COMMAND_ERROR_IS_FATAL ANY)
      endif()
    endforeach()"
    COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

install_from_environment(dependencies libvulkan.so.1 lib)
install(FILES ${WEBGPU_INCLUDE_DIR}/webgpu.h ${WEBGPU_INCLUDE_DIR}/wgpu.h DESTINATION include COMPONENT dependencies EXCLUDE_FROM_ALL)
if(TARGET myriad_viewer)
  # Apart from the rest, so that a GPU's driver is never handed the environment's libGL or libX11 in a run.
  install(TARGETS myriad_viewer LIBRARY DESTINATION lib/myriad)
  install_from_environment(dependencies libimgui.so lib/myriad)
endif()
install_from_environment(cpu_driver libvulkan_lvp.so lib)
install(FILES cmake/lavapipe.json DESTINATION share/myriad COMPONENT cpu_driver EXCLUDE_FROM_ALL)
