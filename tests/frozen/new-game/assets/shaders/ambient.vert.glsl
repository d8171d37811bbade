#version 100
// Works out where the ambient pass takes its samples, two to a vector.

attribute vec2 position;

uniform vec4 disc[8]; // a Poisson disc, already spread and shifted

varying vec4 samples[8];

void main() {
    for (int i = 0; i < 8; i++) {
        samples[i] = position.xyxy * 0.5 + 0.5 + disc[i];
    }
    gl_Position = vec4(position, 0.0, 1.0);
}
