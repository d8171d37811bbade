#version 100
// Terrain and bodies: each point blends from its dark colour to its lit one.
precision highp float;

varying vec4 dark;
varying vec3 lit;
varying vec2 spill_uv;

uniform sampler2D image; // the lamp's light, blurred into the walls

void main() {
    float light = min(texture2D(image, spill_uv).r * 3.0, 1.0);
    gl_FragColor = vec4(mix(dark.rgb, lit, light), 1.0);
}
