#version 100
// Keeps what is bright enough to bloom.
precision highp float;

varying vec2 uv;

uniform sampler2D image;
uniform vec2 reach; // a quarter of this target's pixel
uniform vec2 bloom; // x: light.bloom, y: light.bloom_threshold

vec3 excess(vec2 offset) {
    vec3 colour = texture2D(image, uv + offset).rgb;
    float peak = max(colour.r, max(colour.g, colour.b));
    return colour * clamp((peak - bloom.y) / (1.001 - bloom.y), 0.0, 1.0);
}

void main() {
    vec2 across = vec2(reach.x, -reach.y);
    gl_FragColor = vec4((excess(reach) + excess(-reach) + excess(across) + excess(-across)) * 0.25, 1.0);
}
