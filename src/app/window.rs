//! Opens the window, or says in one line why it cannot be opened.

use std::cell::Cell;
use std::panic;
use std::rc::Rc;

use macroquad::Window;

use super::window_conf;
use crate::platform;

/// Runs `work` in a window, which closes when it is done.
pub fn with_window<T: 'static>(
    title: &str,
    size: [i32; 2],
    work: impl Future<Output = Result<T, String>> + 'static,
) -> Result<T, String> {
    // macroquad can only panic when it finds no display, so panics are kept quiet until the window is open.
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(Cell::new(None));
    let (hook, result) = (usual_hook.clone(), outcome.clone());
    let ended = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        Window::from_config(window_conf(title, size), async move {
            if let Some(hook) = hook.take() {
                panic::set_hook(hook);
            }
            // What `work` holds on the graphics card must be freed while the window is still there.
            macroquad::input::prevent_quit();
            result.set(Some(work.await));
        });
    }));
    match (usual_hook.take(), ended) {
        (Some(hook), ended) => {
            panic::set_hook(hook);
            let payload = ended.err().unwrap_or_else(|| Box::new(()));
            let text =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            Err(explain_failure(text.unwrap_or("no reason given").trim()))
        }
        (None, Err(payload)) => panic::resume_unwind(payload),
        (None, Ok(())) => outcome.take().unwrap_or_else(|| Err("the window was closed".into())),
    }
}

fn explain_failure(panic_text: &str) -> String {
    let on_x11 = cfg!(all(unix, not(target_os = "macos")));
    let cause = match platform::display_name() {
        None if on_x11 => "there is no display (DISPLAY is not set)".to_owned(),
        Some(name) if panic_text.contains("XOpenDisplay") => format!("the display {name} does not answer"),
        _ => format!("the display or its OpenGL driver refused ({panic_text})"),
    };
    let advice = "Run it on a desktop or under xvfb-run; `gloam sim` needs no window";
    format!("cannot open a window: {cause}. {advice}")
}
