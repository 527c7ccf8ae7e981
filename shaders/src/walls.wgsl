// Every wall is a texel, and each row of texels is one instance: a software adapter pays dearly for an
// instance. They rise and sink here, so the texture changes only where one fades.

// It draws only the see-through walls, whose opacities are in the second row of their texture.
override FADED: bool = false;

@group(2) @binding(0) var walls: texture_2d<f32>;
// In its place for the deferred pass: the bits of what `surface` wrote.
@group(2) @binding(0) var surfaces: texture_2d<u32>;

const HALF_WIDTH = 0.45;
const BEVEL = 0.045;
const COURSE = 0.3;

struct WallSurface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat) normal: vec3f,
    // The middle of its top.
    @location(2) @interpolate(flat) top: vec3f,
    @location(3) @interpolate(flat) albedo: vec4f,
}

// A texel holds the wall's centre, and its full height in the standing maze and in the sinking one.
// The heights are negative while it is see-through.
fn wall_at(vertex: u32, row: u32) -> vec4f {
    return textureLoad(walls, vec2u(vertex / 12u, row), 0);
}

fn top_of(centre: vec2f, heights: vec2f) -> vec3f {
    return vec3f(centre.x, max(heights.x * globals.risen, heights.y * globals.remains), centre.y);
}

fn place(top: vec3f, local: vec3f) -> vec3f {
    // A wall with no height collapses to a point, so its top does not fight the floor.
    let width = select(0.0, HALF_WIDTH, top.y > 0.004);
    return vec3f(top.x + width * local.x, top.y * (0.5 + 0.5 * local.y), top.z + width * local.z);
}

@vertex
fn shadow(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> @builtin(position) vec4f {
    let wall = wall_at(index, row);
    return globals.sun_projection * vec4f(place(top_of(wall.xy, abs(wall.zw)), box_corner(index % 12u, globals.to_sun).local), 1.0);
}

fn albedo_of(top: vec3f) -> vec3f {
    let column = (top.x - globals.arena_corner.x - 0.5) / max(globals.arena_size.x - 1.0, 1.0);
    return mix(globals.first_color, globals.last_color, column) * (0.86 + 0.22 * hash(top.xz));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> WallSurface {
    let wall = wall_at(index, row);
    let top = top_of(wall.xy, wall.zw);
    let corner = box_corner(index % 12u, globals.eye - top);
    let position = place(top, corner.local);
    var opacity = 1.0;
    if FADED {
        opacity = wall_at(index, 1u).x;
    }
    return WallSurface(globals.view_projection * vec4f(position, 1.0), position, corner.normal, top, vec4f(albedo_of(top), opacity));
}

fn shaded(wall: WallSurface) -> vec4f {
    let local = wall.position - wall.top;
    let pixel = pixel_width(wall.position);
    let detail = saturate(0.045 / pixel);
    // Tilting the normal near an edge lights the box as if it were chamfered.
    let past_bevel = vec3f(abs(local.x) - HALF_WIDTH, local.y, abs(local.z) - HALF_WIDTH) + BEVEL;
    let bevel = saturate(0.5 + past_bevel / pixel) * (1.0 - abs(wall.normal)) * detail;
    let normal = normalize(wall.normal + bevel * vec3f(sign(local.x), 1.0, sign(local.z)));

    var albedo = wall.albedo.rgb * (1.0 + 0.16 * max(bevel.x, max(bevel.y, bevel.z)));
    if wall.normal.y < 0.5 {
        // Courses count down from the top, so they ride up with the wall.
        let course = round(-local.y / COURSE);
        let joint = inside(abs(-local.y - course * COURSE) - 0.008, pixel) * min(course, 1.0) * detail;
        albedo *= (0.9 + 0.16 * hash(wall.top.xz * 7.0 + floor(-local.y / COURSE))) * (1.0 - 0.3 * joint);
    } else {
        let inset = max(abs(local.x), abs(local.z));
        albedo *= 0.92 - 0.1 * inside(inset - 0.3, pixel) * detail;
    }
    let openness = 0.38 + 0.62 * smoothstep(-0.1, 0.75, wall.position.y);
    let light = light_on(wall.position, normal, sunlit(wall.position, wall.normal), openness);
    let color = vec4f(misted(albedo * light, wall.position), 1.0);
    if FADED {
        // Its edges fade less, so that it can still be seen to stand there.
        return color * mix(wall.albedo.a, sqrt(wall.albedo.a), max(bevel.x, max(bevel.y, bevel.z)));
    }
    return color;
}

@fragment
fn fragment(wall: WallSurface) -> @location(0) vec4f {
    return shaded(wall);
}

// The point that shows, and the wall's height, which is negative on a side.
@fragment
fn surface(wall: WallSurface) -> @location(0) vec4u {
    return bitcast<vec4u>(vec4f(wall.position, select(-wall.top.y, wall.top.y, wall.normal.y > 0.5)));
}

// The arena as a box with no lid, which lies behind every wall from wherever it is seen. Each of two instances has
// two of its sides. Their number is twice its height, and the first also has its floor.
@vertex
fn hull(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let is_first = (instance & 1u) == 0u;
    var local = box_corner(index, vec3f(select(-1.0, 1.0, is_first))).local;
    if index < 4u {
        local = select(vec3f(0.0), local * vec3f(1.0, -1.0, 1.0), is_first);
    }
    let flat = globals.arena_corner + globals.arena_size * (0.5 + 0.5 * local.xz);
    return globals.view_projection * vec4f(flat.x, f32(instance >> 1u) * (0.5 + 0.5 * local.y), flat.y, 1.0);
}

struct Deferred {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn deferred(@builtin(position) pixel: vec4f) -> Deferred {
    let seen = bitcast<vec4f>(textureLoad(surfaces, vec2u(pixel.xy), 0));
    if seen.w == 0.0 {
        discard;
    }
    let centre = globals.arena_corner + floor(seen.xz - globals.arena_corner) + 0.5;
    let out = seen.xz - centre;
    let side = select(vec3f(0.0, 0.0, sign(out.y)), vec3f(sign(out.x), 0.0, 0.0), abs(out.x) > abs(out.y));
    let normal = select(side, vec3f(0.0, 1.0, 0.0), seen.w > 0.0);
    let top = vec3f(centre.x, abs(seen.w), centre.y);
    let clip = globals.view_projection * vec4f(seen.xyz, 1.0);
    return Deferred(shaded(WallSurface(clip, seen.xyz, normal, top, vec4f(albedo_of(top), 1.0))), clip.z / clip.w);
}
