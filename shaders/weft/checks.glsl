// Checked mode's test of every heap index. weft.glsl includes this.
#ifndef WEFT_CHECKS_GLSL
#define WEFT_CHECKS_GLSL

// The address of WeftChecks. With checked mode off it is null, and the driver compiles the rest away.
layout(constant_id = 2045) const uint weft_checks_low = 0;
layout(constant_id = 2046) const uint weft_checks_high = 0;

// A key is twice the slot, plus one for a storage image.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer WeftPassCheck {
    Read_uint declared_keys;
    uint count;
    uint stray_key; // Plus one.
};
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer WeftChecks {
    WeftPassCheck running;
    uint gap[62];
    uint capacity[2];
    uint is_texture[];
};

uint weft_slot(uint slot, uint storage) {
    if ((weft_checks_low | weft_checks_high) == 0) return slot;
    uvec2 address = uvec2(weft_checks_low, weft_checks_high);
    WeftChecks checks = WeftChecks(address);
    WeftPassCheck pass = checks.running;
    bool exists = slot < checks.capacity[storage];
    uint key = min(slot, 0x7FFFFFFE) * 2 + storage;
    if (exists) {
        if (checks.is_texture[key] != 0) return slot;
        for (uint i = 0; i < pass.count; ++i)
            if (pass.declared_keys.at[i] == key) return slot;
    }
    pass.stray_key = key + 1;
    return exists ? slot : 0;
}

#endif
