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
    let left = scene_at(pixel - vec2i(1, 0));
    let right = scene_at(pixel + vec2i(1, 0));
    let above = scene_at(pixel - vec2i(0, 1));
    let below = scene_at(pixel + vec2i(0, 1));
    let across = abs(brightness(left) - brightness(right));
    let down = abs(brightness(above) - brightness(below));
    let along_edge = mix(above + below, left + right, down / (across + down + 1e-5));
    let blended = 0.28 * centre + 0.22 * along_edge + 0.07 * (left + right + above + below);
    return mix(centre, blended, smoothstep(0.02, 0.09, max(across, down)));
}

// Leaves darks alone and rolls highlights off toward white.
fn tone_mapped(light: vec3f) -> vec3f {
    let spill = 0.08 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    let lifted = light + spill;
    return lifted * inverseSqrt(1.0 + lifted * lifted);
}

fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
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
