find_package(CLI11 2.1 REQUIRED)

add_executable(arcut_command
  command.cpp
  command_line.cpp
  compare.cpp
  comparison_report.cpp
  completion.cpp
  context.cpp
  cv.cpp
  eval.cpp
  evaluation_report.cpp
  fill.cpp
  game.cpp
  inspect.cpp
  main.cpp
  maxflow.cpp
  predict.cpp
  progress_bar.cpp
  reports.cpp
  segment.cpp
  stroke_input.cpp
  table1.cpp
  table2.cpp
  table_input.cpp
  text.cpp
  train.cpp
  train_segment.cpp
  training_options.cpp
)
target_compile_definitions(arcut_command PRIVATE ARCUT_VERSION="${PROJECT_VERSION}")
target_include_directories(arcut_command SYSTEM PRIVATE ${ARCUT_UTFCPP_DIR})
target_link_libraries(arcut_command PRIVATE arcut::native arcut_paper arcut_pictures CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(arcut_command PROPERTIES OUTPUT_NAME arcut RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
