//! The only unsafe code: reaching past macroquad for what it does not offer.
#![allow(unsafe_code)]

use std::ffi::CStr;

use macroquad::miniquad::{PassAction, RenderPass, RenderingBackend, gl};

const DEPTH24_STENCIL8: u32 = 0x88F0;
const DEPTH_STENCIL_ATTACHMENT: u32 = 0x821A;
const FRAMEBUFFER: u32 = gl::GL_FRAMEBUFFER;
const RENDERBUFFER: u32 = 0x8D41;
const FRAMEBUFFER_COMPLETE: u32 = 0x8CD5;
const RENDERER: u32 = 0x1F01;

/// `work` must not call this again, nor macroquad.
pub fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad asserts that this is its thread, and the borrow ends with the call.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

/// Sends what macroquad has queued, such as text.
pub fn flush() {
    // SAFETY: as in `with_gl`.
    unsafe { macroquad::window::get_internal_gl() }.flush();
}

/// Whether the picture is drawn by the processor.
pub fn is_software() -> bool {
    // SAFETY: the driver returns null or a string that lives as long as the context.
    let name = with_gl(|_| unsafe {
        gl::glGetString(RENDERER).as_ref().map(|name| CStr::from_ptr((&raw const *name).cast()))
    });
    let name = name.map(|name| name.to_string_lossy().to_lowercase()).unwrap_or_default();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|mark| name.contains(mark))
}

/// A render target has no stencil buffer until it is given one, and then silently draws everything.
pub struct StencilBuffer(u32);

impl StencilBuffer {
    /// `None` if the driver refuses it.
    pub fn attach(pass: RenderPass, width: u32, height: u32) -> Option<Self> {
        let mut name = 0;
        let status = with_gl(|context| {
            context.begin_pass(Some(pass), PassAction::Nothing);
            // SAFETY: the pass has bound its framebuffer, and `name` outlives the call that writes it.
            let status = unsafe {
                gl::glGenRenderbuffers(1, &mut name);
                gl::glBindRenderbuffer(RENDERBUFFER, name);
                gl::glRenderbufferStorage(RENDERBUFFER, DEPTH24_STENCIL8, width as i32, height as i32);
                gl::glFramebufferRenderbuffer(FRAMEBUFFER, DEPTH_STENCIL_ATTACHMENT, RENDERBUFFER, name);
                gl::glCheckFramebufferStatus(FRAMEBUFFER)
            };
            context.end_render_pass();
            status
        });
        // Made either way, so that a refused buffer is deleted.
        let buffer = Self(name);
        if status == FRAMEBUFFER_COMPLETE { Some(buffer) } else { None }
    }
}

impl Drop for StencilBuffer {
    fn drop(&mut self) {
        // SAFETY: the name came from `glGenRenderbuffers` and is deleted once.
        with_gl(|_| unsafe { gl::glDeleteRenderbuffers(1, &self.0) });
    }
}
