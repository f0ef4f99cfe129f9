// Mixes a thread's share of every input into its share of every output.
#include "mix_base.glsl"

ivec3 texel_of(Operand operand, uint element) {
    const uint row = element / operand.width;
    return ivec3(element % operand.width, row % operand.height, row / operand.height);
}

// Lavapipe follows pointers even in branches that no thread takes, so these two are always harmless.
uint slot_of(Operand operand) {
    return operand.field.at[0].x & operand.image_mask;
}
uvec2 word_address(Operand operand, uint element) {
    const uvec2 address = address_plus(operand.field.at[0], element * 4);
    return address & ~operand.image_mask | root.witness & operand.image_mask;
}

uint load(Operand operand, uint element) {
    if (operand.kind == operand_words) return WEFT_READ(uint)(word_address(operand, element)).at[0];
    const uint slot = slot_of(operand);
    const ivec3 at = texel_of(operand, element);
    vec4 texel;
    if (operand.kind == operand_texture)
        texel = tex_fetch(WEFT_READ(texture2DArray)(slot, 0), at, operand.mip);
    else if (operand.kind == operand_volume_texture)
        texel = tex_fetch(WEFT_READ(texture3D)(slot, 0), at, operand.mip);
    else if (operand.kind == operand_multisampled)
        texel = tex_fetch(WEFT_READ(texture2DMS)(slot, 0), at.xy, at.z);
    else if (operand.kind == operand_image)
        texel = img_load(WEFT_READ(image2DArray)(slot, 0), at);
    else
        texel = img_load(WEFT_READ(image3D)(slot, 0), at);
    const uvec4 bits = floatBitsToUint(texel);
    return blend(blend(bits.r, bits.g) + bits.b, bits.a);
}

void store(Operand operand, uint element, uint value) {
    const uint slot = slot_of(operand);
    if ((operand.flags & output_arguments) != 0) value = 2 + value % 4;
    if (operand.kind == operand_words)
        WEFT_WRITE(uint)(word_address(operand, element)).at[0] = value;
    else if (operand.kind == operand_image)
        img_store(WEFT_WRITE(image2DArray)(slot, 0), texel_of(operand, element), unpackUnorm4x8(value));
    else
        img_store(WEFT_WRITE(image3D)(slot, 0), texel_of(operand, element), unpackUnorm4x8(value));
}

// Gives `thread` back, but late. A xorshift never reaches zero, which the compiler cannot know.
uint delayed(uint thread, uint steps) {
    uint state = thread | 1;
    for (uint left = thread < 4096 ? steps : 0; left > 0; --left) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    return state == 0 ? 0 : thread;
}

uint read_inputs(uint state, uint first, uint stride) {
    for (uint index = 0; index < root.input_count; ++index) {
        Operand operand = root.inputs.at[index];
        for (uint element = first; element < operand.count; element += stride)
            state = blend(state, load(operand, element));
    }
    return state;
}

uint write_outputs(uint state, uint first, uint stride) {
    for (uint index = 0; index < root.output_count; ++index) {
        Operand operand = root.outputs.at[index];
        for (uint element = first; element < operand.count; element += stride) {
            state = blend(state, (operand.flags & output_updates) != 0 ? load(operand, element) : element);
            if ((operand.flags & output_sparse) == 0 || state >> 31 != 0) store(operand, element, state);
        }
    }
    return state;
}

uint mix_share(uint state, uint thread, uint threads) {
    state = read_inputs(blend(state, thread), delayed(thread, root.delay_before_reading), threads);
    state = write_outputs(state, delayed(thread, root.delay_before_writing), threads);
    testify(state);
    return state;
}
