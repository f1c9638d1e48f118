# Apart from arcut::native, so that users of the library need no picture codecs.
find_package(PNG 1.6.32 REQUIRED)
find_package(JPEG REQUIRED)
find_path(ARCUT_EXIF_DIR libexif/exif-data.h REQUIRED)
find_library(ARCUT_EXIF_LIBRARY exif REQUIRED)

add_library(arcut_pictures STATIC picture_files.cpp)
target_include_directories(arcut_pictures PUBLIC .. PRIVATE ${ARCUT_EXIF_DIR})
target_link_libraries(arcut_pictures PUBLIC arcut::arcut PRIVATE PNG::PNG JPEG::JPEG ${ARCUT_EXIF_LIBRARY})
