// For targets that hold sRGB values but whose format does not encode them.
#ifndef WEFT_SRGB_GLSL
#define WEFT_SRGB_GLSL

vec3 srgb_encode(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

#endif
