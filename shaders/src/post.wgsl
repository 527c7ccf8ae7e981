// Smooths edges, maps light to the screen's range, drains the colour, and encodes sRGB, once and last.

// Off where multisampling has smoothed them already.
override SMOOTH_EDGES: bool = true;

@group(1) @binding(0) var scene: texture_2d<f32>;

struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) from_centre: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    return Pixel(vec4f(screen_corner(index), 0.0, 1.0), screen_corner(index));
}

fn scene_at(pixel: vec2i) -> vec3f {
    return textureLoad(scene, clamp(pixel, vec2i(0), vec2i(textureDimensions(scene)) - 1), 0).rgb;
}

fn brightness(color: vec3f) -> f32 {
    return sqrt(min(dot(color, LUMA), 1.0));
}

// Where neighbours differ sharply, blends along the edge between them, which softens its steps.
fn smoothed(pixel: vec2i) -> vec3f {
    let centre = scene_at(pixel);
    // One neighbour on each axis is in this pixel's own 2×2 block, and comes from a derivative without a read.
    let outward = 2 * (pixel & vec2i(1)) - 1;
    let near_x = centre - f32(outward.x) * dpdxFine(centre);
    let far_x = scene_at(pixel + vec2i(outward.x, 0));
    let near_y = centre - f32(outward.y) * dpdyFine(centre);
    let far_y = scene_at(pixel + vec2i(0, outward.y));
    let across = abs(brightness(near_x) - brightness(far_x));
    let down = abs(brightness(near_y) - brightness(far_y));
    let along_edge = mix(near_y + far_y, near_x + far_x, down / (across + down + 1e-5));
    let blended = 0.28 * centre + 0.22 * along_edge + 0.07 * (near_x + far_x + near_y + far_y);
    return mix(centre, blended, smoothstep(0.02, 0.09, max(across, down)));
}

// Leaves darks alone and rolls highlights off toward white.
fn tone_mapped(light: vec3f) -> vec3f {
    let spill = 0.08 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    let lifted = light + spill;
    return lifted * inverseSqrt(1.0 + lifted * lifted);
}

// A fit to the sRGB curve, within a quarter of a step. Square roots cost a software adapter far less than `pow`.
fn to_srgb(linear: vec3f) -> vec3f {
    let half = sqrt(linear);
    let quarter = sqrt(half);
    let curved = 0.83308 * half + 0.29899 * quarter - 0.05559 * linear - 0.07708;
    return select(curved, 12.92 * linear, linear <= vec3f(0.0031308));
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    var light: vec3f;
    if SMOOTH_EDGES {
        light = smoothed(vec2i(pixel.clip.xy));
    } else {
        light = scene_at(vec2i(pixel.clip.xy));
    }
    let corners = smoothstep(0.3, 2.0, dot(pixel.from_centre, pixel.from_centre));
    let color = tone_mapped(light * (1.25 * globals.exposure) * (1.0 - globals.vignette * corners));
    let graded = saturate(mix(vec3f(dot(color, LUMA)), color, globals.saturation));
    // Half a step of noise hides banding in the sky.
    return vec4f(to_srgb(graded) + (hash(pixel.clip.xy) - 0.5) / 255.0, 1.0);
}
