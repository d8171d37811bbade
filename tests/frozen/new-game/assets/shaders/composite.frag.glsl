#version 100
// The finished picture: colour times shadow, plus bloom.
precision highp float;

varying vec2 uv;

uniform sampler2D image;  // the colour
uniform sampler2D second; // rgb: the bloom, a: the blurred shadows
uniform vec2 grade;       // x: light.vignette, y: how far the room has faded in

void main() {
    vec4 effects = texture2D(second, uv);
    vec3 colour = texture2D(image, uv).rgb * effects.a + effects.rgb;
    vec2 off_centre = uv - 0.5;
    gl_FragColor = vec4(colour * (1.0 - grade.x * 2.0 * dot(off_centre, off_centre)) * grade.y, 1.0);
}
