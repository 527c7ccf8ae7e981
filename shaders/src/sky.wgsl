// A stormy dusk. The arena stands on a height, so the horizon lies below eye level, where a camera
// that looks down can still see it.

const HORIZON_DIP = 0.375;

// The sky is drawn in upright strips. What depends only on the bearing is worked out at their edges.
const STRIPS = 80.0;

// It is also drawn in bands, each with only what can show there, since a software adapter takes both sides of a branch.
// Below the lowest there is only the backdrop, to which the scene is cleared.
override HAS_CLOUDS: bool = true;
override HAS_HILLS: bool = true;

// Where a height falls in the picture, from -1 at its foot to 1.
fn level_of(height: f32) -> f32 {
    let above_centre = asin(clamp(height - HORIZON_DIP, -1.0, 1.0)) - asin(globals.forward.y);
    return clamp(tan(clamp(above_centre, -1.5, 1.5)) / length(globals.up), -1.0, 1.0);
}

struct Strip {
    @builtin(position) clip: vec4f,
    // The line of sight: how far it goes ahead, and how far up.
    @location(0) sight: vec2f,
    @location(1) bearing: vec2f,
    @location(2) sunset: f32,
    // The heights of the three ranges of hills, from the farthest.
    @location(3) ridges: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) band: u32) -> Strip {
    let edges = vec4f(level_of(-0.2), level_of(0.0), level_of(0.04), 1.0);
    let corner = vec2f(2.0 * f32(index >> 1u) / STRIPS - 1.0, edges[band + (index & 1u)]);
    let ahead = normalize(globals.forward.xz);
    let sight = globals.forward + globals.up * corner.y;
    let bearing = normalize(ahead + globals.right.xz * corner.x);
    let sunset = pow(saturate(0.5 + 0.5 * dot(bearing, TO_SUNSET)), 9.0);
    let angle = atan2(bearing.x, bearing.y);
    let peaks = vec3f(ridge(angle, 0.0), ridge(angle, 1.0), ridge(angle, 2.0));
    let ridges = vec3f(0.012, -0.031, -0.074) + vec3f(0.022, 0.027, 0.032) * peaks;
    return Strip(vec4f(corner, 1.0, 1.0), vec2f(dot(sight.xz, ahead), sight.y), bearing, sunset, ridges);
}

fn dusk(height: f32, sunset: f32) -> vec3f {
    let horizon = mix(vec3f(0.36, 0.15, 0.21), vec3f(1.35, 0.50, 0.16), sunset);
    let low = mix(vec3f(0.11, 0.075, 0.19), vec3f(0.36, 0.13, 0.20), sunset);
    let high = vec3f(0.022, 0.028, 0.080);
    return mix(mix(horizon, low, smoothstep(-0.02, 0.11, height)), high, smoothstep(0.04, 0.42, height));
}

fn clouded(sky: vec3f, bearing: vec2f, height: f32, sunset: f32) -> vec3f {
    let at = bearing * (1.1 / (height + 0.13)) + vec2f(globals.cloud_drift, 0.0);
    let cover = 0.55 * noise(at) + 0.3 * noise(at * 2.3 + 7.0) + 0.15 * noise(at * 5.1 + 3.0);
    let lit_edge = mix(vec3f(0.20, 0.11, 0.20), vec3f(0.85, 0.33, 0.18), sunset) * saturate(1.0 - 3.0 * height);
    let cloud = mix(lit_edge + 0.03, vec3f(0.030, 0.028, 0.062), smoothstep(0.48, 0.70, cover));
    let thickness = smoothstep(0.42, 0.58, cover) * smoothstep(0.0, 0.07, height);
    return mix(sky, cloud + FLASH_COLOR * (0.5 * globals.flash * cover), 0.88 * thickness);
}

// Whole-number frequencies, so a ridge meets itself after a full turn.
fn ridge(angle: f32, seed: f32) -> f32 {
    let peaks = 1.0 - 2.0 * abs(sin(angle * (4.0 + seed) + seed * 2.3));
    return 0.55 * peaks + 0.35 * sin(angle * (19.0 + 2.0 * seed) + seed) + 0.1 * sin(angle * 61.0 + seed * 5.0);
}

fn hills(sky: vec3f, haze: vec3f, range: f32, below: f32) -> vec3f {
    let rock = mix(haze, globals.backdrop * 0.62, 0.35 + range * 0.31);
    let valley = mix(haze, globals.backdrop, 0.2 + range * 0.4);
    return mix(sky, mix(rock, valley, smoothstep(0.0, 0.09, below)), inside(-below, 1.5 * globals.pixel_angle));
}

@fragment
fn fragment(strip: Strip) -> @location(0) vec4f {
    let height = normalize(vec2f(max(strip.sight.x, 0.05), strip.sight.y)).y + HORIZON_DIP;
    var color = dusk(height, strip.sunset) + FLASH_COLOR * (0.2 * globals.flash);
    if HAS_CLOUDS {
        color = clouded(color, strip.bearing, height, strip.sunset);
    }
    if HAS_HILLS {
        let haze = mix(vec3f(0.15, 0.085, 0.17), vec3f(0.42, 0.17, 0.17), strip.sunset);
        let below = strip.ridges - height;
        color = hills(hills(hills(color, haze, 0.0, below.x), haze, 1.0, below.y), haze, 2.0, below.z);
    }
    return vec4f(color, 1.0);
}
