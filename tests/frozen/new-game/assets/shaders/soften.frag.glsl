#version 100
// Blurs the shadows into alpha, with the bloom beside them, so that the last pass reads both at once.
precision highp float;

varying vec2 uv;

uniform sampler2D image;  // the ambient shadows
uniform sampler2D second; // the bloom
uniform vec2 reach;       // ambient.blur
uniform vec2 bloom;       // x: light.bloom

void main() {
    vec2 across = vec2(reach.x, -reach.y);
    float open = texture2D(image, uv + reach).r + texture2D(image, uv - reach).r
        + texture2D(image, uv + across).r + texture2D(image, uv - across).r;
    gl_FragColor = vec4(texture2D(second, uv).rgb * bloom.x, open * 0.25);
}
