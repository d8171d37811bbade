//! `gloam-export.ron`: how the exported game starts, and which files the export wrote. These types are the
//! stored format.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{ExportError, GameIdentity, Launch};
use crate::diagnostic::{Problem, RonReader, SourceFile};
use crate::files::{ContentFolder, MAX_LEVEL_BYTES, read_source, with_slashes};
use crate::platform;
use crate::tuning::TuningOverride;

pub const MANIFEST_FILE: &str = "gloam-export.ron";
const FORMAT_VERSION: u32 = 1;
const HEADING: &str =
    "// Written by `gloam export`. It says how the game starts, and what the next export may replace.\n";

#[derive(Clone, Deserialize, Serialize)]
pub struct Manifest {
    version: u32,
    pub(super) is_finished: bool,
    pub identity: GameIdentity,
    pub launch: Launch,
    /// The hash of each file that the export wrote, by its path. Until it is finished, a file may have its
    /// old hash or its new one.
    pub(super) files: BTreeMap<String, Vec<String>>,
}

impl Manifest {
    pub(super) fn new(identity: GameIdentity, launch: Launch) -> Self {
        Self { version: FORMAT_VERSION, is_finished: false, identity, launch, files: BTreeMap::new() }
    }

    /// `None` if the folder has none.
    pub fn read(folder: &Path) -> Result<Option<Self>, ExportError> {
        let path = folder.join(MANIFEST_FILE);
        let bad = |cause| ExportError::BadManifest(path.clone(), cause);
        let Some(source) = read_source(&path, MANIFEST_FILE, MAX_LEVEL_BYTES) else { return Ok(None) };
        let parsed = source.and_then(|source| Self::parse(&source));
        let manifest = parsed.map_err(|it| bad(format!("line {}: {}", it.position.line, it.message)))?;
        let Launch { dir, level, .. } = &manifest.launch;
        let is_inside =
            |path: &str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        if let Some(outside) = manifest.files.keys().chain([dir]).chain(level).find(|path| !is_inside(path)) {
            return Err(bad(format!("`{outside}` is outside its folder")));
        }
        if !manifest.identity.is_folder_name() {
            return Err(bad("its `id` may have only letters, digits, `-` and `_`".into()));
        }
        Ok(Some(manifest))
    }

    fn parse(source: &SourceFile) -> Result<Self, Problem> {
        let ron = RonReader(source);
        ron.check_version(&ron.fields(&source.text)?, FORMAT_VERSION)?;
        ron.parse(&source.text)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), ExportError> {
        let (path, layout) = (folder.join(MANIFEST_FILE), ron::ser::PrettyConfig::new().depth_limit(2));
        let text = ron::ser::to_string_pretty(self, layout).expect("it is plain data");
        platform::replace_file(&path, format!("{HEADING}{text}\n").as_bytes(), || Ok(()))
            .map_err(|error| ExportError::Write(path, error))
    }
}

/// An export on disk.
pub struct ExportedGame {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub overrides: Vec<TuningOverride>,
}

impl ExportedGame {
    /// The one that the running executable is part of, if any.
    pub fn of_this_executable() -> Result<Option<Self>, ExportError> {
        match platform::executable() {
            Ok(executable) => Self::open(&executable.with_file_name("")),
            Err(_) => Ok(None),
        }
    }

    pub fn open(folder: &Path) -> Result<Option<Self>, ExportError> {
        let Some(manifest) = Manifest::read(folder)? else { return Ok(None) };
        if !manifest.is_finished {
            return Err(ExportError::Unfinished(folder.to_owned()));
        }
        let bad = |cause| ExportError::BadManifest(folder.join(MANIFEST_FILE), cause);
        // Without this, the built-in game would stand in for it.
        if !platform::is_dir(&folder.join(&manifest.launch.dir)) {
            return Err(bad(format!("the folder `{}` beside it is missing", manifest.launch.dir)));
        }
        let overrides = manifest.launch.overrides().map_err(bad)?;
        Ok(Some(Self { folder: folder.to_owned(), overrides, manifest }))
    }

    pub fn content_folder(&self) -> ContentFolder {
        self.manifest.launch.content_folder(&self.folder, &self.manifest.identity.id)
    }

    /// The files that the game reads although the export did not write them.
    pub fn added_files(&self) -> Vec<PathBuf> {
        let is_listed = |path: &Path| {
            let path = platform::in_canonical_folder(path);
            let inside = path.strip_prefix(&self.folder).unwrap_or(&path);
            self.manifest.files.contains_key(&with_slashes(inside))
        };
        self.content_folder().paths_read().into_iter().filter(|path| !is_listed(path)).collect()
    }
}
