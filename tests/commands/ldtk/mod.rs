//! LDtk projects.

mod calls;
mod reading;
mod samples;
mod seams;
mod writing;

use std::rc::Rc;

use gloam::internals::content::ParsedMapProject;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::level::import::ImportSourceFiles;
use serde_json::{Value, json};

use crate::support::Draft;
pub use crate::support::ldtk::*;

fn add(project: &mut Value, level: usize, entity: Value) {
    project["levels"][level]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().push(entity);
}

fn with_fields(mut entity: Value, fields: Value) -> Value {
    let field = |(name, value)| json!({ "__identifier": name, "__value": value });
    entity["fieldInstances"] = fields.as_object().unwrap().iter().map(field).collect();
    entity
}

/// A game of the project's text, the text of the mapping beside it, and a script.
pub fn draft(project: &str, mapping: &str, script: &str) -> Draft {
    let defaults = SourceFile::new("assets/ldtk.ron", include_str!("../../../assets/ldtk.ron"));
    let (project, mapping) = (&SourceFile::new("w.ldtk", project), SourceFile::new("w.ldtk.ron", mapping));
    let file = ParsedMapProject::new(ImportSourceFiles {
        project,
        defaults: Some(&defaults),
        mapping: Some(&mapping),
        fetch: &mut |_| None,
    });
    let mut draft = Draft::default().script(script);
    draft.sources.start = (file.start.clone().unwrap_or_default(), "w.ldtk".into());
    draft.sources.add_project(Rc::new(file));
    draft
}
