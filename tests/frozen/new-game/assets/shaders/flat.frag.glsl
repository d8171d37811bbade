#version 100
// A shape in its own colour: the sky, glows, dust and the HUD.
precision highp float;

varying vec4 dark;

void main() {
    gl_FragColor = dark;
}
