//! One game's folder: its files that are open in the editor, and what the editor has been told about them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::checker::{Checker, Report};
use super::uri::encode;
use crate::files::{EditedFolder, UnsavedFiles};

pub struct Document {
    pub text: Arc<str>,
    pub version: Option<i64>,
}

/// Files go by their names in messages, such as `scripts/guard.rhai`.
pub struct Game {
    pub root: PathBuf,
    pub folder: EditedFolder,
    /// These URIs are as the editor spelt them.
    root_uri: String,
    uris: BTreeMap<String, String>,
    documents: BTreeMap<String, Document>,
    checker: Checker,
    revision: u64,
    published: BTreeMap<String, Vec<Value>>,
    /// Files that have been touched since, whose diagnostics are sent even if they are the same.
    touched: BTreeSet<String>,
}

impl Game {
    pub fn new(root: PathBuf, root_uri: String, checker: Checker) -> Self {
        let (folder, (uris, documents, revision, published, touched)) =
            (EditedFolder::new(&root), Default::default());
        Self { root, folder, root_uri, uris, documents, checker, revision, published, touched }
    }

    pub fn uri_of(&self, name: &str) -> String {
        self.uris.get(name).cloned().unwrap_or_else(|| format!("{}/{}", self.root_uri, encode(name)))
    }

    /// With no document, the file is as it is on disk.
    pub fn set_document(&mut self, name: &str, uri: &str, document: Option<Document>) {
        match document {
            Some(document) => self.documents.insert(name.into(), document),
            None => self.documents.remove(name),
        };
        self.uris.insert(name.into(), uri.into());
        self.touch(name);
    }

    pub fn touch(&mut self, name: &str) {
        self.touched.insert(name.into());
        self.check();
    }

    pub fn check(&mut self) {
        let texts = self.documents.iter().map(|(name, open)| (self.root.join(name), Arc::clone(&open.text)));
        let unsaved = UnsavedFiles(texts.collect());
        self.folder.set_unsaved(unsaved.clone());
        self.revision += 1;
        self.checker.check(self.revision, unsaved);
    }

    /// The parameters of each `publishDiagnostics` that is due. A report on earlier text has none.
    pub fn publish(&mut self, Report { revision, diagnostics, .. }: Report) -> Vec<Value> {
        if revision != self.revision {
            return Vec::new();
        }
        let (before, touched) =
            (std::mem::replace(&mut self.published, diagnostics), std::mem::take(&mut self.touched));
        let known: BTreeSet<_> = before.keys().chain(self.published.keys()).collect();
        let changed = known.into_iter().filter(|&name| before.get(name) != self.published.get(name));
        let params = |name: &String| {
            let diagnostics = self.published.get(name).cloned().unwrap_or_default();
            let mut params = json!({ "uri": self.uri_of(name), "diagnostics": diagnostics });
            if let Some(version) = self.documents.get(name).and_then(|open| open.version) {
                params["version"] = version.into();
            }
            params
        };
        changed.filter(|&name| !touched.contains(name)).chain(&touched).map(params).collect()
    }
}
