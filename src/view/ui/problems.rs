//! The panel that shows what is wrong with the game's files until it is fixed.

use glam::{Vec3, vec2, vec3};

use super::draw_list::{FontStyle, UiDrawList, wrap};
use crate::diagnostic::Problem;
use crate::view::draw::{DANGER, FLAME, PALE};

const LINE_HEIGHT: f32 = 19.0;
const MARGIN: f32 = 16.0;
const TOP: f32 = 58.0;
/// Over a running game the panel leaves the rest of the window clear.
const MAX_HEIGHT: f32 = 0.45;
const RUNNING_TITLE: &str = "The game plays on. Fix this and save.";
const WAITING_TITLE: &str = "The game starts as soon as this is fixed and saved.";

/// `running` says whether there is a game behind the panel.
pub fn paint_problems(ui: &mut UiDrawList, problems: &[Problem], running: bool) {
    if problems.is_empty() {
        return;
    }
    let advance = ui.width("M", FontStyle::Code);
    let columns = ((ui.size.x - MARGIN * 4.0) / advance) as usize;
    let height = ui.size.y * if running { MAX_HEIGHT } else { 0.85 };
    let max_lines = (((height - 50.0) / LINE_HEIGHT) as usize).max(6);
    let mut lines: Vec<(String, Vec3)> = Vec::new();
    for (shown, problem) in problems.iter().enumerate() {
        let mut block = lay_out(problem, columns);
        if shown > 0 && lines.len() + block.len() >= max_lines {
            lines.push((format!("… and {} more in the terminal", problems.len() - shown), PALE * 0.7));
            break;
        }
        block.truncate(max_lines);
        lines.extend(block);
    }
    let title = if running { RUNNING_TITLE } else { WAITING_TITLE };
    let widest = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0) as f32 * advance;
    let min = vec2(MARGIN, TOP);
    let width = widest.max(ui.width(title, FontStyle::Small)) + MARGIN * 2.0;
    let max = min + vec2(width, lines.len() as f32 * LINE_HEIGHT + 46.0);
    ui.rounded_rect(min - 1.5, max + 1.5, 9.0, DANGER, 0.9);
    ui.rounded_rect(min, max, 8.0, vec3(0.07, 0.04, 0.055), 1.0);
    ui.text(title, min + vec2(MARGIN, 24.0), FontStyle::Small, PALE, 0.8);
    for (row, (line, colour)) in lines.iter().enumerate() {
        ui.text(line, min + vec2(MARGIN, 50.0 + row as f32 * LINE_HEIGHT), FontStyle::Code, *colour, 1.0);
    }
}

/// The same lines as the terminal shows. Only the cause is wrapped, so that the marks stay under the excerpt.
fn lay_out(problem: &Problem, columns: usize) -> Vec<(String, Vec3)> {
    let rendered = problem.render();
    let mut lines = rendered.lines();
    let cause = wrap(lines.next().unwrap_or_default(), columns).into_iter().take(4);
    let colour = |line: &str| match line.trim_start().chars().next() {
        Some('-') => FLAME,
        Some('|') => DANGER,
        _ => PALE,
    };
    let place = lines.filter(|line| line.trim() != "|").map(|line| (line.to_owned(), colour(line)));
    cause.map(|line| (line, DANGER.lerp(Vec3::ONE, 0.45))).chain(place).collect()
}
