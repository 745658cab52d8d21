# Runs the function `subject` of `lesson`.sh on the lesson's solution, with any further arguments.
function(clinic_input_test lesson subject)
  string(REPLACE "-" "_" function ${subject})
  add_test(NAME ${lesson}/input-${subject}
    COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${lesson}.sh"
      $<TARGET_FILE:solutions-${lesson}> test_${function} ${ARGN})
  set_tests_properties(${lesson}/input-${subject} PROPERTIES LABELS "solutions;input"
    ENVIRONMENT "${shared_kernels}")
endfunction()

foreach(subject small-files 200-mb refusals)
  clinic_input_test(03-copy ${subject})
endforeach()
foreach(subject as-saved many refusals)
  clinic_input_test(04-vector-add ${subject})
endforeach()
foreach(subject as-saved refusals)
  clinic_input_test(04b-distance ${subject})
endforeach()
foreach(subject counts refusals)
  clinic_input_test(06-primes ${subject})
endforeach()
clinic_input_test(27-overlap flat-memory)

if(NOT CLINIC_PICTURES)
  return()
endif()

add_executable(picture-probe picture_probe.c)
target_link_libraries(picture-probe PRIVATE test-pictures m)
foreach(subject every-kind too-large failed-run)
  clinic_input_test(05-image ${subject} $<TARGET_FILE:picture-probe>)
endforeach()

set(images "${PROJECT_SOURCE_DIR}/../shared/images")
if(EXISTS "${images}/pngsuite")
  foreach(subject pngsuite pngsuite-corrupt)
    clinic_input_test(05-image ${subject} $<TARGET_FILE:picture-probe> "${images}/pngsuite")
  endforeach()
endif()
if(EXISTS "${images}/exif")
  clinic_input_test(05-image orientations $<TARGET_FILE:picture-probe> "${images}/exif")
endif()
