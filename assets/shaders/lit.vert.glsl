#version 100
// Terrain and bodies: each corner blends from its dark colour to its lit one.

attribute vec2 position;
attribute vec4 dark_colour; // the colour out of the lamp's reach
attribute vec4 lit_colour;  // the colour in full lamplight; a is how far the wind bends the point

uniform sampler2D image;  // all light, blurred into the walls
uniform sampler2D second; // the same, of only the lights that creatures carry
uniform float has_lights; // 1 if there are any of those
uniform vec4 view;        // tiles to the screen: xy scales, zw shifts
uniform vec4 spill_view;  // the same, to those images
uniform float time;       // seconds

varying vec3 colour;

void main() {
    float wind = sin(time * 1.3 + position.x * 0.6 + position.y * 0.25) + 0.4 * sin(time * 2.3 + position.x * 1.1);
    vec2 place = position + vec2(wind * lit_colour.a / 510.0, 0.0);
    vec2 uv = (place * spill_view.xy + spill_view.zw) * 0.5 + 0.5;
    float light = texture2D(image, uv).r;
    vec3 lit = lit_colour.rgb;
    if (has_lights > 0.0) {
        // A carried light brightens as much as the lamp would, but in its own colour.
        vec3 carried = texture2D(second, uv).rgb;
        float strength = max(max(carried.r, carried.g), max(carried.b, 0.001));
        vec3 gain = lit - dark_colour.rgb;
        light += strength - carried.r;
        lit = mix(lit, dark_colour.rgb + carried / strength * max(gain.r, gain.g), strength / max(light, strength));
    }
    colour = mix(dark_colour.rgb, lit, min(light * 3.0, 1.0)) / 255.0;
    gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
}
