#version 100
// The depth of a tile or a sprite, where it is more opaque than not.
precision highp float;

varying vec2 uv;
varying vec4 uv_bounds;
varying vec4 colour;
varying vec4 place;

uniform sampler2D art;

void main() {
    if (texture2D(art, clamp(uv, uv_bounds.xy, uv_bounds.zw)).a * colour.a < 0.5) discard;
    gl_FragColor = vec4(vec3(place.w), 1.0);
}
