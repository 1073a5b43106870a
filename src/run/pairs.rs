//! Finding a link's `name=value` pairs in text that mail, chat or a course site has handled.

use percent_encoding::percent_decode_str;

/// What advertising and course sites append to addresses.
const TRACKERS: &[&str] = &[
    "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid", "igsh", "mc_cid", "mc_eid",
    "_ga", "_gl", "_hsenc", "_hsmi", "si", "ref", "usp", "authuser",
];

/// The pairs of the query and then of the fragment, in lower case. A name with no `=` has no value.
pub(super) fn pairs(link: &str) -> Vec<(String, Option<String>)> {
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
    let pair = |piece: &str| match piece.split_once('=') {
        Some((name, value)) => (name.to_owned(), Some(value.to_owned())),
        None => (piece.to_owned(), None),
    };
    let wanted = |(name, _): &(String, _)| !name.starts_with("utm_") && !TRACKERS.contains(&name.as_str());
    text.split(['&', '#', '?']).filter(|piece| !piece.is_empty()).map(pair).filter(wanted).collect()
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
