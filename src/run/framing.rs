//! The names in a link that are for the page and leave the run as it is, such as a teacher's title.

use super::pack::{is_packed, pack, unpack};
use crate::notice::{Notice, excerpt};
use percent_encoding::percent_decode_str;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// Lower-case letters, digits and `_-.,:`, which stay readable in the link.
    Word,
    /// Any text of at most so many characters. It is packed, so that its case and spaces survive.
    Text(usize),
    /// Pairs whose names begin with `lab_`. They stand in the link as they are, and the lab reads them.
    Pairs,
}

/// A new name is one row here and one in docs/links.md. None may be the name of a parameter.
const NAMES: &[(&str, Form)] = &[
    ("lang", Form::Word),
    ("theme", Form::Word),
    ("lesson", Form::Word),
    ("step", Form::Word),
    ("lab", Form::Word),
    ("gallery", Form::Word),
    ("controls", Form::Word),
    ("locked", Form::Word),
    ("experiment", Form::Pairs),
    ("title", Form::Text(200)),
    ("task", Form::Text(4000)),
];

const LONGEST_WORD: usize = 4000;
/// At the end of a link these are taken for the end of a sentence.
const CLOSING: [char; 4] = ['.', ',', ':', ';'];

fn is_plain(text: &str, also: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-.,:".contains(c) || also.contains(c))
}

/// A value for each row of [`NAMES`]; an empty one is not set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Framing([String; NAMES.len()]);

impl Framing {
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        NAMES
            .iter()
            .zip(&self.0)
            .map(|(&(name, _), value)| (name, &**value))
            .filter(|(_, value)| !value.is_empty())
    }

    /// Empty text takes the name out.
    pub fn set(&mut self, name: &str, text: &str) -> Option<Notice> {
        let Some(row) = NAMES.iter().position(|&(known, _)| known == name) else {
            return Some(Notice::UnknownName { scene: "page", name: excerpt(name), given: excerpt(text) });
        };
        let (name, form) = NAMES[row];
        let too_long = |most: usize| format!("at most {most} characters");
        // What stands in a link unpacked must read back the same, even as the last thing in it.
        let bare = text.trim_end_matches(CLOSING);
        let (kept, fault) = match form {
            Form::Word | Form::Pairs if bare.len() > LONGEST_WORD => {
                (String::new(), Some((text, too_long(LONGEST_WORD))))
            }
            Form::Word if is_plain(bare, "") => (bare.to_owned(), None),
            Form::Word => (String::new(), Some((text, "a-z, 0-9, _-.,:".to_owned()))),
            Form::Pairs => {
                let pairs = bare.split_terminator('&').map(|pair| pair.trim_end_matches(CLOSING));
                let (good, bad): (Vec<_>, Vec<_>) =
                    pairs.partition(|pair| pair.starts_with("lab_") && is_plain(pair, ";+="));
                (good.join("&"), bad.first().map(|&pair| (pair, "a-z, 0-9, _-.,:;+".to_owned())))
            }
            Form::Text(most) => {
                let kept: String = text.chars().take(most).collect();
                let fault = (kept != text).then(|| (text, too_long(most)));
                (kept, fault)
            }
        };
        let used = format!("“{}”", excerpt(&kept));
        self.0[row] = kept;
        fault.map(|(given, expected)| Notice::BadValue { name, given: excerpt(given), expected, used })
    }

    /// Takes from `other` what is not set here.
    pub fn fill_from(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0).filter(|(own, _)| own.is_empty()) {
            own.clone_from(other);
        }
    }

    /// Pairs to append to a link, each after an `&`.
    pub(super) fn write(&self) -> String {
        let pair = |(&(name, form), value): (&(&str, Form), &String)| match form {
            _ if value.is_empty() => String::new(),
            Form::Word => format!("&{name}={value}"),
            Form::Pairs => format!("&{value}"),
            Form::Text(_) => format!("&{name}={}", pack(value)),
        };
        NAMES.iter().zip(&self.0).map(pair).collect()
    }

    /// Takes out of a link the text that someone typed into it, as in `title=Two%20flocks`. This comes
    /// before the link is cleaned, which would lose the text's case and spaces.
    pub(super) fn read_typed(&mut self, link: &str, notices: &mut Vec<Notice>) -> String {
        let mut is_taken = |piece: &str| {
            let piece = piece.strip_prefix("amp;").unwrap_or(piece);
            let Some((name, value)) = piece.split_once('=') else { return false };
            let name = name.to_ascii_lowercase();
            let text = percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned();
            let is_typed = matches!(NAMES.iter().find(|row| row.0 == name), Some((_, Form::Text(_))))
                && !is_packed(&text);
            if is_typed {
                notices.extend(self.set(&name, text.trim()));
            }
            is_typed
        };
        let mut rest = String::new();
        for piece in link.split_inclusive(['&', '#']) {
            let pair = piece.trim_end_matches(['&', '#']);
            // Only the first `?` starts a query. A later one may end a question.
            let query = pair
                .find('?')
                .filter(|_| rest.is_empty() && !pair.split('?').next().unwrap_or("").contains('='));
            let start = query.map_or(0, |at| at + 1);
            if is_taken(&pair[start..]) {
                rest += &piece[..start];
                rest += &piece[pair.len()..];
            } else {
                rest += piece;
            }
        }
        rest
    }

    /// Reads the values that `take` gives by name.
    pub(super) fn read(&mut self, mut take: impl FnMut(&str) -> Option<String>) -> Vec<Notice> {
        let mut notices = Vec::new();
        for &(name, form) in NAMES.iter().filter(|row| row.1 != Form::Pairs) {
            let Some(value) = take(name).filter(|value| !value.is_empty()) else { continue };
            match if form == Form::Word { Ok(value) } else { unpack(name, &value) } {
                Ok(text) => notices.extend(self.set(name, &text)),
                Err(notice) => notices.push(notice),
            }
        }
        notices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Run, SCENES, Share};

    const TASK: &str = "Why do they split?\nTry <b>A & B</b>, at 100% — #1. ÉTÉ";

    fn entries(link: &str) -> (Vec<(&'static str, String)>, Vec<Notice>) {
        let (run, notices) = Run::open(link, None);
        (run.framing().entries().map(|(name, value)| (name, value.to_owned())).collect(), notices)
    }

    fn teachers_link() -> String {
        let (mut run, _) = Run::open("scene=flock&seed=1&count=5", None);
        for (name, text) in
            [("task", TASK), ("title", "Two Flocks"), ("locked", "count,noise"), ("lang", "fr")]
        {
            assert_eq!(run.framing_mut().set(name, text), None);
        }
        run.link(Share::Settings)
    }

    #[test]
    fn no_name_is_also_a_parameter() {
        for scene in SCENES {
            assert!(NAMES.iter().all(|(name, _)| scene.row(name).is_none()), "{}", scene.name);
        }
    }

    #[test]
    fn a_title_and_a_task_survive_mail() {
        let link = format!("https://example.org/#{}", teachers_link());
        let clean = entries(&link);
        assert!(clean.1.is_empty() && clean.0.contains(&("task", TASK.into())), "{clean:?}");
        let wrapped: String = link.chars().flat_map(|c| [c, '\n']).collect();
        for mangled in [
            link.to_uppercase(),
            link.replace('&', "&amp;"),
            link.replace('&', "%26").replace('=', "%3D").replace('#', "%23"),
            link.replace("title=p", "title=p\r\n> "),
            link.replace("title=", "title=\r\n> "),
            format!("({link})."),
            wrapped,
        ] {
            assert_eq!(entries(&mangled), clean, "{mangled}");
        }
    }

    #[test]
    fn a_task_that_is_cut_anywhere_is_reported() {
        let link = teachers_link();
        for end in link.find("&task=").unwrap() + 7..link.len() {
            assert_eq!(entries(&link[..end]).1, [Notice::Damaged { name: "task" }], "{}", &link[..end]);
        }
    }

    #[test]
    fn typed_text_keeps_its_case_and_spaces() {
        for link in [
            "x.html?title=Two+Flocks#scene=snow&count=5&task=Why?%20A%26B",
            "title=Two Flocks&scene=snow&amp;TASK=Why? A%26B&count=5",
        ] {
            let expected = vec![("title", "Two Flocks".into()), ("task", "Why? A&B".into())];
            assert_eq!(entries(link), (expected, vec![]), "{link}");
            assert_eq!(Run::open(link, None).0.info().name, "snow");
        }
    }

    #[test]
    fn what_does_not_fit_is_named() {
        let (kept, notices) = entries(&format!("count=5&lang=<b>&title={}", "x".repeat(201)));
        assert_eq!(kept, [("title", "x".repeat(200))]);
        assert!(matches!(
            notices[..],
            [Notice::BadValue { name: "title", .. }, Notice::BadValue { name: "lang", .. }]
        ));
    }

    #[test]
    fn what_is_kept_reads_back_the_same_at_the_end_of_a_link() {
        let long = format!("lab_vary={}&lab_seeds=3", "x".repeat(LONGEST_WORD - 12));
        for (pairs, notices) in [
            ("lab_vary=noise:0:1:3/", 1),
            ("lab_seeds=3&lab_vary=a%252525252541", 1),
            ("lab_vary=noise:0:1e+1:3;", 0),
            ("lab_vary=noise:&lab_seeds=(3)", 1),
            ("locked=count,", 0),
            (&long, 1),
        ] {
            let (run, said) = Run::open(&format!("{pairs}&count=5&seed=1"), None);
            assert_eq!(said.len(), notices, "{pairs}");
            let link = run.link(Share::Replay);
            let (again, said) = Run::open(&link, None);
            assert_eq!((again.link(Share::Replay), said), (link, vec![]));
        }
    }

    #[test]
    fn a_link_with_only_a_language_opens_on_the_opening_scene() {
        assert_eq!(Run::open("lang=fr", None).0.preset().name, Run::open("", None).0.preset().name);
    }
}
