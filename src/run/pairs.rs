//! Finding a link's `name=value` pairs in text that mail, chat or a course site has handled.

use percent_encoding::percent_decode_str;

/// What advertising and course sites append to addresses.
const TRACKERS: &[&str] = &[
    "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid", "igsh", "mc_cid", "mc_eid",
    "_ga", "_gl", "_hsenc", "_hsmi", "si", "ref", "usp", "authuser",
];

#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub name: String,
    /// A name with no `=` has none.
    pub value: Option<String>,
    /// Whether it follows a `?`, where the site that shows the page may have put it.
    pub is_query: bool,
}

/// The pairs of the query and then of the fragment, in lower case.
pub(super) fn pairs(link: &str) -> Vec<Pair> {
    let mut text = unwrap_lines(link);
    // Each program that the link passed through may have escaped it once more.
    for _ in 0..4 {
        text = percent_decode_str(&text).decode_utf8_lossy().to_lowercase();
        for (escaped, plain) in
            [("&amp;", "&"), ("&#38;", "&"), ("&#038;", "&"), ("&#x26;", "&"), ("&#61;", "=")]
        {
            text = text.replace(escaped, plain);
        }
    }
    let text = unwrap_lines(&text);
    let text = without_address(&text).trim_end_matches(|c| ".,;:!?)]}>\"'”’»*`/".contains(c));
    let mut pairs = Vec::new();
    for (index, part) in text.split('#').flat_map(|part| part.split('?').enumerate()) {
        for piece in part.split('&').filter(|piece| !piece.is_empty()) {
            let (name, value) =
                piece.split_once('=').map_or((piece, None), |(name, value)| (name, Some(value)));
            if !name.starts_with("utm_") && !TRACKERS.contains(&name) {
                pairs.push(Pair { name: name.into(), value: value.map(Into::into), is_query: index > 0 });
            }
        }
    }
    pairs
}

/// Drops white space, the `>` that starts a quoted line, and the invisible marks that editors put
/// where a long line may break.
fn unwrap_lines(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches(['>', ' ']));
    let invisible =
        |c: &char| c.is_whitespace() || "\u{ad}\u{200b}\u{200e}\u{200f}\u{2060}\u{feff}".contains(*c);
    lines.flat_map(str::chars).filter(|c| !invisible(c)).collect()
}

fn without_address(text: &str) -> &str {
    let start = text.find(['#', '?']).unwrap_or(text.len());
    let before = &text[..start];
    let is_address = match before.split_once('=') {
        Some((name, _)) => name.contains('/'),
        None => start < text.len() || before.contains("://"),
    };
    if is_address { &text[start..] } else { text.trim_start_matches(|c| "(<[\"'“‘«*`".contains(c)) }
}
