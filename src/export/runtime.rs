//! The WebAssembly file that `cargo web` builds. It carries the page's own files as custom sections.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui_macroquad::egui::FontDefinitions;

use super::ExportError;
use super::launch::EMOJI_FONTS;
use crate::platform;

pub(super) const RUNTIME_FILE: &str = "gloam.wasm";
/// Where `cargo web` leaves it, from Cargo's target folder.
const BUILT_FOLDER: &str = "wasm32-unknown-unknown/web";
const MAX_BYTES: u64 = 1 << 30;
const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM_SECTION: u8 = 0;
const VERSION_SECTION: &str = "gloam-version";
const FILE_SECTION_PREFIX: &str = "gloam/";

pub struct WebRuntime {
    /// The runtime itself, and the page that loads it, by their names in a site.
    pub(super) files: BTreeMap<String, Vec<u8>>,
}

impl WebRuntime {
    /// Beside this executable, in the target folder that it is in, or in the checkout that it was built from.
    pub fn find() -> Result<PathBuf, ExportError> {
        let executable = platform::executable().unwrap_or_default();
        let mut folders = vec![executable.with_file_name("")];
        folders.extend(executable.ancestors().nth(2).map(|target| target.join(BUILT_FOLDER)));
        folders.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("target").join(BUILT_FOLDER));
        let mut places = folders.into_iter().map(|folder| folder.join(RUNTIME_FILE));
        places.find(|path| platform::is_file(path)).ok_or(ExportError::NoRuntime)
    }

    pub fn read(path: &Path) -> Result<Self, ExportError> {
        let bad = |cause: &str| ExportError::BadRuntime(path.to_owned(), cause.to_owned());
        let bytes = platform::read_file(path, MAX_BYTES).map_err(|it| ExportError::Read(path.into(), it))?;
        let bytes = bytes.ok_or_else(|| bad("is not there"))?;
        let mut rest = bytes.strip_prefix(HEADER).ok_or_else(|| bad("is not a WebAssembly file"))?;
        let (mut module, mut files, mut version) = (HEADER.to_vec(), BTreeMap::new(), None);
        while let [kind, after_kind @ ..] = rest {
            let (contents, next) = split_sized(after_kind).ok_or_else(|| bad("is cut short"))?;
            let named = split_sized(contents).filter(|_| *kind == CUSTOM_SECTION);
            let (name, data) =
                named.map(|(name, data)| (String::from_utf8_lossy(name), data)).unwrap_or_default();
            if name == VERSION_SECTION {
                version = Some(String::from_utf8_lossy(data));
            }
            match name.strip_prefix(FILE_SECTION_PREFIX).filter(|file| is_plain_name(file)) {
                Some(file) => _ = files.insert(file.to_owned(), data.to_vec()),
                None => module.extend(&rest[..rest.len() - next.len()]),
            }
            rest = next;
        }
        match version.filter(|_| files.contains_key("index.html")) {
            None => return Err(bad("is not Gloam's runtime")),
            Some(version) if version != env!("CARGO_PKG_VERSION") => {
                return Err(bad(&format!(
                    "is of Gloam {version}, and this is {}",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            Some(_) => files.insert(RUNTIME_FILE.into(), without_emoji_fonts(module)),
        };
        Ok(Self { files })
    }
}

/// Zeros compress to nothing. The runtime never reads these bytes: see `page::drop_emoji_fonts`.
fn without_emoji_fonts(mut module: Vec<u8>) -> Vec<u8> {
    let fonts = FontDefinitions::default().font_data;
    for font in EMOJI_FONTS.map(|name| &*fonts[name].font) {
        if let Some(start) = module.windows(font.len()).position(|bytes| bytes == font) {
            module[start..start + font.len()].fill(0);
        }
    }
    module
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c == '_' || c == '.')
}

/// The bytes that a length in LEB128 announces, and what follows them.
fn split_sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1);
    let length = digits.iter().rfold(0u64, |length, digit| length << 7 | u64::from(digit & 0x7f));
    rest.split_at_checked(length.try_into().ok()?)
}
