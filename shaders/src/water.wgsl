// Rippling water in the floor's place. It mirrors the dusk, and fades into the mist at its edges.

struct Water {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1.
    @location(1) across: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Water {
    let across = quad_corner(index);
    let flat = globals.arena_corner + globals.arena_size * (0.5 + 0.5 * across);
    let position = vec3f(flat.x, 0.0, flat.y);
    return Water(globals.view_projection * vec4f(position, 1.0), position, across);
}

@fragment
fn fragment(water: Water) -> @location(0) vec4f {
    let at = water.position.xz * vec2f(0.55, 1.7) + vec2f(0.0, -0.6 * globals.ripples);
    let slope = vec2f(noise(at + 0.2 * globals.ripples), noise(2.3 * at + 9.0) + noise(at - 0.3 * globals.ripples) - 0.5) - 0.5;
    let normal = normalize(vec3f(0.1 * slope.x, 1.0, 0.13 * slope.y));
    let mirrored = reflect(normalize(water.position - globals.eye), normal);
    let sunset = pow(saturate(0.5 + 0.5 * dot(normalize(mirrored.xz), TO_SUNSET)), 14.0);
    let low_sky = mix(vec3f(0.20, 0.11, 0.20), vec3f(0.95, 0.38, 0.16), sunset);
    let sky = mix(low_sky, vec3f(0.02, 0.04, 0.09), smoothstep(0.08, 0.55, mirrored.y));
    let up = vec3f(0.0, 1.0, 0.0);
    let depths = vec3f(0.012, 0.060, 0.085) * light_on(water.position, up, sunlit(water.position, up), 1.0);
    let edge = max(abs(water.across.x), abs(water.across.y));
    return vec4f(depths + 0.62 * sky, 1.0) * (1.0 - smoothstep(0.8, 1.0, edge));
}
