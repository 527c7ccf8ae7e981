// Instanced meshes that bend with their joints.

override CUT_OUT: bool = false;
// A figure whose triangles are about a pixel each is lit at its vertices, which are then the fewer.
override SMALL: bool = false;
// The second pass of a see-through material, which draws what the first cut out.
override BLENDED: bool = false;
override NORMAL_MAP: bool = false;
override EMITS: bool = false;

struct Material {
    color: vec4f,
    emission: vec3f,
    normal_scale: f32,
    // The alphas from which it is solid, and casts a shadow.
    solid_from: f32,
    shadow_from: f32,
    vertex_colors: f32,
}

// Each holds the three rows of a joint's transform.
@group(2) @binding(0) var<storage, read> joints: array<mat3x4f>;
@group(3) @binding(0) var base_color: texture_2d<f32>;
@group(3) @binding(1) var normal_map: texture_2d<f32>;
@group(3) @binding(2) var emission_map: texture_2d<f32>;
@group(3) @binding(3) var base_sampler: sampler;
@group(3) @binding(4) var<uniform> material: Material;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Wearer {
    @location(6) first_joint: u32,
    @location(7) tint: vec3f,
    @location(8) glow: vec3f,
    @location(9) outline: vec3f,
}

struct SkinSurface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) glow: vec3f,
    @location(5) @interpolate(flat) outline: vec3f,
}

fn bend(vertex: Vertex, wearer: Wearer) -> mat3x4f {
    let own = vertex.joints + wearer.first_joint;
    // Rounded weights do not quite add up, which would shift a figure that is far from the origin.
    let weights = vertex.weights / dot(vertex.weights, vec4f(1.0));
    var bent = joints[own.x] * weights.x;
    // Most vertices follow one joint or two, and each further one is twelve more numbers to fetch.
    if weights.y > 0.0 {
        bent += joints[own.y] * weights.y;
        if weights.z > 0.0 {
            bent += joints[own.z] * weights.z + joints[own.w] * weights.w;
        }
    }
    return bent;
}

fn seen_from_sun(vertex: Vertex, wearer: Wearer) -> vec4f {
    return globals.sun_projection * vec4f(vec4f(vertex.position, 1.0) * bend(vertex, wearer), 1.0);
}

@vertex
fn shadow(vertex: Vertex, wearer: Wearer) -> @builtin(position) vec4f {
    return seen_from_sun(vertex, wearer);
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn shadow_with_holes(vertex: Vertex, wearer: Wearer) -> Caster {
    return Caster(seen_from_sun(vertex, wearer), vertex.uv);
}

@fragment
fn holes(caster: Caster) {
    if material.color.a * textureSample(base_color, base_sampler, caster.uv).a < material.shadow_from {
        discard;
    }
}

@vertex
fn vertex(vertex: Vertex, wearer: Wearer) -> SkinSurface {
    let bent = bend(vertex, wearer);
    let position = vec4f(vertex.position, 1.0) * bent;
    let normal = normalize(vec4f(vertex.normal, 0.0) * bent);
    let clip = globals.view_projection * vec4f(position, 1.0);
    var tint = wearer.tint;
    var glow = wearer.glow;
    if SMALL {
        let is_back = dot(normal, normalize(globals.eye - position)) < -0.4;
        let mist = misted(vec3f(0.0), position);
        tint *= misted(figure_light(position, normal * select(1.0, -1.0, is_back)), position) - mist;
        glow += mist;
    }
    let color = material.color * mix(vec4f(1.0), vertex.color, material.vertex_colors) * vec4f(tint, 1.0);
    return SkinSurface(clip, position, normal, vertex.uv, color, glow, wearer.outline);
}

fn color_of(surface: SkinSurface) -> vec4f {
    return surface.color * textureSample(base_color, base_sampler, surface.uv);
}

fn cut_out(alpha: f32, kept_from: f32) {
    if CUT_OUT && alpha < kept_from {
        discard;
    }
}

// Its tangents come from how the texture runs across the screen, so a mesh needs none.
fn mapped_normal(surface: SkinSurface, normal: vec3f) -> vec3f {
    let across = dpdx(surface.position);
    let down = dpdy(surface.position);
    let uv_across = dpdx(surface.uv);
    let uv_down = dpdy(surface.uv);
    let winding = sign(uv_across.x * uv_down.y - uv_down.x * uv_across.y);
    let right = flat_on(normal, (across * uv_down.y - down * uv_across.y) * winding);
    let up = flat_on(normal, (across * uv_down.x - down * uv_across.x) * winding);
    let tilt = 2.0 * textureSample(normal_map, base_sampler, surface.uv).xyz - 1.0;
    return normalize((right * tilt.x + up * tilt.y) * material.normal_scale + normal * max(tilt.z, 0.05));
}

fn flat_on(normal: vec3f, way: vec3f) -> vec3f {
    let flat = way - normal * dot(normal, way);
    return flat * inverseSqrt(max(dot(flat, flat), 1e-30));
}

@fragment
fn fragment(surface: SkinSurface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = color_of(surface);
    var glow = surface.glow;
    if EMITS {
        glow += material.emission * textureSample(emission_map, base_sampler, surface.uv).rgb;
    }
    var lit = vec4f(color.rgb + glow, 1.0);
    if !SMALL {
        var normal = normalize(surface.normal);
        if NORMAL_MAP {
            normal = mapped_normal(surface, normal);
        }
        lit = lit_figure(surface.position, normal * select(-1.0, 1.0, is_front), color.rgb, glow);
    }
    if BLENDED {
        return lit * select(color.a, 0.0, color.a >= material.solid_from);
    }
    cut_out(color.a, material.solid_from);
    return lit;
}

@fragment
fn hidden(surface: SkinSurface) -> @location(0) vec4f {
    cut_out(color_of(surface).a, material.shadow_from);
    return hidden_figure(surface.position, normalize(surface.normal), surface.outline);
}

@fragment
fn ghost(surface: SkinSurface) -> @location(0) vec4f {
    cut_out(color_of(surface).a, material.shadow_from);
    return ghost_figure(surface.position, normalize(surface.normal), surface.glow);
}
