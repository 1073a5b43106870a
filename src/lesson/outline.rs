//! Cuts a lesson's text into headings, quotations, fenced blocks and lines of prose.

#[derive(Debug, PartialEq)]
pub(super) enum Piece<'a> {
    /// `# Title`
    Title(&'a str),
    /// `## Title`
    Step(&'a str),
    /// `---`
    Rule,
    /// `[Scene](#pairs)`, with the pairs.
    Scene(&'a str),
    /// `![description](address)`
    Picture(&'a str, &'a str),
    /// `> [!mark] text`, with the lines that follow, less their `>`.
    Marked(&'a str, Vec<&'a str>),
    Fenced {
        info: &'a str,
        lines: Vec<&'a str>,
        is_closed: bool,
    },
    /// Any other line.
    Prose,
}

/// A piece, and the lines of the text that it takes up.
pub(super) struct Placed<'a> {
    pub piece: Piece<'a>,
    /// Counted from 1.
    pub line: usize,
    pub source: &'a [&'a str],
}

pub(super) fn outline<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = Placed<'a>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (first, rest) = lines[at..].split_first()?;
        let (piece, more) = fenced(first, rest).or_else(|| marked(first, rest)).unwrap_or((single(first), 0));
        let placed = Placed { piece, line: at + 1, source: &lines[at..=at + more] };
        at += more + 1;
        Some(placed)
    })
}

/// Whether a line would be read as anything but prose.
pub(super) fn is_structure(line: &str) -> bool {
    single(line) != Piece::Prose || fenced(line, &[]).or_else(|| marked(line, &[])).is_some()
}

/// The text of a list's item.
pub(super) fn list_item(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let signs: &[char] = if after_digits == line { &['-', '*', '+'] } else { &['.', ')'] };
    let item = after_digits.strip_prefix(signs)?;
    item.chars().next().is_none_or(char::is_whitespace).then(|| item.trim())
}

/// Four spaces would make a line Markdown's code.
fn unindented(line: &str) -> Option<&str> {
    (!line.starts_with("    ")).then(|| line.trim())
}

fn single(line: &str) -> Piece<'_> {
    let Some(line) = unindented(line) else { return Piece::Prose };
    let heading = |sign: &str| {
        let title = line.strip_prefix(sign)?;
        title.chars().next().is_none_or(char::is_whitespace).then(|| title.trim())
    };
    let signs = || line.chars().filter(|c| !c.is_whitespace());
    if signs().count() >= 3 && ['-', '*', '_'].iter().any(|&sign| signs().all(|c| c == sign)) {
        return Piece::Rule;
    }
    let scene = || {
        let pairs = link(line)?.1.split_once('#')?.1;
        pairs.contains('=').then_some(Piece::Scene(pairs))
    };
    let picture = || link(line.strip_prefix('!')?).map(|(text, address)| Piece::Picture(text, address));
    (heading("#").map(Piece::Title))
        .or_else(|| heading("##").map(Piece::Step))
        .or_else(scene)
        .or_else(picture)
        .unwrap_or(Piece::Prose)
}

/// The text and the address of a link that is all of a line.
fn link(line: &str) -> Option<(&str, &str)> {
    let (text, address) = line.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?;
    (!address.contains(char::is_whitespace)).then_some((text, address))
}

/// The piece, and how many of the following lines it takes.
fn fenced<'a>(first: &'a str, rest: &[&'a str]) -> Option<(Piece<'a>, usize)> {
    let opening = unindented(first)?;
    let sign = opening.chars().next().filter(|sign| "`~".contains(*sign))?;
    let info = opening.trim_start_matches(sign);
    let length = opening.len() - info.len();
    if length < 3 || info.contains('`') {
        return None;
    }
    let closes = |line: &str| line.len() >= length && line.chars().all(|c| c == sign);
    let end = rest.iter().position(|line| unindented(line).is_some_and(closes));
    let lines = rest[..end.unwrap_or(rest.len())].to_vec();
    let taken = end.map_or(rest.len(), |end| end + 1);
    Some((Piece::Fenced { info: info.trim(), lines, is_closed: end.is_some() }, taken))
}

fn quoted(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('>')?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

/// The mark that a quoted line starts with, and the rest of it.
pub(super) fn mark(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix("[!")?.split_once(']')
}

fn marked<'a>(first: &'a str, rest: &[&'a str]) -> Option<(Piece<'a>, usize)> {
    let (name, text) = mark(quoted(unindented(first)?)?)?;
    // As in Markdown, a line may leave out its `>`.
    let continued = |line: &&'a str| match quoted(line) {
        Some(text) => mark(text).is_none().then_some(text),
        None => (!line.trim().is_empty() && !is_structure(line)).then_some(*line),
    };
    let lines: Vec<_> = [text.trim_start()].into_iter().chain(rest.iter().map_while(continued)).collect();
    let taken = lines.len() - 1;
    Some((Piece::Marked(name, lines), taken))
}
