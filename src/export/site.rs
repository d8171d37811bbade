//! A game as a static site: the page, the runtime, and the game's files packed into one.

use std::collections::BTreeMap;

use serde_json::json;

use super::runtime::RUNTIME_FILE;
use super::{GatheredGame, WebRuntime, stable_hash};
use crate::files::built_in_game;

const INDEX_FILE: &str = "game.json";
/// One request, and no name that a server might refuse or change.
const PACK_FILE: &str = "game.bin";

/// By their paths from the export's folder.
pub fn site_files(
    game: &GatheredGame,
    id: &str,
    title: &str,
    runtime: WebRuntime,
) -> BTreeMap<String, Vec<u8>> {
    let mut packed: BTreeMap<_, &[u8]> =
        game.files.iter().map(|(path, bytes)| (path.clone(), &bytes[..])).collect();
    // The runtime has only the built-in assets, and the playground edits only what is in the pack.
    for part in ["scripts/", "levels/"] {
        let dir = &game.launch.dir;
        if !game.files.keys().any(|path| path.starts_with(&format!("{dir}/{part}"))) {
            let built_in = built_in_game().into_iter().filter(|(key, _)| key.starts_with(part));
            packed.extend(built_in.map(|(key, bytes)| (format!("{dir}/{key}"), bytes)));
        }
    }
    let mut site = runtime.files;
    site.insert(PACK_FILE.into(), packed.values().copied().collect::<Vec<_>>().concat());
    // The hash in the address keeps a browser from using the last export's copy.
    let download = |name: &str| json!({ "url": format!("{name}?{}", stable_hash(&site[name])), "bytes": site[name].len() });
    let index = json!({
        "id": id,
        "title": title,
        "launch": game.launch,
        "runtime": download(RUNTIME_FILE),
        "pack": download(PACK_FILE),
        "files": Vec::from_iter(packed.iter().map(|(path, bytes)| (path, bytes.len()))),
    });
    site.insert(INDEX_FILE.into(), index.to_string().into_bytes());
    site
}
