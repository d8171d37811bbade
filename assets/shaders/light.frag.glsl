#version 100
// The lamp's light. It fades into the gloom at the rim of sight, or with light.edge ends there sharply.
precision highp float;

varying vec2 from_lamp;

uniform vec4 glare;       // light.brightness, light.falloff, light.warmth, light.gloom
uniform float light_edge; // light.edge

void main() {
    float away = min(dot(from_lamp, from_lamp), 1.0);
    float dark = mix(away * away * away, max(away * 40.0 - 39.0, 0.0), min(light_edge * 10.0, 1.0));
    float power = glare.x * mix((1.0 - away) / (1.0 + glare.y * away), 1.0 - dark, light_edge);
    float heat = min(power, 1.0);
    vec3 flame = mix(vec3(1.0, 0.44, 0.14), vec3(1.0, 0.6, 0.24), heat);
    gl_FragColor = vec4(flame * power, max(heat * glare.z, glare.w * dark));
}
