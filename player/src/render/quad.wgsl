// Draws `paint::Quad`s. Colours are premultiplied and blended in sRGB, as in the programs that the art was made in.

// How many textures the batch may use.
override TEXTURES: u32;
// Whether it has shapes, hard edges or art that is shown small.
override INTRICATE: bool;
// Whether it has spots.
override SPOTS: bool;
// Whether the target encodes to sRGB by itself.
override ENCODES: bool;

const FLIP_X = 16u;
const FLIP_Y = 32u;
const TRANSPOSE = 64u;
const HARD_EDGED = 128u;
const ACROSS = 256u;
const NO_MARGIN = 512u;
const ADD = 1024u;
const SPOT = 4096u;

// The levels of a pixel-art light.
const LIGHT_STEPS = 6.0;

// The picture's width and height.
@group(0) @binding(0) var<uniform> surface: vec4f;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var texture1: texture_2d<f32>;
@group(0) @binding(3) var texture2: texture_2d<f32>;
@group(0) @binding(4) var texture3: texture_2d<f32>;
@group(0) @binding(5) var texture4: texture_2d<f32>;
@group(0) @binding(6) var texture5: texture_2d<f32>;
@group(0) @binding(7) var texture6: texture_2d<f32>;
@group(0) @binding(8) var texture7: texture_2d<f32>;
@group(0) @binding(9) var texture8: texture_2d<f32>;

struct Quad {
    @location(0) first_corners: vec4f,
    @location(1) last_corners: vec4f,
    @location(2) frame: vec4f,
    @location(3) texels: vec4f,
    // The shape, then the angle.
    @location(4) shape: vec4f,
    @location(5) texture_size: vec2u,
    @location(6) first_color: vec4f,
    @location(7) last_color: vec4f,
    @location(8) flags: u32,
}

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    // The texel; then the offset from the frame's middle.
    @location(1) place: vec4f,
    // The least and the greatest texel that may be sampled.
    @location(2) @interpolate(flat, either) bounds: vec4f,
    // Texels to a pixel; then the size of a texel in the texture.
    @location(3) @interpolate(flat, either) scale: vec4f,
    @location(4) @interpolate(flat, either) shape: vec3f,
    @location(5) @interpolate(flat, either) half_size: vec2f,
    @location(6) @interpolate(flat, either) flags: u32,
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn corner(@builtin(vertex_index) index: u32, quad: Quad) -> Pixel {
    let upper = select(quad.first_corners.xy, quad.first_corners.zw, index == 1u);
    let lower = select(quad.last_corners.xy, quad.last_corners.zw, index == 2u);
    let at = select(upper, lower, index >= 2u);
    let size = max(quad.frame.zw - quad.frame.xy, vec2f(1e-6));
    var share = (at - quad.frame.xy) / size;
    if quad.shape.w != 0.0 {
        let back = vec2f(cos(quad.shape.w), -sin(quad.shape.w));
        share = mat2x2f(back.x, back.y, -back.y, back.x) * ((share - 0.5) * size) / size + 0.5;
    }
    let mirrored = select(share, 1.0 - share, vec2<bool>((quad.flags & FLIP_X) != 0u, (quad.flags & FLIP_Y) != 0u));
    let transposed = (quad.flags & TRANSPOSE) != 0u;
    let margin = select(0.5, -0.5, (quad.flags & NO_MARGIN) != 0u);
    let along = saturate(select(share.y, share.x, (quad.flags & ACROSS) != 0u));

    var out: Pixel;
    out.position = vec4f(at / surface.xy * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    out.color = mix(premultiplied(quad.first_color), premultiplied(quad.last_color), along);
    out.color.a = select(out.color.a, 0.0, (quad.flags & ADD) != 0u);
    out.place = vec4f(quad.texels.xy + select(mirrored, mirrored.yx, transposed) * quad.texels.zw, (share - 0.5) * size);
    out.bounds = vec4f(quad.texels.xy - margin, quad.texels.xy + quad.texels.zw + margin);
    out.scale = vec4f(quad.texels.zw / select(size, size.yx, transposed), 1.0 / max(vec2f(quad.texture_size), vec2f(1.0)));
    out.shape = quad.shape.xyz;
    out.half_size = size / 2.0;
    out.flags = quad.flags;
    return out;
}

fn fetch(texture: u32, at: vec2f) -> vec4f {
    if TEXTURES >= 8u && texture == 8u { return textureSampleLevel(texture8, bilinear, at, 0.0); }
    if TEXTURES >= 7u && texture == 7u { return textureSampleLevel(texture7, bilinear, at, 0.0); }
    if TEXTURES >= 6u && texture == 6u { return textureSampleLevel(texture6, bilinear, at, 0.0); }
    if TEXTURES >= 5u && texture == 5u { return textureSampleLevel(texture5, bilinear, at, 0.0); }
    if TEXTURES >= 4u && texture == 4u { return textureSampleLevel(texture4, bilinear, at, 0.0); }
    if TEXTURES >= 3u && texture == 3u { return textureSampleLevel(texture3, bilinear, at, 0.0); }
    if TEXTURES >= 2u && texture == 2u { return textureSampleLevel(texture2, bilinear, at, 0.0); }
    return textureSampleLevel(texture1, bilinear, at, 0.0);
}

fn image(pixel: Pixel) -> vec4f {
    if !INTRICATE {
        return fetch(pixel.flags & 15u, clamp(pixel.place.xy, pixel.bounds.xy, pixel.bounds.zw) * pixel.scale.zw);
    }
    let footprint = pixel.scale.xy;
    var texel = pixel.place.xy;
    if (pixel.flags & HARD_EDGED) != 0u {
        // Blend only in the one pixel that a texel's edge crosses; at a whole scale that is none.
        let edge = round(texel);
        texel = edge + clamp((texel - edge) / min(footprint, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    }
    // Atlases have no mipmaps, which would bleed between pieces: art shown small is averaged over a grid.
    let side = clamp(ceil(max(footprint.x, footprint.y) / 2.0), 1.0, 4.0);
    var sum = vec4f(0.0);
    for (var tap = 0.5; tap < side * side; tap += 1.0) {
        let row = floor(tap / side);
        let offset = (vec2f(tap - row * side, row + 0.5) / side - 0.5) * footprint;
        sum += fetch(pixel.flags & 15u, clamp(texel + offset, pixel.bounds.xy, pixel.bounds.zw) * pixel.scale.zw);
    }
    return sum / (side * side);
}

fn coverage(pixel: Pixel) -> f32 {
    let radius = min(pixel.shape.x, min(pixel.half_size.x, pixel.half_size.y));
    let past = abs(pixel.place.zw) - pixel.half_size + radius;
    let outside = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    if pixel.shape.z > 1.0 {
        return 1.0 - smoothstep(-pixel.shape.z, pixel.shape.z, outside);
    }
    let hollow = select(0.0, saturate(0.5 - outside - pixel.shape.y), pixel.shape.y > 0.0);
    return saturate(0.5 - outside) - hollow;
}

// A four by four ordered dither, from 0 to 1.
fn dither(cell: vec2f) -> f32 {
    let fine = floor(cell);
    let coarse = floor(cell / 2.0);
    return fract(fine.x / 2.0 + fine.y * fine.y * 0.75) + fract(coarse.x / 2.0 + coarse.y * coarse.y * 0.75) / 4.0;
}

// The coverage of a `paint::Spot`. Its texels are pixels, or for pixel art its cells; its shape is its form and number.
fn spot(pixel: Pixel) -> f32 {
    let size = pixel.bounds.zw - 0.5;
    let is_hard = (pixel.flags & HARD_EDGED) != 0u;
    let at = select(pixel.place.xy, floor(pixel.place.xy) + 0.5, is_hard);
    let number = pixel.shape.y;
    let radius = length(at / size * 2.0 - 1.0);
    let half_side = min(size.x, size.y) / 2.0;
    if pixel.shape.x < 0.5 {
        let soft = 1.0 - smoothstep(1.0 - max(number, 1.0 / half_side), 1.0, radius);
        return select(soft, step(radius, max(0.9, 1.0 - 0.15 / half_side)), is_hard);
    }
    if pixel.shape.x < 1.5 {
        let level = pow(max(smoothstep(0.0, 0.8, 1.0 - radius), 1e-6), number);
        return select(level, floor(level * LIGHT_STEPS + 0.25 + dither(at) / 2.0) / LIGHT_STEPS, is_hard);
    }
    if pixel.shape.x < 2.5 {
        let span = size - 2.0 * number;
        let along = saturate(dot(at - number, span) / max(dot(span, span), 1e-6));
        let away = length(at - number - span * along);
        // A pixel-art line has one run of cells for each step along its longer side.
        let slope = max(max(span.x, span.y), 1e-6) / max(length(span), 1e-6);
        let covered = select(saturate((number - away) * 2.0), step(away, number * slope + 1e-3), is_hard);
        return covered * mix(0.3, 1.0, along);
    }
    return select(saturate((radius - 1.0) * half_side + 0.5), step(1.0, radius), is_hard);
}

@fragment
fn paint(pixel: Pixel) -> @location(0) vec4f {
    var color = pixel.color;
    if TEXTURES > 0u && (pixel.flags & 15u) != 0u {
        color *= image(pixel);
    }
    if INTRICATE && pixel.shape.z > 0.0 {
        color *= coverage(pixel);
    }
    if SPOTS && (pixel.flags & SPOT) != 0u {
        color *= spot(pixel);
    }
    if ENCODES {
        let alpha = select(max(color.a, 1e-4), 1.0, (pixel.flags & ADD) != 0u);
        color = vec4f(pow(color.rgb / alpha, vec3f(2.2)) * alpha, color.a);
    }
    return color;
}
