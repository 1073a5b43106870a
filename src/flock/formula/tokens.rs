//! Cuts a formula into numbers, words and signs.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Number,
    Word,
    Sign(char),
    End,
}

/// White space, and the invisible marks that come with pasted text.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || "\u{ad}\u{200b}\u{200e}\u{200f}\u{2060}\u{feff}".contains(letter)
}

/// The first token from `from` on, and its place. With `decimal_comma`, `0,5` is one number.
pub(super) fn token(text: &[char], from: usize, decimal_comma: bool) -> (Token, Range<usize>) {
    let skip =
        |from: usize, test: fn(char) -> bool| from + text[from..].iter().take_while(|&&c| test(c)).count();
    let digits = |from| skip(from, |letter| letter.is_ascii_digit());
    let start = skip(from, is_blank);
    let Some(&first) = text.get(start) else { return (Token::End, start..start) };
    let whole = digits(start);
    let end = match text.get(whole) {
        Some('.') if whole > start || digits(whole + 1) > whole + 1 => digits(whole + 1),
        Some(',') if decimal_comma && whole > start && digits(whole + 1) > whole + 1 => digits(whole + 1),
        _ => whole,
    };
    if end > start {
        return (Token::Number, start..end);
    }
    if first.is_alphabetic() {
        return (Token::Word, start..skip(start, |letter| letter.is_alphanumeric() || letter == '_'));
    }
    // What word processors and phone keyboards put in place of the plain signs.
    let sign = match first {
        '−' | '–' => '-',
        '×' | '·' | '⋅' => '*',
        '÷' => '/',
        ';' => ',',
        other => other,
    };
    (Token::Sign(sign), start..start + 1)
}
