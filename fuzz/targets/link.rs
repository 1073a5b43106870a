//! A link, then the text of its layout and of its actions.

#![no_main]

use flurry::Run;
use flurry_fuzz::{check_message, check_run, pack, parts, reopen};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [text, layout, actions] = parts(data);
    let text = String::from_utf8_lossy(text);
    let pairs = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    // The last pair of a name wins, so these keep a run quick and repeatable. The closing marks stay last.
    let mut link = format!("{pairs}&count=3&seed=1&plan=drawn&width=6&depth=6&looping=off");
    for (name, bytes) in [("layout", layout), ("actions", actions)] {
        if !bytes.is_empty() {
            link += &format!("&{name}={}", pack(bytes));
        }
    }
    let (run, notices) = Run::open(&(link + &text[pairs.len()..]), None);
    notices.iter().for_each(|notice| check_message(&notice.to_string()));
    check_run(run, reopen);
});
