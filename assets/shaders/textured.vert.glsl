#version 100
// A map's tiles, and sprites.

attribute vec2 position;
attribute vec2 texel;        // in pixels of the image
attribute vec4 texel_bounds; // the middles of the first and the last pixel that may be read
attribute vec4 tint;         // a factor on the colour and the alpha
attribute vec4 shading;      // x: 1 if the edge of sight shows on it, y: layer gaps behind the bodies, z: flash

uniform vec4 view;          // tiles to the screen: xy scales, zw shifts
uniform vec4 spill_view;    // the same, to the images of the light
uniform vec2 art_size;      // in pixels
uniform float out_of_sight; // 1 while what the player cannot see is drawn
uniform float nearness;     // the depth of the bodies
uniform float layer_gap;    // ambient.layer_gap

varying vec2 uv;
varying vec4 uv_bounds;
varying vec4 colour;
varying float flash; // 1 is all the colour of the tint
varying vec4 place; // xy: in the images of the light, z: how much of it is caught, w: the depth

void main() {
    uv = texel / art_size;
    uv_bounds = texel_bounds / art_size.xyxy;
    colour = tint / 255.0;
    flash = shading.z / 255.0;
    place.xy = (position * spill_view.xy + spill_view.zw) * 0.5 + 0.5;
    place.zw = vec2(1.0 - 0.85 * out_of_sight * shading.x, nearness - layer_gap * shading.y);
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
}
