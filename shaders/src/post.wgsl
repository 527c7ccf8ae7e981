// Smooths edges, maps light to the screen's range, drains the colour, and encodes sRGB, once and last.

// Off where multisampling has smoothed them already.
override SMOOTH_EDGES: bool = true;
// Each is on only while a track needs it, so that an ordinary frame pays for neither.
override TINTED: bool = false;
override SMEARED: bool = false;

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

// Blur and split share their reads: each lies further along the line to the centre, and leans from red to blue.
fn smeared(pixel: Pixel) -> vec3f {
    let reads = select(12, 4, SMOOTH_EDGES);
    let inward = (globals.lens_centre - pixel.from_centre) * vec2f(0.5, -0.5) * vec2f(textureDimensions(scene));
    let streak = 0.16 * globals.blur;
    let fringe = 0.05 * globals.split;
    let lean = fringe / (fringe + 0.3 * streak);
    // An even dither fills the gaps between so few reads.
    let dither = fract(dot(pixel.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    let stride = inward * (streak + fringe) / f32(reads);
    var at = pixel.clip.xy - 0.5 * fringe * inward + stride * (0.5 + dither * streak / (streak + fringe));
    var sum = vec3f(0.0);
    var weights = vec3f(0.0);
    for (var read = 0; read < reads; read++) {
        let along = (f32(read) + 0.5) / f32(reads);
        let weight = mix(vec3f(1.0), saturate(1.0 - 2.4 * abs(along - vec3f(0.1, 0.5, 0.9))), lean);
        sum += weight * min(scene_at(vec2i(at)), vec3f(4.0));
        weights += weight;
        at += stride;
    }
    return sum / weights;
}

// Ink on paper: what is bright goes black, among lines that rush at the centre.
fn stark(color: vec3f, from_centre: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(scene));
    let away = (from_centre - globals.lens_centre) * vec2f(size.x / size.y, 1.0);
    let radius = length(away);
    // Stands in for the angle, which would cost far more.
    let bearing = 60.0 * (1.0 + away.x / (abs(away.x) + abs(away.y) + 1e-5)) * sign(away.y);
    let starts = 0.55 + 2.6 * hash(vec2f(floor(bearing), 7.0));
    let rush = saturate(6.0 * (0.55 * (radius - starts) - abs(fract(bearing) - 0.5)));
    let ink = max(smoothstep(0.24, 0.3, dot(color, LUMA)), rush);
    return globals.stark.rgb * (1.0 - 0.995 * ink);
}

fn tinted(graded: vec3f, from_centre: vec2f) -> vec3f {
    let edges = smoothstep(0.1, 1.5, dot(from_centre, from_centre));
    var color = mix(graded, globals.lens_vignette.rgb, globals.lens_vignette.a * edges);
    color = mix(color, stark(graded, from_centre), globals.stark.a);
    // Squared, since the eye sees a little light as a lot.
    color = mix(color, globals.lens_flash.rgb, globals.lens_flash.a * globals.lens_flash.a);
    // At their widest, the bars leave 2.39 to 1 of a picture of 16 to 9.
    return color * step(abs(from_centre.y), 1.0 - 0.256 * globals.letterbox);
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
    if SMEARED {
        light = smeared(pixel);
    } else if SMOOTH_EDGES {
        light = smoothed(vec2i(pixel.clip.xy));
    } else {
        light = scene_at(vec2i(pixel.clip.xy));
    }
    let corners = smoothstep(0.3, 2.0, dot(pixel.from_centre, pixel.from_centre));
    let color = tone_mapped(light * (1.25 * globals.exposure) * (1.0 - globals.vignette * corners));
    var graded = saturate(mix(vec3f(dot(color, LUMA)), color, globals.saturation));
    if TINTED {
        graded = tinted(graded, pixel.from_centre);
    }
    // Half a step of noise hides banding in the sky.
    return vec4f(to_srgb(graded) + (hash(pixel.clip.xy) - 0.5) / 255.0, 1.0);
}
