// Draws each instance as a textured quad.

struct Transform { scale: vec2<f32>, offset: vec2<f32> }

@group(0) @binding(0) var<uniform> clip_from_scene: Transform;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat) region: vec4<f32>,
    @location(2) @interpolate(flat) tint: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) centre: vec2<f32>,
    @location(1) x_axis: vec2<f32>,
    @location(2) y_axis: vec2<f32>,
    @location(3) pixels: vec4<u32>,
    @location(4) tint: vec4<f32>,
) -> Fragment {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let point = centre + x_axis * (corner.x * 2.0 - 1.0) + y_axis * (corner.y * 2.0 - 1.0);
    let region = vec4<f32>(pixels);
    let position = vec4(point * clip_from_scene.scale + clip_from_scene.offset, 0.0, 1.0);
    return Fragment(position, mix(region.xy, region.zw, corner), region, tint);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    // Texels blend only within one screen pixel of their border: crisp at any scale, and with no shimmer.
    let border = floor(in.texel + 0.5);
    let sharp = border + clamp((in.texel - border) / max(fwidth(in.texel), vec2(0.0001)), vec2(-0.5), vec2(0.5));
    let inside = clamp(sharp, in.region.xy + 0.5, in.region.zw - 0.5);
    return textureSampleLevel(image, bilinear, inside / vec2<f32>(textureDimensions(image)), 0.0) * in.tint;
}
