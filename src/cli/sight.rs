//! `gloam sight`.

use serde_json::json;

use super::game::GameArgs;
use super::{CommandResult, counted, print_line};
use crate::content::Content;
use crate::geometry::{Vec2, vec2};
use crate::runner::tell;
use crate::sight::visibility_polygon;

#[derive(clap::Args)]
pub struct Args {
    /// Where the eye is, in tiles from the room's top left corner
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    at: Vec2,
    /// Print the fan's rim as JSON
    #[arg(long)]
    json: bool,
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    let pair =
        text.split_once(',').and_then(|(x, y)| Some(vec2(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    pair.filter(|point| point.is_finite()).ok_or("a point is two numbers with a comma between, as in 3.5,8")
}

pub fn run(game: &GameArgs, Args { at, json }: Args) -> CommandResult {
    let content = game.content()?;
    let (terrain, tuning) = (&content.room(Content::START).terrain, &content.tuning.sight);
    let fan = visibility_polygon(terrain, at, tuning.radius, tuning);
    if fan.points.iter().all(|&point| point == at) {
        let Vec2 { x, y } = at;
        tell(&format!("gloam: {x},{y} is inside a wall or outside the room, so nothing is seen from it"));
    }
    if json {
        print_line(json!({ "points": fan.points, "probes": fan.probes, "area": fan.area() }))?;
    } else {
        let (points, probes) = (counted(fan.points.len(), "point"), counted(fan.probes as usize, "probe"));
        let (area, radius) = (fan.area(), tuning.radius);
        print_line(format!("{area:.2} square tiles seen within {radius}; {points} on the rim, {probes}"))?;
    }
    Ok(())
}
