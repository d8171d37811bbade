//! The runtime of an exported page: what `cli` is on the desktop. The page's script, in `site`, sends requests.

mod editing;
mod launch;
mod requests;

use std::cell::RefCell;
use std::rc::Rc;

use egui_macroquad::egui::{FontDefinitions, FontFamily};
use macroquad::Window;
use macroquad::miniquad::window::screen_size;
use macroquad::window::next_frame;

use crate::app::{GameWindow, WorkbenchAccess, window_conf};
use crate::export::EMOJI_FONTS;
use crate::platform::host;
use launch::Run;

/// The game in its canvas.
struct PageGame {
    window: GameWindow,
    run: Run,
    /// The display's pixels to a point, which zooming changes.
    density: f32,
}

/// Empty until the canvas has had its first frame.
type SharedGame = Rc<RefCell<Option<PageGame>>>;

/// Returns at once. All else happens in requests and frames.
pub fn run() {
    let game = SharedGame::default();
    host::answer_with(move |request| requests::answer(request, &game));
}

fn open_canvas(run: Run, game: SharedGame) {
    Window::from_config(window_conf("", [0, 0]), async move {
        if let Err(cause) = play(run, &game).await {
            let _ = host::call::<()>("stop", [cause]);
        }
    });
}

async fn play(run: Run, shared: &SharedGame) -> Result<(), String> {
    let (folder, options, mode) = run.prepare()?;
    let mut window = GameWindow::open(folder, options, mode, run.access())?;
    if run.access() != WorkbenchAccess::Never {
        drop_emoji_fonts();
        window.has_egui = true;
    }
    shared.replace(Some(PageGame { window, run, density: macroquad::window::screen_dpi_scale() }));
    loop {
        if let Some(game) = &mut *shared.borrow_mut() {
            game.frame()?;
        }
        next_frame().await;
    }
}

/// An export blanks them, so egui must not open them. The code font has the panels' arrows.
fn drop_emoji_fonts() {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.retain(|name, _| !EMOJI_FONTS.contains(&name.as_str()));
    let code_fonts = fonts.families[&FontFamily::Monospace].clone();
    for family in fonts.families.values_mut() {
        family.extend(code_fonts.iter().filter(|name| !family.contains(name)).cloned().collect::<Vec<_>>());
        family.retain(|name| fonts.font_data.contains_key(name));
    }
    egui_macroquad::cfg(|context| context.set_fonts(fonts));
}

impl PageGame {
    fn frame(&mut self) -> Result<(), String> {
        // There is nowhere to quit to but the start.
        if std::mem::take(&mut self.window.session.is_over) {
            self.restart(self.run.clone())?;
        }
        if screen_size().0 >= 1.0 && screen_size().1 >= 1.0 {
            self.window.frame(self.density)?;
        }
        self.window.workbench.save_when_idle(&mut self.window.session.runner);
        Ok(())
    }

    fn restart(&mut self, run: Run) -> Result<(), String> {
        self.keep_everything();
        let (folder, options, mode) = run.prepare()?;
        self.window.restart(folder, options, mode);
        self.run = run;
        Ok(())
    }

    /// For when this may be the last chance.
    fn keep_everything(&mut self) {
        self.window.session.save();
        self.window.workbench.save_quietly(&mut self.window.session.runner);
    }
}
