#version 100
// Terrain and bodies. Their shapes are so small that lighting the corners is enough.
precision highp float;

varying vec3 colour;

void main() {
    gl_FragColor = vec4(colour, 1.0);
}
