//! A name, with what an editor shows of it.

use super::SymbolKind;
use super::expected::NameKind;
use super::outline::{DeclaredFunction, DeclaredName, Site};
use crate::creature::Signature;

#[derive(Clone)]
pub struct Symbol<'a> {
    pub name: String,
    pub kind: SymbolKind,
    pub detail: String,
    pub help: String,
    pub signature: Option<Signature>,
    /// Where a file declares it.
    pub site: Option<Site<'a>>,
}

impl<'a> Symbol<'a> {
    pub fn new(name: &str, kind: SymbolKind) -> Self {
        Self {
            name: name.into(),
            kind,
            detail: name.into(),
            help: String::new(),
            signature: None,
            site: None,
        }
    }

    pub fn with(self, detail: impl Into<String>, help: impl Into<String>) -> Self {
        Self { detail: detail.into(), help: help.into(), ..self }
    }

    pub fn at(self, site: Site<'a>) -> Self {
        Self { site: Some(site), ..self }
    }

    pub fn declared(site: &Site<'a>, kind: SymbolKind, detail: String) -> Self {
        Self::new(site.spelling(), kind).with(detail, site.comment_above()).at(site.clone())
    }

    pub fn of_function(function: &DeclaredFunction<'a>) -> Self {
        let detail = format!("{}({})", function.site.spelling(), function.parameters.join(", "));
        Self::declared(&function.site, SymbolKind::Function, detail)
    }

    pub fn of_name(declared: &DeclaredName<'a>) -> Self {
        let (name, site) = (declared.site.spelling(), &declared.site);
        let owner = declared.owner.map(|owner| format!("  // of {owner}")).unwrap_or_default();
        match (declared.kind, declared.value) {
            (NameKind::Personality, _) => Self::of_personality(name, site),
            (NameKind::Marker, _) => {
                Self::declared(site, SymbolKind::Marker, format!("Marker({name:?})  // in {}", site.file))
            }
            (_, Some(value)) => Self::declared(site, SymbolKind::Word, format!("{name}: {value}{owner}")),
            _ => Self::declared(site, SymbolKind::Word, format!("{name:?}{owner}")),
        }
    }

    pub fn of_personality(name: &str, site: &Site<'a>) -> Self {
        let (detail, above) = (format!("personality({name:?})  // in {}", site.file), site.comment_above());
        let help = if above.is_empty() { site.file_comment() } else { above };
        Self::new(name, SymbolKind::Personality).with(detail, help).at(site.clone())
    }

    /// Whether its detail says how it is called.
    pub fn is_callable(&self) -> bool {
        matches!(self.kind, SymbolKind::Node | SymbolKind::Target | SymbolKind::Function | SymbolKind::Method)
            && self.detail.ends_with(')')
    }
}
