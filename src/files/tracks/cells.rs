//! Numbers and times, as spreadsheets and tracking programs write them.

/// What stands for a gap. Some trackers write an infinity.
const GAPS: [&str; 11] = ["", "na", "nan", "-nan", "n/a", "#n/a", "null", "none", "-", "inf", "-inf"];

pub(super) fn is_gap(cell: &str) -> bool {
    GAPS.iter().any(|gap| cell.eq_ignore_ascii_case(gap))
}

/// A finite number, with either decimal mark.
pub(super) fn is_number(cell: &str) -> bool {
    ['.', ','].into_iter().any(|mark| seconds(cell, mark).is_some())
}

/// `mark` is the file's decimal mark. The other one, a space or an apostrophe may part the thousands.
pub(super) fn number(cell: &str, mark: char) -> Option<f64> {
    let written = || {
        let mut plain = String::new();
        for (at, letter) in cell.char_indices() {
            let digits = || cell[at + letter.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
            match letter {
                _ if letter == mark => plain.push('.'),
                '.' | ',' | ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’' => {
                    let is_whole = !(plain.contains('.') || ["", "-", "0", "-0"].contains(&&*plain));
                    (is_whole && digits() == 3).then_some(())?
                }
                '−' => plain.push('-'),
                _ => plain.push(letter),
            }
        }
        plain.parse().ok()
    };
    let value: f64 = (mark == '.').then(|| cell.parse().ok()).flatten().or_else(written)?;
    value.is_finite().then_some(value)
}

/// A number, or a time of day such as `14:05:09.5`, which an ISO date may precede.
pub(super) fn seconds(cell: &str, mark: char) -> Option<f64> {
    if !cell.contains(':') {
        return number(cell, mark);
    }
    let (day, clock) = match cell.split_once(['T', ' ']) {
        Some((date, clock)) => (day_number(date)?, clock.trim_end_matches('Z')),
        None => (0, cell),
    };
    let part = |text| number(text, mark).or_else(|| number(text, '.'));
    let time = clock.split(':').try_fold(0.0, |sum, text| Some(60.0 * sum + part(text)?))?;
    Some(86_400.0 * day as f64 + time)
}

/// Days since 1970. A year is taken to begin in March, so that the leap day is its last.
fn day_number(date: &str) -> Option<i64> {
    let parts: Vec<i64> =
        date.split('-').map(|part| part.parse::<u16>().ok().map(i64::from)).collect::<Option<_>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day] = parts[..] else { return None };
    let year = year - i64::from(month < 3);
    Some(365 * year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469)
}

/// The mark under which more of these cells are numbers. Cells such as `1,234` suit both, and then a comma is
/// decimal only if no cell has a point, and commas do not part the cells.
pub(super) fn decimal_mark(cells: &[&str], delimiter: u8) -> char {
    let [points, commas] =
        ['.', ','].map(|mark| cells.iter().filter(|cell| number(cell, mark).is_some()).count());
    let has_point = cells.iter().any(|cell| cell.contains('.') && number(cell, '.').is_some());
    if commas > points || commas == points && !has_point && delimiter != b',' && has_comma(cells) {
        ','
    } else {
        '.'
    }
}

fn has_comma(cells: &[&str]) -> bool {
    cells.iter().any(|cell| cell.contains(',') && number(cell, ',').is_some())
}
