// Lights the G-buffer, and shows the sky where it is empty.
#version 460
#include "shading.glsl"

WEFT_ROOT(LightingRoot)
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 out_light;

Surface load_surface(ivec2 pixel) {
    vec4 color = tex_fetch(root.color, pixel);
    vec4 surface = tex_fetch(root.surface, pixel);
    float occlusion = root.has_occlusion != 0 ? min(color.a, tex_fetch(root.occlusion, pixel).r) : color.a;
    return Surface(color.rgb, 1.0, unpack_normal(surface.xy), surface.z, surface.w, occlusion,
                   tex_fetch(root.emission, pixel).rgb);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = tex_fetch(root.depth, pixel).r;
    vec4 world = root.view.clip_to_world * vec4(uv * 2.0 - 1.0, depth, 1);
    vec3 position = world.xyz / world.w;
    float hidden = depth == 0.0 ? 1.0 : haze(root.view, position);

    vec3 light = vec3(0);
    if (hidden < 1.0) {
        Surface surface = load_surface(pixel);
        Reflection reflection = reflect_light(surface, position, root.view, root.lights);
        light = min(reflection.diffuse + reflection.specular + surface.emission, max_light);
    }
    if (hidden > 0.0) light = mix(light, background(root.lights, position - root.view.eye), hidden);
    out_light = vec4(light, 1);
}
