# The tests of every lesson. CONTRIBUTING.md says what they prove.

clinic_unit_test(comparisons clinic-cases)

# CTest shows nothing of a test that passes. So the known-answer tests leave the device's name in a
# file, which CTest prints and removes after the last test.
add_executable(print-device print-device.c)
target_link_libraries(print-device PRIVATE clinic-common)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CTestCustom.cmake" @ONLY CONTENT [=[
set(CTEST_CUSTOM_POST_TEST
  [[sh -c 'test ! -f "$0" || (cat "$0" && rm "$0")' "@CMAKE_CURRENT_BINARY_DIR@/device-used"]])
]=])

# Adds the test `lesson`/`name`, which runs a script of this folder with the other arguments.
function(clinic_lesson_test lesson name labels script)
  add_test(NAME ${lesson}/${name}
    COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}" ${lesson} ${ARGN})
  set_tests_properties(${lesson}/${name} PROPERTIES LABELS "${labels}" TIMEOUT 600
    ENVIRONMENT "${shared_kernels}")
endfunction()

# Adds `lesson`/`name`.sh, a test of the solution on the real device.
function(clinic_device_test lesson name)
  clinic_lesson_test(${lesson} ${name} "solutions;device" ${lesson}/${name}.sh)
endfunction()

function(clinic_known_answers lesson)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/known-answers.sh")
    clinic_device_test(${lesson} known-answers)
  else()
    clinic_lesson_test(${lesson} known-answers "solutions;device" known-answers.sh)
  endif()
endfunction()

function(clinic_proofs lesson)
  clinic_lesson_test(${lesson} solution solutions prove.sh solution)
  # Side by side, they would both compile the kernel.
  set_tests_properties(${lesson}/solution PROPERTIES DEPENDS ${lesson}/known-answers)
  clinic_lesson_test(${lesson} broken broken prove.sh broken)

  file(STRINGS "${PROJECT_SOURCE_DIR}/lessons/${lesson}/lesson.ini" faults REGEX "^\\[fault .*\\]")
  list(TRANSFORM faults REPLACE "^\\[fault (.*)\\].*" "\\1")
  foreach(fault IN LISTS faults)
    clinic_lesson_test(${lesson} only-${fault} patches prove.sh only ${fault})
  endforeach()

  file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/wrong-*.patch")
  list(TRANSFORM patches REPLACE ".*/wrong-(.*)\\.patch" "\\1")
  list(LENGTH patches count)
  if(count LESS 2)
    list(APPEND patches two-are-needed) # there is no such patch, so its test fails
  endif()
  foreach(patch IN LISTS patches)
    clinic_lesson_test(${lesson} wrong-${patch} patches prove.sh wrong ${patch})
  endforeach()

  file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${lesson}/right-*.patch")
  list(TRANSFORM patches REPLACE ".*/right-(.*)\\.patch" "\\1")
  foreach(patch IN LISTS patches)
    clinic_lesson_test(${lesson} right-${patch} patches prove.sh right ${patch})
  endforeach()
endfunction()

set(can_prove OFF)
if(CLINIC_VERDICTS AND TARGET clinic AND TARGET clinic-layer)
  clinic_find_programs(missing_for_proofs jq patch)
  clinic_feature(can_prove "the proofs of each lesson" missing_for_proofs)
endif()

foreach(lesson IN LISTS CLINIC_LESSONS)
  if(NOT TARGET solutions-${lesson})
    continue()
  endif()
  clinic_known_answers(${lesson})
  if(can_prove)
    clinic_proofs(${lesson})
  endif()
  if(CLINIC_WORK AND CLINIC_VERDICTS AND TARGET clinic)
    file(GLOB copy CONFIGURE_DEPENDS "${CLINIC_WORK}/${lesson}")
    if(copy)
      add_test(NAME ${lesson}/work COMMAND clinic check ${lesson} --from "${copy}")
      set_tests_properties(${lesson}/work PROPERTIES LABELS work)
    endif()
  endif()
endforeach()

clinic_device_test(06b-from-scratch published-chains)
clinic_device_test(26-fast-primes long-runs)
if(CLINIC_PICTURES)
  clinic_lesson_test(05-image bad-output unit 05-image/bad-output.sh)
endif()
