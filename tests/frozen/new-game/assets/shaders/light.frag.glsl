#version 100
// The lamp's light, which fades into the gloom at the rim of sight.
precision highp float;

varying vec2 from_lamp;

uniform vec4 glare; // light.brightness, light.falloff, light.warmth, light.gloom

void main() {
    float away = min(dot(from_lamp, from_lamp), 1.0);
    float power = glare.x * (1.0 - away) / (1.0 + glare.y * away);
    float heat = min(power, 1.0);
    vec3 flame = mix(vec3(1.0, 0.44, 0.14), vec3(1.0, 0.6, 0.24), heat);
    gl_FragColor = vec4(flame * power, max(heat * glare.z, glare.w * away * away * away));
}
