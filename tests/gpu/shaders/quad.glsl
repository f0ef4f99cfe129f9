// Counter-clockwise on the screen.
vec4 quad_corner(QuadRoot quad, uint vertex) {
    const bvec2 far_sides[6] = {{false, false}, {false, true}, {true, false}, {true, false}, {false, true}, {true, true}};
    return vec4(mix(quad.corners.xy, quad.corners.zw, far_sides[vertex]), quad.depth, 1);
}

vec4 quad_color(QuadRoot quad) {
    if (is_bound(quad.tint)) return quad.color * quad.tint.at[0];
    return quad.color;
}
