//! What is asked of a window or a canvas.

use macroquad::miniquad::conf::{Platform, WebGLVersion};
use macroquad::window::Conf;

pub fn window_conf(title: &str, [window_width, window_height]: [i32; 2]) -> macroquad::conf::Conf {
    let conf = Conf {
        window_title: title.into(),
        window_width,
        window_height,
        high_dpi: true,
        sample_count: 0,
        icon: None,
        platform: Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() },
        ..Conf::default()
    };
    // macroquad keeps buffers of this size for every run of text or shapes, and draws nothing else here.
    macroquad::conf::Conf { draw_call_vertex_capacity: 512, draw_call_index_capacity: 1536, ..conf.into() }
}
