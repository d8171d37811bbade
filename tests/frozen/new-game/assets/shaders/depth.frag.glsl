#version 100
// One grey for a whole layer: brighter is nearer.
precision highp float;

uniform float nearness;

void main() {
    gl_FragColor = vec4(vec3(nearness), 1.0);
}
