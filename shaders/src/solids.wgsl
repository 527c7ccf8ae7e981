// Instanced simple meshes, of which figures and props are made.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

struct Solid {
    @location(2) x_axis: vec3f,
    @location(3) y_axis: vec3f,
    @location(4) z_axis: vec3f,
    @location(5) origin: vec3f,
    @location(6) color: vec3f,
    @location(7) glow: vec3f,
    @location(8) outline: vec3f,
}

struct SolidSurface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) color: vec3f,
    @location(3) @interpolate(flat) glow: vec3f,
    @location(4) @interpolate(flat) outline: vec3f,
}

fn place(vertex: Vertex, solid: Solid) -> vec3f {
    return mat3x3f(solid.x_axis, solid.y_axis, solid.z_axis) * vertex.position + solid.origin;
}

@vertex
fn shadow(vertex: Vertex, solid: Solid) -> @builtin(position) vec4f {
    return globals.sun_projection * vec4f(place(vertex, solid), 1.0);
}

@vertex
fn vertex(vertex: Vertex, solid: Solid) -> SolidSurface {
    let position = place(vertex, solid);
    // The cofactor matrix keeps normals square to a stretched surface.
    let cofactor = mat3x3f(
        cross(solid.y_axis, solid.z_axis),
        cross(solid.z_axis, solid.x_axis),
        cross(solid.x_axis, solid.y_axis),
    );
    let clip = globals.view_projection * vec4f(position, 1.0);
    return SolidSurface(clip, position, normalize(cofactor * vertex.normal), solid.color, solid.glow, solid.outline);
}

fn rim(surface: SolidSurface) -> f32 {
    let edge_on = 1.0 - saturate(dot(normalize(surface.normal), normalize(globals.eye - surface.position)));
    return edge_on * edge_on;
}

@fragment
fn fragment(surface: SolidSurface) -> @location(0) vec4f {
    let normal = normalize(surface.normal);
    // Figures get more sky than the scenery does, so that they read in a wall's shadow.
    let light = light_on(surface.position, normal, sunlit(surface.position, normal), 1.0) + 0.13 + SKY_LIGHT * rim(surface);
    return vec4f(misted(surface.color * light, surface.position) + surface.glow, 1.0);
}

// Drawn where a wall hides the solid.
@fragment
fn hidden(surface: SolidSurface) -> @location(0) vec4f {
    return vec4f(surface.outline, 1.0) * (0.5 + 0.3 * rim(surface));
}

// A ghost: mostly its outline.
@fragment
fn ghost(surface: SolidSurface) -> @location(0) vec4f {
    return vec4f(surface.glow, 0.0) * (0.3 + 1.2 * rim(surface));
}
