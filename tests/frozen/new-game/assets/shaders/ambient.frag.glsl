#version 100
// Ambient shadows: what is a little nearer than a pixel, and close to it on screen, darkens it.
precision highp float;

varying vec4 samples[8];

uniform sampler2D image; // the depth map, which is as large as this pass
uniform vec2 reach;      // one pixel
uniform vec3 occlusion;  // ambient.threshold, ambient.cutoff, ambient.strength

void main() {
    float own = texture2D(image, gl_FragCoord.xy * reach).r;
    vec2 darkness = vec2(0.0);
    for (int i = 0; i < 8; i++) {
        vec2 nearer = vec2(texture2D(image, samples[i].xy).r, texture2D(image, samples[i].zw).r) - own;
        darkness += (1.0 - step(nearer, occlusion.xx)) * max(occlusion.y - nearer, 0.0);
    }
    gl_FragColor = vec4(vec3(1.0 - (darkness.x + darkness.y) * occlusion.z), 1.0);
}
