//! Everything that can be wrong with a game's sounds and music.

use std::collections::{BTreeMap, BTreeSet};

use super::bank::{DEFAULT_VOICE, SoundBank};
use super::cues::DEFAULT_AMBIENCE;
use super::decoder::{SoundFileError, verify};
use super::file_tracks::music_names;
use super::files::{AMBIENCE_PREFIX, FOLDER, MOODS, SoundFiles, name_in_mood};
use super::score::Score;
use crate::content::{Content, MUSIC_FILE, SOUNDS_FILE};
use crate::diagnostic::{Problem, SourceFile, did_you_mean_or};
use crate::look::POSES;

pub fn check(content: &Content) -> Vec<Problem> {
    SoundChecker::default().check(content)
}

/// For checking on every save: it reads again only what has changed.
#[derive(Default)]
pub struct SoundChecker {
    synthesized: Option<Synthesized>,
    built_in_cues: Option<BTreeSet<String>>,
    /// By the hashes of the files.
    verified: BTreeMap<u64, Result<(), SoundFileError>>,
}

/// What `sounds.ron` and `music.ron` came to.
struct Synthesized {
    sources: [Option<SourceFile>; 2],
    bank: Result<SoundBank, Problem>,
    music_problem: Option<Problem>,
}

impl SoundChecker {
    pub fn check(&mut self, content: &Content) -> Vec<Problem> {
        let sources = [SOUNDS_FILE, MUSIC_FILE].map(|file| content.assets.get(file).cloned());
        self.synthesized.take_if(|old| old.sources != sources);
        let Synthesized { bank, music_problem, .. } = self.synthesized.get_or_insert_with(|| Synthesized {
            music_problem: sources[1].as_ref().and_then(|source| Score::parse(source).err()),
            bank: SoundBank::read(content),
            sources,
        });
        let mut problems = Vec::from_iter(bank.as_ref().err().into_iter().chain(&*music_problem).cloned());
        // Without the bank, it is not known which names are cues.
        let Ok(bank) = bank else { return problems };
        let files = SoundFiles::list(content);
        if files.paths.is_empty() && content.personalities.sounds.required.is_empty() {
            return problems;
        }
        let mut cues = self.built_in_cues.get_or_insert_with(|| SoundBank::built_in_cues().collect()).clone();
        cues.extend(bank.cue_names().map(str::to_owned));
        problems.extend(check_scripts(content, &cues, &files));
        let names = PlayedNames::new(content, &cues);
        let mut verified = BTreeMap::new();
        for (name, paths) in &files.paths {
            let shown = |path: &str| format!("assets/{FOLDER}/{path}");
            let file_name = shown(&paths[0]);
            for path in &paths[1..] {
                let cause = format!("this sound is left out, since {file_name} has the same name");
                problems.push(Problem::in_file(shown(path), cause).into_warning());
            }
            let unheard = names.why_unheard(name, content);
            let is_stray = unheard.is_some();
            let fault = match files.read(&paths[0]) {
                Ok(file) => {
                    let known = self.verified.get(&file.hash()).cloned();
                    let result = known.unwrap_or_else(|| verify(file.bytes()));
                    verified.insert(file.hash(), result.clone());
                    result.err().map(|error| format!("this sound {error}"))
                }
                Err(error) => Some(error.to_string()),
            };
            if let Some(cause) = fault.or(unheard) {
                let problem = Problem::in_file(file_name, cause);
                problems.push(if is_stray { problem.into_warning() } else { problem });
            }
        }
        self.verified = verified;
        problems
    }
}

/// Each name that a script gives to `sound` must be a cue or a file.
fn check_scripts(content: &Content, cues: &BTreeSet<String>, files: &SoundFiles) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (name, origin) in &content.personalities.sounds.required {
        if !cues.contains(&**name) && !files.has(name) {
            let known = cues.iter().chain(files.paths.keys()).map(String::as_str);
            let advice = format!("add a .wav or an .ogg of that name to assets/{FOLDER}/");
            let hint = did_you_mean_or(name, known, &advice);
            problems.push(origin.error(format!("there is no sound `{name}`{hint}")));
        }
    }
    problems
}

/// The names, in lower case, under which a file would be played.
struct PlayedNames {
    voices: BTreeSet<String>,
    others: BTreeSet<String>,
}

impl PlayedNames {
    fn new(content: &Content, cues: &BTreeSet<String>) -> Self {
        let kinds = content.personalities.all.iter().map(|personality| &*personality.name);
        let voices = kinds.chain([DEFAULT_VOICE]).flat_map(|kind| MOODS.map(|mood| name_in_mood(kind, mood)));
        let themes = content.rooms().filter_map(|(_, room)| room.theme.as_deref());
        let ambiences = themes.chain([DEFAULT_AMBIENCE, "storm", "rain"]);
        let mut others = music_names();
        others.extend(ambiences.map(|name| format!("{AMBIENCE_PREFIX}{name}")));
        others.extend(cues.iter().cloned().chain(POSES.map(|(name, _)| name.to_owned())));
        others.push(content.game.pickup.name.clone());
        others.extend(content.personalities.sounds.names().map(str::to_owned));
        Self {
            voices: voices.map(|name| name.to_lowercase()).collect(),
            others: others.iter().map(|name| name.to_lowercase()).collect(),
        }
    }

    fn why_unheard(&self, name: &str, content: &Content) -> Option<String> {
        if self.others.contains(name) {
            None
        } else if self.voices.contains(name) {
            let cause = "this voice is not heard until `hints.voices` in assets/tuning.ron is above 0";
            (content.tuning.hints.voices == 0.0).then(|| cause.to_owned())
        } else if content.personalities.sounds.has_computed_name {
            None
        } else {
            let advice =
                "name it like a cue, such as `jump`, or `music`, or play it with `sound` in a script";
            let known = self.others.iter().chain(&self.voices).map(String::as_str);
            Some(format!("nothing plays the sound `{name}`{}", did_you_mean_or(name, known, advice)))
        }
    }
}
