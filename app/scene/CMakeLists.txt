find_package(assimp CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(libjpeg-turbo 3 CONFIG REQUIRED)
find_package(PNG REQUIRED)

add_library(weft_scene STATIC built_in.cpp import_material.cpp load_model.cpp picture.cpp scene.cpp)
weft_configure(weft_scene)
target_include_directories(weft_scene PUBLIC ..)
target_link_libraries(weft_scene PUBLIC weft::base glm::glm-header-only
                                 PRIVATE assimp::assimp libjpeg-turbo::turbojpeg PNG::PNG)
