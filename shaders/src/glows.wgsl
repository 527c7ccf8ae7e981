// Soft streaks of light that face the camera: embers, sparks, trails.

struct Glow {
    @location(0) tail: vec3f,
    @location(1) radius: f32,
    @location(2) head: vec3f,
    @location(3) color: vec3f,
}

struct Streak {
    @builtin(position) clip: vec4f,
    // In radii from the middle; x runs along the streak.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) half_length: f32,
    @location(2) @interpolate(flat) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, glow: Glow) -> Streak {
    let corner = quad_corner(index);
    let end = select(glow.tail, glow.head, corner.x > 0.0);
    let middle = 0.5 * (glow.tail + glow.head);
    let sight = normalize(middle - globals.eye);
    let span = (glow.head - glow.tail) - sight * dot(glow.head - glow.tail, sight);
    let along = normalize(span + 1e-5 * cross(sight, globals.up));
    // One thinner than a pixel would flicker, so it is widened and dimmed to match.
    let radius = max(glow.radius, 1.2 * globals.pixel_angle * distance(middle, globals.eye));
    let position = end + radius * (along * corner.x + cross(sight, along) * corner.y);
    let half_length = 0.5 * length(span) / radius;
    let local = corner * vec2f(half_length + 1.0, 1.0);
    return Streak(globals.view_projection * vec4f(position, 1.0), local, half_length, glow.color * (glow.radius / radius));
}

@fragment
fn fragment(streak: Streak) -> @location(0) vec4f {
    let from_core = vec2f(max(abs(streak.local.x) - streak.half_length, 0.0), streak.local.y);
    let strength = saturate(1.0 - length(from_core));
    return vec4f(streak.color * (strength * strength), 0.0);
}
