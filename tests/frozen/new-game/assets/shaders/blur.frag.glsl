#version 100
// Half of a Gaussian blur: once across, then once down.
precision highp float;

varying vec2 uv;

uniform sampler2D image;
uniform vec2 reach; // to the farthest sample

vec4 pair(float share) {
    return texture2D(image, uv + reach * share) + texture2D(image, uv - reach * share);
}

void main() {
    gl_FragColor = texture2D(image, uv) * 0.26 + pair(0.33) * 0.21 + pair(0.67) * 0.115 + pair(1.0) * 0.045;
}
