#version 100
// Places one parallax layer and fades it into the haze.

attribute vec2 position;
attribute vec4 dark_colour; // r: the shape's lightness; 128 is the layer's own
attribute vec4 lit_colour;  // r: how much lamplight it catches, a: how far the wind bends it

uniform vec4 view;      // tiles to the screen: xy scales, zw shifts
uniform float time;     // seconds
uniform float nearness; // nearer layers are drawn first, and hide the others
uniform vec3 sky;       // the air at the top of the screen
uniform vec3 haze;      // the air low down
uniform vec3 shade;     // a layer with no air in front of it
uniform vec4 layer;     // x: fog, y: more fog at the water line, z: lamplight caught, w: caught by the air

varying vec4 colour; // a: how much lamplight the pixel catches
varying vec4 mist;   // rgb: what the mist adds, a: 1 at the water line and 0 where the mist ends

void main() {
    float wind = sin(time * 1.3 + position.x * 0.6 + position.y * 0.25) + 0.4 * sin(time * 2.3 + position.x * 1.1);
    vec2 screen = (position + vec2(wind * lit_colour.a / 510.0, 0.0)) * view.xy + view.zw;
    vec3 air = mix(haze, sky, screen.y * 0.6 + 0.4);
    float lightness = dark_colour.r / 127.5;
    colour = vec4(mix(shade, air, layer.x) * lightness, layer.w + layer.z * lit_colour.r / 255.0);
    mist = vec4((air - shade) * layer.y * lightness, 1.0 + position.y * 0.11);
    gl_Position = vec4(screen, 1.0 - nearness, 1.0);
}
