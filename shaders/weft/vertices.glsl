// The functions of vertices.h, which includes this.

uint weft_component_bits(Attribute from, uint component) {
    if (from.type >= vertex_unorm10) return component < 3 ? 10 : 2;
    return from.type <= vertex_uint32 ? 32 : from.type <= vertex_uint16 ? 16 : 8;
}

uint weft_component(Attribute from, uint element, uint component) {
    uint start = from.offset + element * from.stride;
    uint bit = start % 4 * 8 + component * weft_component_bits(from, 0);
    return bitfieldExtract(from.words.at[start / 4 + bit / 32], int(bit % 32), int(weft_component_bits(from, component)));
}

// The components' bits. Those that are absent, as all are in an unset attribute, read as 0, 0, 0, 1.
uvec4 pull_uint(Attribute from, uint element) {
    uvec4 value = uvec4(0, 0, 0, 1);
    for (uint c = 0; c < from.components; ++c) value[c] = weft_component(from, element, c);
    return value;
}

// A GPU's division is not exact, but the ends of the range must be.
float weft_fraction(int value, int most) {
    return abs(value) >= most ? float(sign(value)) : float(value) / float(most);
}

// Converted as Vulkan's vertex input would; unsigned types keep their magnitude.
vec4 pull(Attribute from, uint element) {
    vec4 value = vec4(0, 0, 0, 1);
    for (uint c = 0; c < from.components; ++c) {
        uint raw = weft_component(from, element, c);
        int bits = int(weft_component_bits(from, c));
        switch (from.type) {
        case vertex_float32: value[c] = uintBitsToFloat(raw); break;
        case vertex_float16: value[c] = unpackHalf2x16(raw).x; break;
        case vertex_unorm16:
        case vertex_unorm8:
        case vertex_unorm10: value[c] = weft_fraction(int(raw), (1 << bits) - 1); break;
        case vertex_snorm16:
        case vertex_snorm8:
        case vertex_snorm10:
            value[c] = weft_fraction(bitfieldExtract(int(raw), 0, bits), (1 << (bits - 1)) - 1);
            break;
        default: value[c] = float(raw);
        }
    }
    return value;
}

// For a draw with no index buffer. With `indices` unset, the vertices are taken in order.
uint pull_index(Attribute indices, uint position, int base_vertex) {
    return (is_bound(indices.words) ? weft_component(indices, position, 0) : position) + uint(base_vertex);
}
