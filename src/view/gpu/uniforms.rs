//! The values that a shader may ask for by name. Each shader explains the ones that it uses.

use macroquad::miniquad::{UniformDesc, UniformType};

macro_rules! uniforms {
    ($($name:ident: $type:ty = $kind:ident * $count:literal,)*) => {
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        pub struct Uniforms {
            $(pub $name: $type,)*
        }

        impl Uniforms {
            pub(super) fn layout() -> Vec<UniformDesc> {
                vec![$(UniformDesc::new(stringify!($name), UniformType::$kind).array($count),)*]
            }
        }
    };
}

uniforms! {
    view: [f32; 4] = Float4 * 1,
    spill_view: [f32; 4] = Float4 * 1,
    time: f32 = Float1 * 1,
    sky: [f32; 3] = Float3 * 1,
    haze: [f32; 3] = Float3 * 1,
    shade: [f32; 3] = Float3 * 1,
    layer: [f32; 4] = Float4 * 1,
    lamp: [f32; 4] = Float4 * 1,
    glare: [f32; 4] = Float4 * 1,
    light_edge: f32 = Float1 * 1,
    nearness: f32 = Float1 * 1,
    disc: [[f32; 2]; 16] = Float4 * 8,
    occlusion: [f32; 3] = Float3 * 1,
    reach: [f32; 2] = Float2 * 1,
    bloom: [f32; 2] = Float2 * 1,
    grade: [f32; 2] = Float2 * 1,
    show_alpha: f32 = Float1 * 1,
    has_lights: f32 = Float1 * 1,
    art_size: [f32; 2] = Float2 * 1,
    art_light: f32 = Float1 * 1,
    out_of_sight: f32 = Float1 * 1,
    layer_gap: f32 = Float1 * 1,
}
