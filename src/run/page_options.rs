//! The names in a link that are for the page and leave the run as it is, such as a teacher's title.

use super::pack::{MOST_UNPACKED_BYTES, is_packed, pack, unpack};
use crate::message::message;
use crate::notice::{Warning, excerpt};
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

/// A new name is one row here and one in docs/links.md.
const NAMES: &[(&str, Form)] = &[
    ("lang", Form::Word),
    ("theme", Form::Word),
    ("background", Form::Word),
    ("ui", Form::Word),
    ("idle", Form::Word),
    ("plot", Form::Word),
    ("lesson", Form::Word),
    ("step", Form::Word),
    ("lesson_view", Form::Word),
    ("pupil", Form::Word),
    ("lab", Form::Word),
    ("gallery", Form::Word),
    ("editor", Form::Word),
    ("beat", Form::Word),
    ("controls", Form::Word),
    ("locked", Form::Word),
    ("experiment", Form::Pairs),
    ("title", Form::Text(200)),
    ("task", Form::Text(4000)),
    ("lesson_text", Form::Text(MOST_UNPACKED_BYTES)),
    ("handin", Form::Text(MOST_UNPACKED_BYTES)),
];

const LONGEST_WORD: usize = 4000;
/// At the end of a link these are taken for the end of a sentence.
const CLOSING: [char; 4] = ['.', ',', ':', ';'];

fn is_plain(text: &str, also: &str) -> bool {
    let is_small = |c: char| c.is_alphanumeric() && c.to_lowercase().eq([c]);
    text.chars().all(|c| is_small(c) || "_-.,:".contains(c) || also.contains(c))
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Entry {
    /// Empty where it is not set.
    value: String,
    /// As a link has it, after an `&`. The address is rewritten often, and packing a lesson takes time.
    written: String,
}

/// An entry for each row of [`NAMES`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PageOptions([Entry; NAMES.len()]);

impl PageOptions {
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &str)> {
        NAMES
            .iter()
            .zip(&self.0)
            .map(|(&(name, _), entry)| (name, &*entry.value))
            .filter(|(_, value)| !value.is_empty())
    }

    /// Empty text takes the name out.
    pub fn set(&mut self, name: &str, text: &str) -> Option<Warning> {
        let Some(row) = NAMES.iter().position(|&(known, _)| known == name) else {
            return Some(Warning::unknown_name("page", name, text));
        };
        let (name, form) = NAMES[row];
        let too_long = |most: usize| message!("at-most-characters", "at most {most} characters", most);
        let letters = |letters: &str| message!("only-letters", "{letters}", letters);
        // What stands in a link unpacked must read back the same, even as the last thing in it.
        let bare = text.trim_end_matches(CLOSING);
        let (kept, fault) = match form {
            Form::Word | Form::Pairs if bare.len() > LONGEST_WORD => {
                (String::new(), Some((text, too_long(LONGEST_WORD))))
            }
            Form::Word if is_plain(bare, "") => (bare.to_owned(), None),
            Form::Word => (String::new(), Some((text, letters("a-z, 0-9, _-.,:")))),
            Form::Pairs => {
                let pairs = bare.split_terminator('&').map(|pair| pair.trim_end_matches(CLOSING));
                let (good, bad): (Vec<_>, Vec<_>) =
                    pairs.partition(|pair| pair.starts_with("lab_") && is_plain(pair, ";+="));
                (good.join("&"), bad.first().map(|&pair| (pair, letters("a-z, 0-9, _-.,:;+"))))
            }
            Form::Text(most) => {
                let kept: String = text.chars().take(most).collect();
                let fault = (kept != text).then(|| (text, too_long(most)));
                (kept, fault)
            }
        };
        let used = format!("“{}”", excerpt(&kept));
        let written = match form {
            _ if kept.is_empty() => String::new(),
            Form::Word => format!("&{name}={kept}"),
            Form::Pairs => format!("&{kept}"),
            Form::Text(_) => format!("&{name}={}", pack(&kept)),
        };
        self.0[row] = Entry { value: kept, written };
        fault.map(|(given, expected)| Warning::bad_value(name, given, expected, used))
    }

    /// Takes from `other` what is not set here.
    pub fn fill_from(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0).filter(|(own, _)| own.value.is_empty()) {
            own.clone_from(other);
        }
    }

    /// Pairs to append to a link, each after an `&`.
    pub fn write(&self) -> String {
        self.0.iter().map(|entry| &*entry.written).collect()
    }

    /// Takes out of a link the text that someone typed into it, as in `title=Two%20flocks`. This comes
    /// before the link is cleaned, which would lose the text's case and spaces.
    pub(super) fn read_typed(&mut self, link: &str, notices: &mut Vec<Warning>) -> String {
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
    pub(super) fn read(&mut self, mut take: impl FnMut(&str) -> Option<String>) -> Vec<Warning> {
        let mut notices = Vec::new();
        for &(name, form) in NAMES.iter().filter(|row| row.1 != Form::Pairs) {
            let Some(value) = take(name).filter(|value| !value.is_empty()) else { continue };
            match if form == Form::Word { Ok(value) } else { unpack(name, &value) } {
                Ok(text) => notices.extend(self.set(name, &text)),
                Err(notice) => notices.push(notice),
            }
        }
        let has = |wanted: &str| self.entries().any(|(name, _)| name == wanted);
        let implied = [("lesson_text", "own"), ("handin", "all")].into_iter().find(|(name, _)| has(name));
        if let Some((_, lesson)) = implied.filter(|_| !has("lesson")) {
            self.set("lesson", lesson);
        }
        notices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Notice, Run, SCENES, Share, Value};

    const TASK: &str = "Why do they split?\nTry <b>A & B</b>, at 100% — #1. ÉTÉ";

    fn entries(link: &str) -> (Vec<(&'static str, String)>, Vec<Notice>) {
        let (run, notices) = Run::open(link, None);
        (run.page_options().entries().map(|(name, value)| (name, value.to_owned())).collect(), notices)
    }

    fn teachers_link() -> String {
        let (mut run, _) = Run::open("scene=flock&seed=1&count=5", None);
        for (name, text) in
            [("task", TASK), ("title", "Two Flocks"), ("locked", "count,noise"), ("lang", "fr")]
        {
            assert_eq!(run.page_options_mut().set(name, text), None);
        }
        run.link(Share::Settings)
    }

    #[test]
    fn a_parameter_that_has_a_page_name_is_a_choice_of_other_words_than_the_metrics() {
        for scene in SCENES {
            for param in scene.params.iter().filter(|param| NAMES.iter().any(|row| row.0 == param.name)) {
                assert!(!param.options.is_empty(), "{}", param.name);
                assert!(scene.metrics.iter().all(|metric| !param.options.contains(&metric.name)));
            }
        }
    }

    #[test]
    fn the_snow_s_own_plot_and_the_page_s_share_a_name() {
        for pairs in ["plot=fall&plot=visible,landed", "plot=visible,fall,landed"] {
            let link = Run::open(&format!("scene=snow&count=5&{pairs}"), None).0.link(Share::Settings);
            assert_eq!(entries(&link), (vec![("plot", "visible,landed".into())], vec![]));
            assert_eq!(Run::open(&link, None).0.get("plot"), Some(Value::Choice("fall")));
        }
        assert_eq!(entries("scene=snow&count=5&plot=fall"), (vec![], vec![]));
    }

    #[test]
    fn a_word_that_begins_like_a_packed_value_is_still_a_word() {
        for title in ["Paarden in de wei", "PCOS"] {
            assert_eq!(entries(&format!("count=5&title={title}")), (vec![("title", title.into())], vec![]));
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
