// What a post-processing pass might do for one pixel: a filtered sample of each texture, a word of each
// buffer and a little arithmetic.
vec4 work(uvec2 pixel) {
    const uint index = pixel.y * root.size.x + pixel.x;
    const vec2 uv = (vec2(pixel) + 0.5) / vec2(root.size);
    vec4 sum = vec4(uv, root.time, 1);
    for (uint i = 0; i < root.texture_count; ++i) sum += tex_lod(root.textures[i], uv, 0);
    for (uint i = 0; i < 2; ++i)
        if (is_bound(root.buffers[i])) sum += unpackUnorm4x8(root.buffers[i].at[index % root.read_words]);
    for (uint i = 0; i < 8; ++i) sum = fract(sum * 1.7 + sum.yzwx);

    if (root.image_count != 0) img_store(root.image, ivec2(pixel), sum);
    if (index < root.written_words) root.written.at[index] = packUnorm4x8(sum);
    if (index < root.updated_words) root.updated.at[index] += packUnorm4x8(sum);
    return sum;
}
