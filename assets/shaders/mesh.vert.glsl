#version 100
// Places every shape but the parallax layers.

attribute vec2 position;
attribute vec4 dark_colour; // the colour out of the lamp's reach, and its alpha
attribute vec4 lit_colour;  // the colour in full lamplight; a is how far the wind bends the point

uniform vec4 view;       // tiles to the screen: xy scales, zw shifts
uniform vec4 spill_view; // the same, to the map of light that soaks into walls
uniform vec4 lamp;       // xy: where, z: radius
uniform float time;      // seconds
uniform float nearness;  // from 0 to 1

varying vec4 dark;
varying vec3 lit;
varying vec2 spill_uv;
varying vec2 from_lamp; // in radii

void main() {
    float wind = sin(time * 1.3 + position.x * 0.6 + position.y * 0.25) + 0.4 * sin(time * 2.3 + position.x * 1.1);
    vec2 place = position + vec2(wind * lit_colour.a / 510.0, 0.0);
    dark = dark_colour / 255.0;
    lit = lit_colour.rgb / 255.0;
    spill_uv = (place * spill_view.xy + spill_view.zw) * 0.5 + 0.5;
    from_lamp = (place - lamp.xy) / lamp.z;
    gl_Position = vec4(place * view.xy + view.zw, 1.0 - nearness, 1.0);
}
