// A stormy dusk. The arena stands on a height, so the horizon lies below eye level, where a camera
// that looks down can still see it.

const HORIZON_DIP = 0.375;

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ray {
    let corner = screen_corner(index);
    return Ray(vec4f(corner, 1.0, 1.0), globals.forward + globals.right * corner.x + globals.up * corner.y);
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

@fragment
fn fragment(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    // Bending the dip by the bearing keeps the horizon level in the picture.
    let ahead = normalize(globals.forward.xz);
    let height = direction.y * inverseSqrt(pow(max(dot(direction.xz, ahead), 0.05), 2.0) + direction.y * direction.y) + HORIZON_DIP;
    if height < -0.3 {
        return vec4f(MIST, 1.0);
    }
    let bearing = normalize(direction.xz + 1e-6);
    let sunset = pow(saturate(0.5 + 0.5 * dot(bearing, TO_SUNSET)), 9.0);
    var color = dusk(height, sunset) + FLASH_COLOR * (0.2 * globals.flash);
    if height > 0.0 {
        color = clouded(color, bearing, height, sunset);
    }
    if height < 0.04 {
        let angle = atan2(bearing.x, bearing.y);
        let haze = mix(vec3f(0.15, 0.085, 0.17), vec3f(0.42, 0.17, 0.17), sunset);
        for (var range = 0.0; range < 3.0; range += 1.0) {
            let below = 0.012 - range * 0.043 + (0.022 + 0.005 * range) * ridge(angle, range) - height;
            let rock = mix(haze, MIST * 0.62, 0.35 + range * 0.31);
            let valley = mix(haze, MIST, 0.2 + range * 0.4);
            color = mix(color, mix(rock, valley, smoothstep(0.0, 0.09, below)), inside(-below, 1.5 * globals.pixel_angle));
        }
    }
    return vec4f(color, 1.0);
}
