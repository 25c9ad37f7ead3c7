//! Text for people: lists, suggestions, and files as their editors save them.

use std::fmt::{Display, Write};

use crate::spool::stderr;

/// A regular expression, which is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("a test uses each pattern"));
        &*COMPILED
    }};
}
pub(crate) use pattern;

/// Where `eprintln!` would panic on a closed log, or wait for ever on one that nobody reads.
pub fn warn(message: &str) {
    crate::progress::above(|| {
        stderr::write_line(format!("armlet: {}", printable(message)));
        stderr::flush();
    });
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if place > 0 { separator } else { "" });
    }
    text
}

/// `; did you mean …?` with the likeliest candidate, or nothing if none is close.
pub fn did_you_mean(wrong: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    // The comparison is quadratic, and no real name is longer.
    let wrong: String = wrong.to_lowercase().chars().take(200).collect();
    candidates
        .into_iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&wrong, &name.as_ref().to_lowercase()), name))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{}`?", name.as_ref()))
}

/// Decodes UTF-8, or whatever a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err("the file is not UTF-8 text; save it as UTF-8"),
    }
}

/// Reads a length of time such as `90s`, `10m` or `1h 30m`.
pub fn parse_duration(text: &str) -> Result<std::time::Duration, String> {
    let span: Option<jiff::Span> = text.trim().parse().ok();
    span.and_then(|span| span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok())
        .ok_or_else(|| format!("`{text}` is not a length of time; write it like 30s, 10m or 1h30m"))
}

/// Escapes control characters, so that a client cannot forge a log line or drive a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// A pattern that ignores case. `*` stands for any text, and `?` for one character.
pub fn glob(pattern: &str) -> wildmatch::WildMatch {
    wildmatch::WildMatch::new_case_insensitive(pattern)
}

/// `1 call`, `2 calls`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Without the characters that XML cannot hold, even escaped.
pub fn xml_printable(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "")
}

/// Text as it can stand in an XML element or attribute.
pub fn xml_escaped(text: &str) -> String {
    quick_xml::escape::escape(xml_printable(text)).into_owned()
}

/// Such as `Mon, 11 Apr 2022 22:26:58 GMT`.
pub fn http_date(time: jiff::Timestamp) -> String {
    time.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string()
}
