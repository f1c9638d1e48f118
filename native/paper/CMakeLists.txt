add_library(arcut_paper STATIC comparison.cpp methods.cpp rank_svm.cpp semi_supervised.cpp weak_replies.cpp)
target_include_directories(arcut_paper INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..
                                         PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(arcut_paper PUBLIC arcut::arcut)
