// At most three faces of a box can be seen, so only those are drawn: 12 vertices and 6 triangles.

struct BoxCorner {
    // From -1 to 1 on each axis.
    local: vec3f,
    normal: vec3f,
}

// `toward` points from the box to whoever looks at it.
fn box_corner(index: u32, toward: vec3f) -> BoxCorner {
    let quad = quad_corner(index & 3u);
    let side = select(vec3f(-1.0), vec3f(1.0), toward >= vec3f(0.0));
    switch index >> 2u {
        case 0u: { return BoxCorner(vec3f(quad.x, 1.0, quad.y), vec3f(0.0, 1.0, 0.0)); }
        case 1u: { return BoxCorner(vec3f(side.x, quad), vec3f(side.x, 0.0, 0.0)); }
        default: { return BoxCorner(vec3f(quad, side.z), vec3f(0.0, 0.0, side.z)); }
    }
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat) normal: vec3f,
}

