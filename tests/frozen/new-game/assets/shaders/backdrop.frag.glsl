#version 100
// One parallax layer, with mist lying at its foot.
precision highp float;

varying vec4 colour;
varying vec4 mist;

void main() {
    float low = clamp(mist.a, 0.0, 1.0);
    gl_FragColor = vec4(colour.rgb + mist.rgb * low * low, colour.a);
}
