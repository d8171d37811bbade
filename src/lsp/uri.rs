//! Between `file:` URIs and paths. A path here is text with `/`, as on any system it may be.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// `None` for any other scheme.
pub fn path_of_uri(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let local =
        rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).filter(|path| path.starts_with('/'));
    // With a host, it is a network path as it stands.
    let path = local.unwrap_or(&rest);
    let from_drive = path.trim_start_matches('/');
    Some(if is_windows && has_drive(from_drive) {
        from_drive[..1].to_uppercase() + &from_drive[1..]
    } else {
        path.into()
    })
}

/// Takes an absolute path.
pub fn uri_of_path(path: &str, is_windows: bool) -> String {
    let path = if is_windows {
        &path.replace('\\', "/").replace("//?/UNC/", "//").replace("//?/", "")
    } else {
        path
    };
    match path {
        _ if has_drive(path) => format!("file:///{}{}", &path[..2], encode(&path[2..])),
        _ if is_windows && path.starts_with("//") => format!("file:{}", encode(path)),
        _ => format!("file://{}", encode(path)),
    }
}

pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}
