#version 100
// Terrain and bodies: each corner blends from its dark colour to its lit one.

attribute vec2 position;
attribute vec4 dark_colour; // the colour out of the lamp's reach
attribute vec4 lit_colour;  // the colour in full lamplight; a is how far the wind bends the point

uniform sampler2D image; // the lamp's light, blurred into the walls
uniform vec4 view;       // tiles to the screen: xy scales, zw shifts
uniform vec4 spill_view; // the same, to that image
uniform float time;      // seconds

varying vec3 colour;

void main() {
    float wind = sin(time * 1.3 + position.x * 0.6 + position.y * 0.25) + 0.4 * sin(time * 2.3 + position.x * 1.1);
    vec2 place = position + vec2(wind * lit_colour.a / 510.0, 0.0);
    float light = texture2D(image, (place * spill_view.xy + spill_view.zw) * 0.5 + 0.5).r;
    colour = mix(dark_colour.rgb, lit_colour.rgb, min(light * 3.0, 1.0)) / 255.0;
    gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
}
