// Include this first in a header that both C++ and GLSL read. See docs/shaders.md.
//
//     WEFT_BEGIN(app)
//     struct Particle { vec3 position; float age; };
//     WEFT_ELEMENT(Particle)
//     struct MoveRoot { WEFT_UPDATE(Particle) particles; WEFT_READ(texture2D) wind; float step; };
//     WEFT_END
#ifndef WEFT_SHARED_H
#define WEFT_SHARED_H

#ifdef __cplusplus

#include <weft/root.hpp>

#define WEFT_BEGIN(name) \
    namespace name {     \
    using namespace ::weft::glsl;
#define WEFT_END }
#define WEFT_ELEMENT(T)
#define WEFT_READ(T) ::weft::Read<T>
#define WEFT_WRITE(T) ::weft::Write<T>
#define WEFT_OVERWRITE(T) ::weft::Overwrite<T>
#define WEFT_UPDATE(T) ::weft::Update<T>

#else

#include <weft/weft.glsl>

#endif
#endif
