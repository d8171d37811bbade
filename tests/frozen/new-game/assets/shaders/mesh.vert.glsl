#version 100
// Places the shapes that the lamp does not light: the sky, glows, the fan and the depth map.

attribute vec2 position;
attribute vec4 dark_colour; // the colour and its alpha
attribute vec4 lit_colour;  // a: how far the wind bends the point

uniform vec4 view;       // tiles to the screen: xy scales, zw shifts
uniform vec4 lamp;       // xy: where, z: radius
uniform float time;      // seconds
uniform float nearness;  // from 0 to 1

varying vec4 dark;
varying vec2 from_lamp; // in radii

void main() {
    float wind = sin(time * 1.3 + position.x * 0.6 + position.y * 0.25) + 0.4 * sin(time * 2.3 + position.x * 1.1);
    vec2 place = position + vec2(wind * lit_colour.a / 510.0, 0.0);
    dark = dark_colour / 255.0;
    from_lamp = (place - lamp.xy) / lamp.z;
    gl_Position = vec4(place * view.xy + view.zw, 1.0 - nearness, 1.0);
}
