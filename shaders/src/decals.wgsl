// Flat marks on or above the floor, each drawn from a formula.

const SPOT = 0u;
const RING = 1u;
const TILE = 2u;
const CHEVRONS = 3u;
const SECTOR = 4u;
const SWEEP = 5u;

// Stains have a pipeline of their own, since a software adapter runs every case of a switch.
override IS_STAIN: bool = false;

struct Decal {
    @location(0) centre: vec3f,
    @location(1) radius: f32,
    @location(2) color: vec4f,
    @location(3) heading: f32,
    @location(4) figure: u32,
    @location(5) shape: vec2f,
}

struct Mark {
    @builtin(position) clip: vec4f,
    // From -1 to 1; y runs along the heading.
    @location(0) local: vec2f,
    @location(1) position: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) figure: u32,
    @location(4) @interpolate(flat) shape: vec2f,
    @location(5) @interpolate(flat) pixel: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, decal: Decal) -> Mark {
    let local = quad_corner(index);
    let ahead = vec3f(sin(decal.heading), 0.0, cos(decal.heading));
    let position = decal.centre + decal.radius * (ahead * local.y + vec3f(ahead.z, 0.0, -ahead.x) * local.x);
    // Sliding toward the eye clears the floor's depth without moving the mark in the picture.
    let clip = globals.view_projection * vec4f(mix(position, globals.eye, 0.002), 1.0);
    return Mark(clip, local, position, decal.color, decal.figure, decal.shape, pixel_width(decal.centre) / decal.radius);
}

fn band(distance: f32, width: f32, pixel: f32) -> f32 {
    return inside(abs(distance + 0.5 * width + pixel) - 0.5 * width, pixel);
}

fn coverage(mark: Mark) -> f32 {
    let radius = length(mark.local);
    switch mark.figure {
        case RING: {
            return band(radius - 1.0, mark.shape.x, mark.pixel);
        }
        case TILE: {
            let square = length(max(abs(mark.local) - 0.82, vec2f(0.0))) - 0.18;
            return max(band(square, 0.07, mark.pixel), mark.shape.x * inside(square + mark.pixel, mark.pixel));
        }
        case CHEVRONS: {
            let along = mark.local.y + 0.8 * abs(mark.local.x);
            let stripe = inside(abs(fract(1.5 * along - mark.shape.x) - 0.5) - 0.2, 2.0 * mark.pixel);
            return stripe * inside(abs(mark.local.x) - 0.62, mark.pixel) * (1.0 - smoothstep(0.45, 0.85, abs(along - 0.25)));
        }
        case SECTOR: {
            let past_side = abs(atan2(mark.local.x, mark.local.y)) - mark.shape.x;
            let edge = max(radius - 1.0, select(past_side * radius, -1.0, mark.shape.x > 3.14));
            let filled = inside(edge + mark.pixel, mark.pixel) * (0.08 + 0.36 * inside(radius - mark.shape.y, mark.pixel));
            return max(band(edge, 0.035, mark.pixel), filled);
        }
        case SWEEP: {
            let along = atan2(mark.local.x, mark.local.y) / max(mark.shape.x, 1e-3);
            let lead = saturate(select(0.5 + 0.5 * along * mark.shape.y, 0.8, mark.shape.y == 0.0));
            let blade = smoothstep(0.93 - 0.55 * lead, 1.0, radius) * inside(radius - 1.0 + mark.pixel, mark.pixel);
            return blade * lead * inside(abs(along) - 1.0, 0.04);
        }
        case SPOT, default: {
            return 1.0 - smoothstep(0.0, 1.0, radius);
        }
    }
}

fn splat(mark: Mark) -> f32 {
    let radius = length(mark.local);
    // Noise eats into a pool from its edge, and leaves drops that stretch along the throw.
    let pool = length((mark.local + vec2f(0.0, 0.2)) * vec2f(1.5, 1.1));
    let ragged = noise(mark.local * vec2f(4.0, 2.6) + mark.shape.x) + 0.55 * noise(mark.local * vec2f(11.0, 7.0) - mark.shape.x);
    return inside(0.95 * pool + 0.16 - ragged + 2.0 * smoothstep(0.8, 1.0, radius), 4.0 * mark.pixel);
}

@fragment
fn fragment(mark: Mark) -> @location(0) vec4f {
    if IS_STAIN {
        let up = vec3f(0.0, 1.0, 0.0);
        return vec4f(mark.color.rgb * light_on(mark.position, up, sunlit(mark.position, up), 0.7), mark.color.a) * splat(mark);
    } else {
        return mark.color * coverage(mark);
    }
}
