#version 100
// One pass by itself, for `gloam shot --pass`.
precision highp float;

varying vec2 uv;

uniform sampler2D image;
uniform float show_alpha; // 1 shows the alpha channel as grey

void main() {
    vec4 texel = texture2D(image, uv);
    gl_FragColor = vec4(mix(texel.rgb, texel.aaa, show_alpha), 1.0);
}
