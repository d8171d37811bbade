#version 100
// A map's tiles and sprites: dim and cold out of the lamp's reach, and as they were drawn within it.
precision highp float;

varying vec2 uv;
varying vec4 uv_bounds;
varying vec4 colour;
varying float flash;
varying vec4 place;

uniform sampler2D art;
uniform sampler2D image;  // all light, blurred into the walls
uniform sampler2D second; // the same, of only the lights that creatures carry
uniform float has_lights; // 1 if there are any of those
uniform float art_light;  // light.art

void main() {
    vec4 drawn = texture2D(art, clamp(uv, uv_bounds.xy, uv_bounds.zw)) * colour;
    float light = texture2D(image, place.xy).r;
    vec3 lit = vec3(1.12, 1.0, 0.82);
    if (has_lights > 0.0) {
        vec3 carried = texture2D(second, place.xy).rgb;
        float strength = max(max(carried.r, carried.g), max(carried.b, 0.001));
        light += strength - carried.r;
        lit = mix(lit, 0.5 + 0.6 * carried / strength, strength / max(light, strength));
    }
    vec3 dark = art_light * mix(vec3(0.7, 0.85, 1.15), vec3(1.0), art_light);
    vec3 shade = mix(dark, mix(lit, vec3(1.0), art_light), min(light * 3.0, 1.0) * place.z);
    gl_FragColor = vec4(mix(drawn.rgb * shade, colour.rgb, flash), 1.0) * drawn.a;
}
